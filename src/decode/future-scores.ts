import { trailingZeros } from './coverage.js';
import type { SourceSpan } from './sentence-options.js';

/**
 * The best estimate for translating what a coverage leaves open, out of context (Koehn 2004). Open runs either reach
 * the end of the sentence or are shorter than the distortion limit, so the tables grow linearly with the sentence.
 */
export class FutureScores {
  /** For the words from each position to the end. */
  private readonly tails: Float64Array;
  /** For the run of `length` words from `start`, at `start * width + length`. */
  private readonly holes: Float64Array;
  private readonly width: number;

  constructor(startingAt: readonly (readonly SourceSpan[])[], distortionLimit: number) {
    const width = distortionLimit + 1;
    const tails = new Float64Array(startingAt.length + 1);
    const holes = new Float64Array((startingAt.length + 1) * width);
    for (let start = startingAt.length - 1; start >= 0; start--) {
      tails[start] = Number.NEGATIVE_INFINITY;
      holes.fill(Number.NEGATIVE_INFINITY, start * width + 1, (start + 1) * width);
      for (const { end, estimate } of startingAt[start]) {
        tails[start] = Math.max(tails[start], estimate + tails[end]);
        for (let length = end - start; length < width; length++) {
          const at = start * width + length;
          holes[at] = Math.max(holes[at], estimate + holes[end * width + length - (end - start)]);
        }
      }
    }
    this.tails = tails;
    this.holes = holes;
    this.width = width;
  }

  after(gap: number, window: number): number {
    let total = 0;
    let start = gap;
    for (let rest = window; rest !== 0; ) {
      const open = trailingZeros(rest);
      const passed = open + trailingZeros(~(rest >> open));
      total += this.holes[start * this.width + open];
      start += passed;
      rest >>= passed;
    }
    return total + this.tails[start];
  }
}
