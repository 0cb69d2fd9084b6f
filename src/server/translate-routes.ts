import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import type { TranslatorPool } from '../jobs/translate.js';
import type { LineOptions, LineTranslation } from '../translate/line-translation.js';
import type { TranslateReply } from './api.js';
import { Batcher } from './batcher.js';
import { hangUpOf, Refusal, readBody } from './request.js';

const MAX_TEXT_LENGTH = 50_000;
const MAX_LINES = 500;
/** How many wordings are searched for one that goes on as the user's unfinished word does. */
const COMPLETIONS_SEARCHED = 50;
/** A second batch is ready when a thread finishes its first. */
const LANES_A_THREAD = 2;
const BATCH_LINES = 8;
/** A long line goes alone, so that it holds up no other and can be stopped. */
const BATCH_CHARACTERS = 2000;

const REQUEST = z.strictObject({
  text: z.string(),
  prefix: z.string().default(''),
  partialWord: z.boolean().default(false),
  alternatives: z.int().min(0).max(20).default(0),
});

const linesOf = (text: string): string[] => text.split(/\r?\n/);

/** Looks for a translation that finishes the prefix's last word, and failing that takes the word as it is. */
async function completeWord(
  translate: (options: LineOptions) => Promise<LineTranslation>,
  typed: string,
  alternatives: number,
): Promise<LineTranslation> {
  const options = { prefix: typed.slice(0, typed.lastIndexOf(' ') + 1), alternatives };
  const continues = ({ translation }: { translation: string }): boolean => translation.startsWith(typed);
  const best = await translate(options);
  if (options.prefix === typed || continues(best)) return best;
  const { nBest, sourceTokens } = await translate({
    ...options,
    nBest: COMPLETIONS_SEARCHED,
    distinct: true,
  });
  const found = nBest?.find(continues);
  if (!found) return translate({ prefix: typed, alternatives });
  const { values: _, ...completed } = found;
  return { ...completed, sourceTokens };
}

export function translateRoutes(translator: TranslatorPool, threads: number): Hono {
  const lanes = LANES_A_THREAD * threads;
  // A bad line ends up alone, and then its error must not give its place in a batch.
  const translateBatch = async (lines: readonly string[], signal: AbortSignal): Promise<LineTranslation[]> =>
    lines.length === 1
      ? [await translator.translate(lines[0], {}, signal)]
      : translator.translateAll(lines, {}, signal);
  const plain = new Batcher(translateBatch, {
    lanes,
    capacity: BATCH_CHARACTERS,
    sizeOf: (line) => Math.max(line.length, BATCH_CHARACTERS / BATCH_LINES),
  });
  // Those who ask for more are people at the page, and do not queue with the programs that translate in bulk.
  const detailed = new Batcher<[string, LineOptions], LineTranslation>(
    async ([[line, options]], signal) => [await translator.translate(line, options, signal)],
    { lanes, capacity: 1 },
  );
  return new Hono().post('/translate', async (context) => {
    const { text, prefix, partialWord, alternatives } = await readBody(context, REQUEST);
    const [sources, prefixes] = [linesOf(text), linesOf(prefix)];
    if (text.length + prefix.length > MAX_TEXT_LENGTH || sources.length > MAX_LINES) {
      throw new Refusal(413, `Send at most ${MAX_TEXT_LENGTH} characters and ${MAX_LINES} lines at a time.`);
    }
    const hangUp = hangUpOf(context);
    const translate = (line: string, index: number): Promise<LineTranslation> => {
      const typed = prefixes[index];
      const inDetail = (options: LineOptions): Promise<LineTranslation> => detailed.run([line, options], hangUp);
      if (typed && partialWord) return completeWord(inDetail, typed, alternatives);
      return typed || alternatives > 0 ? inDetail({ prefix: typed, alternatives }) : plain.run(line, hangUp);
    };
    const translations = sources.map((line, index) =>
      translate(line, index).catch((error) => {
        throw error instanceof InputError ? new Refusal(422, `line ${index + 1}: ${error.message}`) : error;
      }),
    );
    // The request must stay open, and so counted, until all of its work is done.
    await Promise.allSettled(translations);
    const lines = await Promise.all(translations);
    return context.json({
      translation: lines.map((line) => line.translation).join('\n'),
      lines,
    } satisfies TranslateReply);
  });
}
