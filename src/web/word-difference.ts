import type { Span } from '../core/rows.js';
import { compareWords } from '../text/compare-words.js';

/** The words of `these` that lie outside a longest subsequence shared with `those`. */
export function wordsOnlyIn(these: readonly string[], those: readonly string[]): Span[] {
  const { differences } = compareWords([...those.keys()], [...these.keys()], (i, j) => those[i] === these[j]);
  return differences.flatMap(({ removed }) => removed.map((start) => ({ start, end: start + 1 })));
}
