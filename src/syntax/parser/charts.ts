/** Exact searches over a square of pair scores. On a tie, the leftmost split wins. */
import { FLOAT_BYTES, type Heap, type Matrix } from '../../neural/heap.js';

/** Pairs of positions in a sentence, side by side. */
export interface Pairs {
  readonly firsts: number[];
  readonly seconds: number[];
}

/** Reads the cells of a square. Nothing may be allocated on the heap while this is in use. */
function cellsOf({ floats }: Heap, { at, stride }: Matrix): (row: number, column: number) => number {
  return (row, column) => floats[(at + row * stride) / FLOAT_BYTES + column];
}

/** The first place in [first, last] where `score` is highest. */
function bestPlace(first: number, last: number, score: (place: number) => number): number {
  let [best, highest] = [first, Number.NEGATIVE_INFINITY];
  for (let place = first; place <= last && first < last; place++) {
    const value = score(place);
    if (value <= highest) continue;
    best = place;
    highest = value;
  }
  return best;
}

/**
 * The arcs (dependent, head) of the projective tree with one root that scores highest (Eisner 1996), by dependent.
 * The root is paired with itself.
 */
export function bestArcs(heap: Heap, scores: Matrix): Pairs {
  const { top } = heap;
  const n = scores.rows;
  const charts = [heap.zeros(n, n), heap.zeros(n, n), heap.zeros(n, n)];
  heap.kernel.fillArcCharts(charts[0].at, charts[1].at, charts[2].at, scores.at, scores.stride, n);
  const [score, complete, incomplete] = [scores, charts[0], charts[2]].map((matrix) => cellsOf(heap, matrix));

  const root = bestPlace(0, n - 1, (word) => complete(word, 0) + complete(word, n - 1) + score(word, word));
  const heads = new Array<number>(n).fill(root);
  const readSpan = (head: number, to: number): void => {
    if (head === to) return;
    const outermost = (word: number): number => incomplete(head, word) + complete(word, to);
    const dependent = head < to ? bestPlace(head + 1, to, outermost) : bestPlace(to, head - 1, outermost);
    heads[dependent] = head;
    const left = Math.min(head, dependent);
    const right = Math.max(head, dependent);
    const split = bestPlace(left, right - 1, (word) => complete(left, word) + complete(right, word + 1));
    readSpan(left, split);
    readSpan(right, split + 1);
    readSpan(dependent, to);
  };
  readSpan(root, 0);
  readSpan(root, n - 1);
  heap.top = top;
  return { firsts: heads.map((_, word) => word), seconds: heads };
}

/**
 * The phrases (first word, last word) that do not cross and whose scores have the highest sum (CKY), in pre-order.
 * The whole sentence is always among them.
 */
export function bestPhrases(heap: Heap, scores: Matrix): Pairs {
  const n = scores.rows;
  const score = cellsOf(heap, scores);
  const chart = new Float32Array(n * n);
  const splitOf = (first: number, last: number): number =>
    bestPlace(first, last - 1, (word) => chart[first * n + word] + chart[(word + 1) * n + last]);
  for (let width = 0; width < n; width++) {
    for (let first = 0, last = width; last < n; first++, last++) {
      const split = splitOf(first, last);
      const inside = width === 0 ? 0 : chart[first * n + split] + chart[(split + 1) * n + last];
      chart[first * n + last] = inside + Math.max(0, score(first, last));
    }
  }
  const phrases: Pairs = { firsts: [], seconds: [] };
  const readSpan = (first: number, last: number): void => {
    if (last - first === n - 1 || score(first, last) > 0) {
      phrases.firsts.push(first);
      phrases.seconds.push(last);
    }
    if (first === last) return;
    const split = splitOf(first, last);
    readSpan(first, split);
    readSpan(split + 1, last);
  };
  readSpan(0, n - 1);
  return phrases;
}
