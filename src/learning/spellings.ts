import { CAPITALISED, isShouted, shapeOf } from '../text/casing.js';
import { isCode } from '../text/codes.js';
import { sentenceRole } from '../text/sentences.js';
import type { LinkedSentence } from './example.js';

/**
 * An example's target word `at` with its capitals, as the translation of the `written` tokens at `sources`. Undefined
 * where the capitals may come from starting the example, or from a source word that is now written otherwise.
 */
export function spellingOf(
  example: LinkedSentence,
  at: number,
  written: readonly string[],
  sources: readonly number[],
): string | undefined {
  const token = example.written.target[at];
  const shape = shapeOf(token);
  if (!/\p{L}/u.test(token) || isCode(token) || isShouted(written)) return undefined;
  const isFirst = example.written.target.findIndex((other) => sentenceRole(other) === 'word') === at;
  if (isFirst && shape === CAPITALISED && !/.\p{Lu}/u.test(token)) return undefined;
  const followedSource = example.links.some(
    ({ source, target }) => target === at && shapeOf(example.written.source[source]) === shape,
  );
  return followedSource && sources.length > 0 && !sources.some((source) => shapeOf(written[source]) === shape)
    ? undefined
    : token;
}
