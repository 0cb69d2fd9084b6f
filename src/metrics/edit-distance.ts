import { withCapacity } from '../core/arrays.js';
import type { Sequence } from './reference-ngrams.js';

const HALF_BAND = 25;
const OUTSIDE = 1 << 29;

/** How a cheapest path treats each word. */
export interface EditPath {
  /** For each reference word, the last hypothesis word at or before it; -1 if there is none. */
  readonly aligned: number[];
  /** Running counts of the words that are not matched. */
  readonly hypothesisErrors: number[];
  readonly referenceErrors: number[];
}

/**
 * Levenshtein distance within a band around the diagonal, as in tercom. It keeps the distances from both ends, so a
 * change in the middle of the hypothesis costs only the rows that it touches. Cell (i, j) follows i hypothesis words
 * and j reference words.
 */
export class BandedEditDistance {
  private reference: Sequence = [];
  /** Row i has the cells from `firsts[i]` to before `ends[i]`, and cell (i, j) lies at `bases[i] + j`. */
  private firsts: number[] = [];
  private ends: number[] = [];
  private bases: number[] = [];
  private fromStart: Int32Array = new Int32Array();
  private toEnd: Int32Array = new Int32Array();
  private trial: Int32Array = new Int32Array();

  reset(reference: Sequence, hypothesisLength: number): void {
    const ratio = reference.length / hypothesisLength;
    const half = ratio / 2 > HALF_BAND ? Math.ceil(ratio / 2 + HALF_BAND) : HALF_BAND;
    const width = reference.length + 1;
    const [firsts, ends, bases]: number[][] = [[0], [width], []];
    for (let i = 1; i <= hypothesisLength; i++) {
      const diagonal = Math.floor(i * ratio);
      firsts.push(Math.max(0, diagonal - half));
      ends.push(i === hypothesisLength ? width : Math.min(width, diagonal + half));
    }
    // Each row is padded as far as its neighbours reach, so the loops need no test for the band's edge.
    let size = 0;
    for (let i = 0; i <= hypothesisLength; i++) {
      bases.push(size - (firsts[Math.max(0, i - 1)] - 1));
      size = bases[i] + Math.max(ends[Math.max(0, i - 1)], ends[i], ends[Math.min(hypothesisLength, i + 1)]) + 1;
    }
    Object.assign(this, { reference, firsts, ends, bases });
    this.fromStart = withCapacity(this.fromStart, size).fill(OUTSIDE, 0, size);
    this.toEnd = withCapacity(this.toEnd, size).fill(OUTSIDE, 0, size);
    this.trial = withCapacity(this.trial, size).fill(OUTSIDE, 0, size);
    for (let j = 0; j < width; j++) this.fromStart[bases[0] + j] = j;
    for (let j = firsts[hypothesisLength]; j < width; j++) this.toEnd[bases[hypothesisLength] + j] = width - 1 - j;
  }

  /** Makes `hypothesis` the current one, and gives its distance. Since the last, only `[start, end)` has changed. */
  set(hypothesis: Sequence, start = 0, end: number = hypothesis.length): number {
    for (let i = start + 1; i <= hypothesis.length; i++)
      this.step(this.fromStart, this.fromStart, i, hypothesis[i - 1]);
    for (let i = end - 1; i > 0; i--) this.stepBack(i, hypothesis[i]);
    return this.fromStart[this.bases[hypothesis.length] + this.reference.length];
  }

  /** The distance if the current hypothesis had `words` from `start` on. */
  withReplaced(start: number, words: Sequence): number {
    const { trial, toEnd } = this;
    for (let k = 0; k < words.length; k++) this.step(k === 0 ? this.fromStart : trial, trial, start + k + 1, words[k]);
    const row = start + words.length;
    let best = OUTSIDE;
    for (let cell = this.bases[row] + this.firsts[row]; cell < this.bases[row] + this.ends[row]; cell++) {
      best = Math.min(best, trial[cell] + toEnd[cell]);
    }
    return best;
  }

  /** On a tie, prefers a match or substitution, then dropping a hypothesis word, then inserting a reference word. */
  path(hypothesis: Sequence): EditPath {
    const { reference, fromStart, bases } = this;
    const aligned = new Array<number>(reference.length).fill(-1);
    const hypothesisErrors = new Array<number>(hypothesis.length + 1).fill(1);
    const referenceErrors = new Array<number>(reference.length + 1).fill(1);
    for (let i = hypothesis.length, j = reference.length; i > 0 && j > 0; ) {
      const distance = fromStart[bases[i] + j];
      const cost = hypothesis[i - 1] === reference[j - 1] ? 0 : 1;
      if (distance === fromStart[bases[i - 1] + j - 1] + cost) {
        hypothesisErrors[i] = referenceErrors[j] = cost;
        aligned[--j] = --i;
      } else if (distance === fromStart[bases[i - 1] + j] + 1) i--;
      else aligned[--j] = i - 1;
    }
    for (const errors of [hypothesisErrors, referenceErrors]) {
      for (let at = 1; at < errors.length; at++) errors[at] += errors[at - 1];
    }
    return { aligned, hypothesisErrors, referenceErrors };
  }

  private step(from: Int32Array, to: Int32Array, i: number, word: number): void {
    const { reference } = this;
    const above = this.bases[i - 1];
    const here = this.bases[i];
    let j = this.firsts[i];
    let left = OUTSIDE;
    if (j === 0) left = to[here + j++] = from[above] + 1;
    for (const end = this.ends[i]; j < end; j++) {
      const diagonal = from[above + j - 1] + Number(reference[j - 1] !== word);
      left = to[here + j] = least(diagonal, least(from[above + j], left) + 1);
    }
  }

  private stepBack(i: number, word: number): void {
    const { reference, toEnd } = this;
    const below = this.bases[i + 1];
    const here = this.bases[i];
    let j = this.ends[i] - 1;
    let right = OUTSIDE;
    if (j === reference.length) {
      right = toEnd[here + j] = toEnd[below + j] + 1;
      j--;
    }
    for (const first = this.firsts[i]; j >= first; j--) {
      const diagonal = toEnd[below + j + 1] + Number(reference[j] !== word);
      right = toEnd[here + j] = least(diagonal, least(toEnd[below + j], right) + 1);
    }
  }
}

/** The minimum without a branch, which the processor would mispredict in every other cell. */
function least(a: number, b: number): number {
  const difference = a - b;
  return b + (difference & (difference >> 31));
}
