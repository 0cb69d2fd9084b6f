/**
 * The source words that a partial translation has covered, as two integers. `gap` is the first uncovered position,
 * and bit i of `window` is set when position gap + i is covered. The distortion limit keeps every covered word
 * within the window, so a step costs the same in a sentence of any length.
 */
import type { Step } from './feature.js';

export const MAX_DISTORTION_LIMIT = 30;

export function trailingZeros(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Whether every position in [from, to) is covered. True for an empty range. */
export function covers(gap: number, window: number, from: number, to: number): boolean {
  if (to <= gap || to <= from) return true;
  if (from <= gap || to - gap > MAX_DISTORTION_LIMIT) return false;
  const range = (1 << (to - gap)) - (1 << (from - gap));
  return (window & range) === range;
}

/** Sets the step's span, and with it the coverage after the step. */
export function coverSpan(step: Step, start: number, end: number): void {
  const { gap, window } = step;
  step.start = start;
  step.end = end;
  if (start > gap || start === end) {
    step.nextGap = gap;
    step.nextWindow = window | (((1 << (end - start)) - 1) << (start - gap));
    return;
  }
  // A span at the gap may be wider than the window, but then the window is empty.
  const rest = window === 0 ? 0 : window >>> (end - gap);
  const joined = trailingZeros(~rest);
  step.nextGap = end + joined;
  step.nextWindow = rest >>> joined;
}
