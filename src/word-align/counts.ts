import { mapSides, type Sides } from '../corpus/corpus.js';
import { JUMP_VALUES } from './layout.js';
import { addPairCounts, NO_PAIRS, type PairCounts } from './pair-counts.js';
import type { WordTraits } from './word-traits.js';

/** The expected counts of one round. Each direction is named by the side that it predicts. */
export interface AlignmentCounts {
  /** The rows come in the order of the source's `byStem`. */
  readonly pairs: PairCounts;
  /** For each word, how often it had no partner. */
  readonly nulls: Sides<Float32Array>;
  readonly jumps: Sides<Float32Array>;
}

/** Shards' pair counts are added up once they hold this many entries, and twice as many as the sum so far. */
const WAITING_ENTRIES = 1 << 22;

function addInto(sums: Float64Array, counts: Float32Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] += counts[at];
}

/** Adds up the counts of a round's shards. They must come in shard order, since rounding depends on it. */
export class CountSum {
  private parts: PairCounts[] = [NO_PAIRS];
  private waiting = 0;
  private readonly nulls: Sides<Float64Array>;
  private readonly jumps: Sides<Float64Array>;

  constructor(private readonly traits: Sides<WordTraits>) {
    this.nulls = mapSides(traits, (side) => new Float64Array(side.stems.length));
    this.jumps = mapSides(traits, () => new Float64Array(JUMP_VALUES));
  }

  add({ pairs, nulls, jumps }: AlignmentCounts): void {
    mapSides(this.nulls, (sums, side) => addInto(sums, nulls[side]));
    mapSides(this.jumps, (sums, side) => addInto(sums, jumps[side]));
    this.parts.push(pairs);
    this.waiting += pairs.targets.length;
    if (this.waiting > Math.max(WAITING_ENTRIES, 2 * this.parts[0].targets.length)) this.addWaiting();
  }

  total(): AlignmentCounts {
    this.addWaiting();
    const narrowed = (sums: Float64Array): Float32Array => new Float32Array(sums);
    return { pairs: this.parts[0], nulls: mapSides(this.nulls, narrowed), jumps: mapSides(this.jumps, narrowed) };
  }

  private addWaiting(): void {
    this.parts = [addPairCounts(this.parts, this.traits.source.byStem, this.traits.target.stems.length)];
    this.waiting = 0;
  }
}
