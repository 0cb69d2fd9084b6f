import { sharedArray } from '../core/arrays.js';

/** A sparse table of word pairs, with a count for each direction. */
export interface PairCounts {
  /** The source words that have a row, in any order. */
  readonly sources: Int32Array;
  /** Row `r` holds the entries `offsets[r] .. offsets[r + 1]`. */
  readonly offsets: Uint32Array;
  readonly targets: Int32Array;
  /** Two for each entry: in the model that predicts the target word, then in the one that predicts the source word. */
  readonly counts: Float32Array;
}

export const NO_PAIRS: PairCounts = {
  sources: new Int32Array(),
  offsets: new Uint32Array(1),
  targets: new Int32Array(),
  counts: new Float32Array(),
};

/** Adds up one row at a time in a dense array, which is far faster than hashing pairs. */
export class PairCountsBuilder {
  private readonly sums: Float64Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;
  private readonly sources: Int32Array;
  private readonly offsets: Uint32Array;
  private readonly targets: Int32Array;
  private readonly counts: Float32Array;
  private rowCount = 0;

  /** Room that is never written costs no memory, so `mostEntries` may be generous. */
  constructor(sourceCount: number, targetCount: number, mostEntries: number) {
    this.sources = sharedArray(Int32Array, sourceCount);
    this.offsets = sharedArray(Uint32Array, sourceCount + 1);
    this.targets = sharedArray(Int32Array, mostEntries);
    this.counts = sharedArray(Float32Array, 2 * mostEntries);
    this.sums = new Float64Array(2 * targetCount);
    this.touched = new Int32Array(targetCount);
  }

  /** At least one of the counts must be positive. */
  add(target: number, forTarget: number, forSource: number): void {
    const { sums } = this;
    if (sums[2 * target] + sums[2 * target + 1] === 0) this.touched[this.touchedCount++] = target;
    sums[2 * target] += forTarget;
    sums[2 * target + 1] += forSource;
  }

  addRow({ offsets, targets, counts }: PairCounts, row: number): void {
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
      this.add(targets[at], counts[2 * at], counts[2 * at + 1]);
  }

  endRow(source: number): void {
    if (this.touchedCount === 0) return;
    let entry = this.offsets[this.rowCount];
    const { sums, touched, targets, counts } = this;
    for (let at = 0; at < this.touchedCount; at++) {
      const target = touched[at];
      targets[entry] = target;
      counts[2 * entry] = sums[2 * target];
      counts[2 * entry + 1] = sums[2 * target + 1];
      entry++;
      sums[2 * target] = sums[2 * target + 1] = 0;
    }
    this.touchedCount = 0;
    this.sources[this.rowCount++] = source;
    this.offsets[this.rowCount] = entry;
  }

  /** The rows so far, in shared memory. */
  build(): PairCounts {
    const { rowCount } = this;
    const entries = this.offsets[rowCount];
    return {
      sources: this.sources.subarray(0, rowCount),
      offsets: this.offsets.subarray(0, rowCount + 1),
      targets: this.targets.subarray(0, entries),
      counts: this.counts.subarray(0, 2 * entries),
    };
  }
}

/** The sum of tables whose rows all come in the order of `sourceOrder`. */
export function addPairCounts(parts: readonly PairCounts[], sourceOrder: Int32Array, targetCount: number): PairCounts {
  const entries = parts.reduce((total, part) => total + part.targets.length, 0);
  const sum = new PairCountsBuilder(sourceOrder.length, targetCount, entries);
  const nextRows = new Uint32Array(parts.length);
  for (const source of sourceOrder) {
    for (let part = 0; part < parts.length; part++) {
      if (parts[part].sources[nextRows[part]] === source) sum.addRow(parts[part], nextRows[part]++);
    }
    sum.endRow(source);
  }
  return sum.build();
}
