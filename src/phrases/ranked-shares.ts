/** Shards for a table that is written as it is scored: in the order of its lines, and small even for the commonest word. */
import type { Span } from '../core/rows.js';
import type { Extraction } from './instances.js';
import { type Occurrences, shardOccurrences, shardSize } from './occurrences.js';

/** Some of the phrases that start with one word. */
export interface PhraseShare extends Occurrences {
  /** The word alone, or its longer phrases whose second word ranks in a span. Default: all of them. */
  readonly only?: 'word' | (Span & { readonly ranks: Uint32Array });
}

const SAMPLES_PER_SHARE = 64;

function sharesOf(shard: Occurrences, tokens: Int32Array, ranks: Uint32Array, size: number): PhraseShare[] {
  const { positions } = shard;
  if (positions.length <= 2 * size) return [shard];
  const count = Math.ceil(positions.length / size);
  const samples = new Uint32Array(count * SAMPLES_PER_SHARE);
  for (let i = 0; i < samples.length; i++) {
    // Past the end of a sentence this reads the wrong word, which only makes the shares less even.
    const next = positions[Math.floor((i * positions.length) / samples.length)] + 1;
    samples[i] = ranks[tokens[Math.min(next, tokens.length - 1)]];
  }
  const endRank = ranks[ranks.length - 1];
  const evenCuts = samples.sort().filter((_, i) => i > 0 && i % SAMPLES_PER_SHARE === 0);
  const cuts = [...new Set([0, ...evenCuts, endRank, endRank + 1, ranks.length])].sort((a, b) => a - b);
  return cuts
    .slice(1)
    .map((end, i) => ({ ...shard, only: cuts[i] === endRank ? 'word' : { start: cuts[i], end, ranks } }));
}

/** `ranks` orders the source words. It has one more entry, which places a phrase among those that start with it. */
export function rankedShares({ sentences: { source }, leftOut }: Extraction, ranks: Uint32Array): PhraseShare[] {
  const shards = shardOccurrences(source, ranks.length, leftOut, ranks);
  return shards.flatMap((shard) => sharesOf(shard, source.values, ranks, shardSize(source)));
}
