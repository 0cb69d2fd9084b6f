import type { Span } from '../core/rows.js';

/** The words of `these` that lie outside a longest subsequence shared with `those`. */
export function wordsOnlyIn(these: readonly string[], those: readonly string[]): Span[] {
  // shared[i][j] is that subsequence's length for the words from i and from j on.
  const shared = Array.from({ length: these.length + 1 }, () => new Uint16Array(those.length + 1));
  for (let i = these.length - 1; i >= 0; i--) {
    for (let j = those.length - 1; j >= 0; j--) {
      shared[i][j] = these[i] === those[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const spans: Span[] = [];
  for (let i = 0, j = 0; i < these.length; ) {
    if (these[i] === those[j]) [i, j] = [i + 1, j + 1];
    else if (j < those.length && shared[i][j + 1] >= shared[i + 1][j]) j++;
    else spans.push({ start: i, end: ++i });
  }
  return spans;
}
