import { withCapacity } from '../core/arrays.js';
import { type Rows, rowCount, rowLength, sliceRows } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';

/** A run of sentence pairs, as the aligner's word ids. */
export type Shard = Sides<Rows<Int32Array>>;

/** Tokens on either side of a pair that is still aligned. Time grows with the product of the two lengths. */
export const MAX_ALIGNED_TOKENS = 1000;

/** A cell is one source token with one target token. A pair that cannot be aligned has none. */
export function cellCount(shard: Shard, pair: number): number {
  const sourceLength = rowLength(shard.source, pair);
  const targetLength = rowLength(shard.target, pair);
  return Math.max(sourceLength, targetLength) > MAX_ALIGNED_TOKENS ? 0 : sourceLength * targetLength;
}

/** A shard reads most of the tables once, so shards grow with the corpus, up to 64 MB of cells. */
const SHARD_CELLS = { least: 1 << 20, most: 1 << 23 };
const WANTED_SHARDS = 64;

export function cutShards(corpus: Shard): { shards: Shard[]; cells: number } {
  const pairs = rowCount(corpus.source);
  let cells = 0;
  for (let pair = 0; pair < pairs; pair++) cells += cellCount(corpus, pair);
  const size = Math.min(SHARD_CELLS.most, Math.max(SHARD_CELLS.least, cells / WANTED_SHARDS));
  const evenSize = cells / Math.ceil(cells / size);
  const shards: Shard[] = [];
  for (let start = 0, end = 1, seen = 0; end <= pairs; end++) {
    seen += cellCount(corpus, end - 1);
    if (end < pairs && !(seen < cells && seen >= evenSize * (shards.length + 1))) continue;
    shards.push(mapSides(corpus, (rows) => sliceRows(rows, { start, end })));
    start = end;
  }
  return { shards, cells };
}

export const NO_TOKEN = -1;

/** For each source word, a chain through its tokens in one shard. Working word by word needs no hashing of pairs. */
export class Occurrences {
  /** For each word, its first token. */
  readonly first: Int32Array;
  /** For each token, the next one of the same word. */
  next: Int32Array = new Int32Array();
  /** For each token, its sentence pair. */
  pairs: Int32Array = new Int32Array();

  constructor(wordCount: number) {
    this.first = new Int32Array(wordCount);
  }

  index(shard: Shard): void {
    const { offsets, values } = shard.source;
    this.next = withCapacity(this.next, values.length);
    this.pairs = withCapacity(this.pairs, values.length);
    const { first, next, pairs } = this;
    first.fill(NO_TOKEN);
    for (let pair = rowCount(shard.source) - 1; pair >= 0; pair--) {
      if (cellCount(shard, pair) === 0) continue;
      for (let token = offsets[pair + 1] - 1; token >= offsets[pair]; token--) {
        next[token] = first[values[token]];
        first[values[token]] = token;
        pairs[token] = pair;
      }
    }
  }
}
