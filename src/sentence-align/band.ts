import { runningTotals, type Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { Point } from './group.js';

/** The points that a search may visit: for each place in the source, a run of places in the target. */
export class Band {
  private readonly offsets: Uint32Array;

  /** `lowest` and `highest` never fall, and have a value for each place from `source.start` to `source.end`. */
  constructor(
    readonly source: Span,
    private readonly lowest: Int32Array,
    private readonly highest: Int32Array,
  ) {
    this.offsets = runningTotals(lowest.map((low, row) => highest[row] - low + 1));
  }

  get size(): number {
    return this.offsets[this.lowest.length];
  }

  low(source: number): number {
    return this.lowest[source - this.source.start];
  }

  high(source: number): number {
    return this.highest[source - this.source.start];
  }

  /** The point's number, counted row by row, or -1 if it is outside. */
  indexOf(source: number, target: number): number {
    const row = source - this.source.start;
    if (row < 0 || target < this.lowest[row] || target > this.highest[row]) return -1;
    return this.offsets[row] + target - this.lowest[row];
  }
}

/**
 * The rectangles between each point of a path and the next, and all within `margin` sentences of them. Of a rectangle
 * with more than `mostPoints`, only about that many along its diagonal are taken.
 */
export function bandAlong(path: readonly Point[], margin: number, mostPoints = Number.POSITIVE_INFINITY): Band {
  const [first, last] = [path[0], path[path.length - 1]];
  const rows = last.source - first.source + 1;
  const lowest = new Int32Array(rows).fill(last.target);
  const highest = new Int32Array(rows).fill(first.target);
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [path[step - 1], path[step]];
    const height = to.source - from.source + 1;
    const slope = (to.target - from.target) / height;
    const reach = mostPoints / height / 2;
    for (let down = 0; down < height; down++) {
      const row = from.source - first.source + down;
      lowest[row] = Math.min(lowest[row], from.target + Math.max(0, Math.floor(down * slope - reach)));
      highest[row] = Math.max(highest[row], Math.min(to.target, from.target + Math.ceil((down + 1) * slope + reach)));
    }
  }
  return new Band(
    { start: first.source, end: last.source },
    lowest.map((low, row) => Math.max(first.target, Math.min(low - margin, lowest[Math.max(0, row - margin)]))),
    highest.map((high, row) =>
      Math.min(last.target, Math.max(high + margin, highest[Math.min(rows - 1, row + margin)])),
    ),
  );
}

export function cornersOf({ source, target }: Sides<Span>): [Point, Point] {
  return [
    { source: source.start, target: target.start },
    { source: source.end, target: target.end },
  ];
}
