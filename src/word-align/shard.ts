import type { DiskArray } from '../core/disk-array.js';
import { type Shards, shardsAt } from '../core/executor.js';
import { type Rows, rowCount, rowLength, type Span, sliceRows } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { MAX_ALIGNED_TOKENS } from './layout.js';

/** A run of sentence pairs, as the aligner's word ids. */
export type Shard = Sides<Rows<Int32Array>>;

/** All the pairs that are aligned. */
export type AlignedPairs<D extends DiskArray = never> = Sides<Rows<Int32Array, D>>;

/** A shard reads most of the tables once, so shards grow with the corpus, up to 64 MB of cells. */
const SHARD_CELLS = { least: 1 << 19, most: 1 << 23 };
const WANTED_SHARDS = 32;

/** Model 1 only has to start the HMM off, so in a large corpus it reads a sample: this many cells, or one shard in 8. */
const MODEL1_CELLS = 12e6;
const MODEL1_MOST_STRIDE = 8;

/** A cell is one source token with one target token. A pair that cannot be aligned has none. */
export function cellCount(shard: AlignedPairs<DiskArray>, pair: number): number {
  const sourceLength = rowLength(shard.source, pair);
  const targetLength = rowLength(shard.target, pair);
  return Math.max(sourceLength, targetLength) > MAX_ALIGNED_TOKENS ? 0 : sourceLength * targetLength;
}

export function totalCells(corpus: AlignedPairs<DiskArray>): number {
  let cells = 0;
  for (let pair = 0; pair < rowCount(corpus.source); pair++) cells += cellCount(corpus, pair);
  return cells;
}

/** Shards of about equal work. If there are several, their number is even, which keeps two threads busy. */
export function cutShards(corpus: AlignedPairs<DiskArray>): Span[] {
  const pairs = rowCount(corpus.source);
  const cells = totalCells(corpus);
  const size = Math.min(SHARD_CELLS.most, Math.max(SHARD_CELLS.least, cells / WANTED_SHARDS));
  const count = cells <= 2 * size ? 1 : 2 * Math.round(cells / size / 2);
  const shards: Span[] = [];
  for (let start = 0, end = 1, seen = 0; end <= pairs; end++) {
    seen += cellCount(corpus, end - 1);
    if (end < pairs && (seen === cells || seen * count < cells * (shards.length + 1))) continue;
    shards.push({ start, end });
    start = end;
  }
  return shards;
}

export function readShards(corpus: AlignedPairs<DiskArray>, shards: readonly Span[]): Shards<Shard> {
  return shardsAt(shards, (span) => mapSides(corpus, (rows) => sliceRows(rows, span)));
}

export function model1Sample(corpus: AlignedPairs<DiskArray>, shards: readonly Span[]): Span[] {
  const cells = totalCells(corpus);
  const stride = Math.max(1, Math.min(MODEL1_MOST_STRIDE, Math.floor(cells / MODEL1_CELLS)));
  return shards.filter((_, index) => index % stride === 0);
}
