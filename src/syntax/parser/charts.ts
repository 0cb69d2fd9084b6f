/** Exact searches over a square of pair scores. On a tie, the leftmost split wins. */
import type { Span } from '../../core/rows.js';
import { ROOT_HEAD } from '../dependencies.js';
import { MAX_PIECE_TOKENS } from './model.js';

/** The score of the pair (first, second) is `values[first * stride + second]`. */
export interface PairScores {
  readonly values: Float32Array;
  readonly stride: number;
  readonly length: number;
}

const CELLS = MAX_PIECE_TOKENS * MAX_PIECE_TOKENS;
// Scratch, indexed by `from * length + to`.
const complete = new Float32Array(CELLS);
const incomplete = new Float32Array(CELLS);
const completeSplits = new Uint8Array(CELLS);
const incompleteSplits = new Uint8Array(CELLS);

/**
 * The projective tree with one root whose arcs score highest (Eisner 1996). A pair is (dependent, head), and a word
 * paired with itself is the root. A chart cell (from, to) holds the best span between them that `from` heads.
 */
export function bestHeads({ values, stride, length: n }: PairScores): number[] {
  for (let word = 0; word < n; word++) complete[word * n + word] = 0;
  for (let width = 1; width < n; width++) {
    for (let left = 0, right = width; right < n; left++, right++) {
      const leftRow = left * n;
      const rightRow = right * n;
      let best = Number.NEGATIVE_INFINITY;
      let split = left;
      for (let middle = left; middle < right; middle++) {
        const score = complete[leftRow + middle] + complete[rightRow + middle + 1];
        if (score > best) {
          best = score;
          split = middle;
        }
      }
      incomplete[leftRow + right] = best + values[right * stride + left];
      incomplete[rightRow + left] = best + values[left * stride + right];
      incompleteSplits[leftRow + right] = split;
      finishSpan(n, left, right, left + 1, right);
      finishSpan(n, right, left, left, right - 1);
    }
  }
  const rootScore = (word: number): number =>
    complete[word * n] + complete[word * n + n - 1] + values[word * stride + word];
  let root = 0;
  for (let word = 1; word < n; word++) if (rootScore(word) > rootScore(root)) root = word;

  const heads = new Array<number>(n).fill(ROOT_HEAD);
  const readSpan = (head: number, to: number): void => {
    if (head === to) return;
    const dependent = completeSplits[head * n + to];
    heads[dependent] = head;
    const left = Math.min(head, dependent);
    const right = Math.max(head, dependent);
    const split = incompleteSplits[left * n + right];
    readSpan(left, split);
    readSpan(right, split + 1);
    readSpan(dependent, to);
  };
  readSpan(root, 0);
  readSpan(root, n - 1);
  return heads;
}

/** Chooses the outermost dependent of `head` towards `to`, from `first` to `last`. */
function finishSpan(n: number, head: number, to: number, first: number, last: number): void {
  let best = Number.NEGATIVE_INFINITY;
  let split = first;
  for (let dependent = first; dependent <= last; dependent++) {
    const score = incomplete[head * n + dependent] + complete[dependent * n + to];
    if (score > best) {
      best = score;
      split = dependent;
    }
  }
  complete[head * n + to] = best;
  completeSplits[head * n + to] = split;
}

/**
 * The spans that do not cross and whose scores have the highest sum (CKY), in pre-order. A pair is (first word, last
 * word). The whole sentence is always among them.
 */
export function bestSpans({ values, stride, length: n }: PairScores): Span[] {
  for (let width = 0; width < n; width++) {
    for (let first = 0, last = width; last < n; first++, last++) {
      let best = width === 0 ? 0 : Number.NEGATIVE_INFINITY;
      let split = first;
      for (let middle = first; middle < last; middle++) {
        const score = complete[first * n + middle] + complete[(middle + 1) * n + last];
        if (score > best) {
          best = score;
          split = middle;
        }
      }
      complete[first * n + last] = best + Math.max(0, values[first * stride + last]);
      completeSplits[first * n + last] = split;
    }
  }
  const spans: Span[] = [];
  const readSpan = (first: number, last: number): void => {
    if (spans.length === 0 || values[first * stride + last] > 0) spans.push({ start: first, end: last + 1 });
    if (first === last) return;
    readSpan(first, completeSplits[first * n + last]);
    readSpan(completeSplits[first * n + last] + 1, last);
  };
  readSpan(0, n - 1);
  return spans;
}
