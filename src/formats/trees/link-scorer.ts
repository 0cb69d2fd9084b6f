/** A trained link scorer as JSON that a person can read: weights by feature name, and by pair of labels. */
import { InputError } from '../../core/errors.js';
import { jsonOrNothing } from '../../core/json.js';
import { inputName, readTextChunks } from '../../io/text-input.js';
import { FEATURES, type LinkScorer } from '../../tree-align/scored/scorer.js';

const KIND = 'twinbank link scorer';
const VERSION = 1;
const LARGEST_WEIGHT = 1000;

export function linkScorerText({ weights, labelPairs }: LinkScorer): string {
  const lines = labelPairs.map((entry) => `    ${JSON.stringify(entry)}`).join(',\n');
  const head = JSON.stringify({ kind: KIND, version: VERSION, weights }, null, 2).slice(0, -'\n}'.length);
  return `${head},\n  "labelPairs": [\n${lines}\n  ]\n}\n`;
}

export async function readLinkScorer(path: string): Promise<LinkScorer> {
  const { z } = await import('zod');
  const place = { file: inputName(path) };
  const damaged = new InputError('this is not a whole link scorer. Make one with "align-trees --train".', place);
  let text = '';
  for await (const chunk of readTextChunks(path)) {
    text += chunk;
    if (!/^\s*(?:\{|$)/.test(text)) throw damaged;
  }
  const stored = jsonOrNothing<{ readonly kind?: unknown; readonly version?: unknown }>(text);
  if (stored?.kind === KIND && Number(stored.version) > VERSION) {
    throw new InputError(
      `this link scorer has format ${stored.version}, but ${VERSION} is supported. Upgrade twinbank.`,
      place,
    );
  }
  const weight = z.number().min(-LARGEST_WEIGHT).max(LARGEST_WEIGHT);
  const { data } = z
    .object({
      kind: z.literal(KIND),
      weights: z.partialRecord(z.enum(FEATURES), weight),
      labelPairs: z.array(z.tuple([z.string(), z.string(), weight])),
    })
    .safeParse(stored);
  if (!data) throw damaged;
  return { weights: data.weights, labelPairs: data.labelPairs };
}
