import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { together } from '../core/executor.js';
import type { LineOptions, LineTranslation } from '../translate/line-translation.js';
import type { DraftsReply, TranslateReply } from './api.js';
import { SEGMENT_FIELDS } from './learn-routes.js';
import { hangUpOf, Refusal, readBody, refuseInput } from './request.js';
import { MAX_LINES, MAX_TEXT_LENGTH, type TranslationQueue } from './translation-queue.js';

/** How many wordings are searched for one that goes on as the user's unfinished word does. */
const COMPLETIONS_SEARCHED = 50;

const REQUEST = z.strictObject({
  text: z.string(),
  prefix: z.string().default(''),
  partialWord: z.boolean().default(false),
  alternatives: z.int().min(0).max(20).default(0),
  context: z.string().optional(),
});

const DRAFTS_REQUEST = z.strictObject({
  segments: z
    .array(z.strictObject({ text: z.string(), prefix: z.string().optional(), ...SEGMENT_FIELDS }))
    .max(MAX_LINES),
  alternatives: REQUEST.shape.alternatives,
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

export function translateRoutes(queue: TranslationQueue): Hono {
  const routes = new Hono();
  routes.post('/drafts', async (context) => {
    const { segments, alternatives } = await readBody(context, DRAFTS_REQUEST);
    const hangUp = hangUpOf(context);
    const drafts = segments.map(({ text, prefix, ...known }) => {
      const translate = (options: LineOptions): Promise<LineTranslation> =>
        queue.translate(text, hangUp, { ...options, ...known });
      return (prefix ? completeWord(translate, prefix, alternatives) : translate({ alternatives })).catch((error) => {
        if (error instanceof InputError) return { error: error.message };
        throw error;
      });
    });
    return context.json({ drafts: await together(drafts) } satisfies DraftsReply);
  });
  return routes.post('/translate', async (context) => {
    const { text, prefix, partialWord, alternatives, context: named } = await readBody(context, REQUEST);
    const [sources, prefixes] = [linesOf(text), linesOf(prefix)];
    if (text.length + prefix.length > MAX_TEXT_LENGTH || sources.length > MAX_LINES) {
      throw new Refusal(413, `Send at most ${MAX_TEXT_LENGTH} characters and ${MAX_LINES} lines at a time.`);
    }
    const hangUp = hangUpOf(context);
    const translate = (line: string, index: number): Promise<LineTranslation> => {
      const typed = prefixes[index];
      const inDetail = (options: LineOptions): Promise<LineTranslation> =>
        queue.translate(line, hangUp, { ...options, context: named });
      if (typed && partialWord) return completeWord(inDetail, typed, alternatives);
      return typed || named || alternatives > 0
        ? inDetail({ prefix: typed, alternatives })
        : queue.translate(line, hangUp);
    };
    const translations = sources.map((line, index) =>
      translate(line, index).catch(refuseInput(422, `line ${index + 1}: `)),
    );
    const lines = await together(translations);
    return context.json({
      translation: lines.map((line) => line.translation).join('\n'),
      lines,
    } satisfies TranslateReply);
  });
}
