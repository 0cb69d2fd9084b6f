// The model and the shard, as shard-aligner.ts has copied them in.
import { Floats, fixed, Ints } from './memory';

@unmanaged
export class Side {
  wordCount: i32;
  stems: Ints;
  contexts: Ints;
  fields: Floats;
  /** Of the direction that predicts this side. */
  jumps: Floats;
  /** The shard's sentences. */
  offsets: Ints;
  words: Ints;

  length(pair: i32): i32 {
    return this.offsets[pair + 1] - this.offsets[pair];
  }
}

/** Sparse pair counts. One row at a time is spread out, so that a look-up is a single read and needs no hashing. */
@unmanaged
export class Table {
  rows: Ints;
  offsets: Ints;
  targets: Ints;
  counts: Floats;
  /** Two counts for each target. */
  dense: Floats;
  shown: i32;

  show(source: i32): void {
    const row = this.rows[source];
    const shown = this.shown;
    if (row === shown) return;
    this.shown = row;
    const targets = this.targets;
    const counts = this.counts;
    const dense = this.dense;
    if (shown >= 0) {
      for (let at = this.offsets[shown], end = this.offsets[shown + 1]; at < end; at++) {
        store<u64>(dense.address(2 * targets[at]), 0);
      }
    }
    if (row < 0) return;
    for (let at = this.offsets[row], end = this.offsets[row + 1]; at < end; at++) {
      store<u64>(dense.address(2 * targets[at]), load<u64>(counts.address(2 * at)));
    }
  }
}

@unmanaged
export class Inputs {
  source: Side;
  target: Side;
  wordTable: Table;
  stemTable: Table;
  agreement: bool;
  diagonalSlope: f32;
  /** The source words, with those of one stem together. */
  sourceOrder: Ints;
  pairCount: i32;
  /** For each pair, the number of cells before it. A pair with no cells is not aligned. */
  cellOffsets: Ints;

  isAligned(pair: i32): bool {
    return this.cellOffsets[pair + 1] > this.cellOffsets[pair];
  }
}

export const inputs = fixed<Inputs>();
inputs.source = fixed<Side>();
inputs.target = fixed<Side>();
inputs.wordTable = fixed<Table>();
inputs.stemTable = fixed<Table>();
