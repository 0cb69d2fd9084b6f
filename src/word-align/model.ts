import { sharedArray } from '../core/arrays.js';
import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { estimateJumps } from './jumps.js';
import { type PairCounts, PairCountsBuilder } from './pair-counts.js';
import { type AlignerSettings, X } from './settings.js';
import type { WordTraits } from './word-traits.js';

/** The expected counts of one round. Each direction is named by the side that it predicts. */
export interface AlignmentCounts {
  readonly pairs: PairCounts;
  /** For each word, how often it had no partner. */
  readonly nulls: Sides<Float32Array>;
  readonly jumps: Sides<Float64Array>;
}

export const PAIR_SCALE = 0;
export const STEM_SCALE = 1;
export const UNIGRAM_SCALE = 2;
export const STEM_SHARE = 3;
export const UNIGRAM = 4;
export const GIVEN_NULL = 5;
export const WORD_FIELDS = 6;

export interface SideModel {
  readonly stems: Int32Array;
  readonly stemCount: number;
  readonly byStem: Int32Array;
  readonly contexts: Uint8Array;
  /** `WORD_FIELDS` numbers for each word. */
  readonly fields: Float32Array;
  /** Of the direction that predicts this side. */
  readonly jumps: Float32Array;
}

export interface IndexedCounts extends PairCounts {
  /** For each source word or stem, its row or -1. */
  readonly rows: Int32Array;
}

export interface AlignmentModel extends Sides<SideModel> {
  readonly settings: AlignerSettings;
  readonly words: IndexedCounts;
  readonly stems: IndexedCounts;
}

function indexed(pairs: PairCounts, sourceCount: number): IndexedCounts {
  const rows = sharedArray(Int32Array, sourceCount).fill(-1);
  for (let row = 0; row < pairs.sources.length; row++) rows[pairs.sources[row]] = row;
  return { ...pairs, rows };
}

function stemCounts({ sources, offsets, targets, counts }: PairCounts, traits: Sides<WordTraits>): PairCounts {
  const sums = new PairCountsBuilder(traits.target.stemCount);
  const damp = X.damp ?? 1e9;
  for (let row = 0; row < sources.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const a = counts[2 * at],
        b = counts[2 * at + 1];
      sums.add(traits.target.stems[targets[at]], a / Math.sqrt(1 + a / damp), b / Math.sqrt(1 + b / damp));
    }
    const stem = traits.source.stems[sources[row]];
    if (row + 1 === sources.length || traits.source.stems[sources[row + 1]] !== stem) sums.endRow(stem);
  }
  return sums.build();
}

function totals({ sources, offsets, targets, counts }: PairCounts, sizes: Sides<number>): Sides<Float64Array> {
  const { source, target } = mapSides(sizes, (size) => new Float64Array(size));
  for (let row = 0; row < sources.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      source[sources[row]] += counts[2 * at];
      target[targets[at]] += counts[2 * at + 1];
    }
  }
  return { source, target };
}

const lcsRow = new Int32Array(65);
function similarity(traits: Sides<WordTraits>, s: number, t: number): number {
  const a = traits.source.spellings,
    b = traits.target.spellings;
  const a0 = a.offsets[s],
    n = Math.min(64, a.offsets[s + 1] - a0),
    b0 = b.offsets[t],
    m = Math.min(64, b.offsets[t + 1] - b0);
  if (2 * Math.min(n, m) <= Math.max(n, m)) return 0;
  lcsRow.fill(0, 0, m + 1);
  for (let i = 0; i < n; i++) {
    let diagonal = 0;
    for (let j = 1; j <= m; j++) {
      const up = lcsRow[j];
      lcsRow[j] = a.values[a0 + i] === b.values[b0 + j - 1] ? diagonal + 1 : Math.max(up, lcsRow[j - 1]);
      diagonal = up;
    }
  }
  return lcsRow[m] / Math.max(n, m);
}

function adjusted(pairs: PairCounts, traits: Sides<WordTraits>, weight: number, late: boolean): PairCounts {
  const counts = sharedArray(Float32Array, pairs.counts.length);
  const discount = late ? (X.disc ?? 0) : 0;
  for (let row = 0; row < pairs.sources.length; row++) {
    for (let at = pairs.offsets[row]; at < pairs.offsets[row + 1]; at++) {
      const bonus = weight && weight * Math.max(0, 2 * similarity(traits, pairs.sources[row], pairs.targets[at]) - 1);
      for (let k = 2 * at; k < 2 * at + 2; k++) {
        const c = pairs.counts[k];
        counts[k] = (discount ? (c * c) / (c + discount) : c) + bonus;
      }
    }
  }
  return { ...pairs, counts };
}

export function estimateModel(
  counts: AlignmentCounts,
  traits: Sides<WordTraits>,
  settings: AlignerSettings,
  late: boolean,
): AlignmentModel {
  const { stemWeight, unigramWeight } = settings;
  const words = adjusted(counts.pairs, traits, settings.spellingWeight, late);
  const stems = stemWeight > 0 ? stemCounts(words, traits) : new PairCountsBuilder(0).build();
  const wordTotals = totals(
    X.rawTotals ? counts.pairs : words,
    mapSides(traits, (side) => side.stems.length),
  );
  const stemTotals = totals(
    stems,
    mapSides(traits, (side) => side.stemCount),
  );
  const sideModel = (
    { stems, stemCount, byStem, contexts, unigrams, stemShares }: WordTraits,
    side: Side,
  ): SideModel => {
    const fields = sharedArray(Float32Array, WORD_FIELDS * stems.length);
    const nulls = counts.nulls[side];
    const nullTotal = nulls.reduce((sum, count) => sum + count, 0);
    const nullWeight = 1 + nullTotal * (X.nullW ?? 0.1);
    const backOff = stemWeight || unigramWeight;
    for (let word = 0, at = 0; word < stems.length; word++, at += WORD_FIELDS) {
      const nullCount = word < nulls.length ? nulls[word] : 0;
      const pairScale = 1 / (wordTotals[side][word] + backOff + (X.nullTot ?? 0) * nullCount);
      const stemScale = (backOff * pairScale) / (stemTotals[side][stems[word]] + unigramWeight);
      fields[at + PAIR_SCALE] = pairScale;
      fields[at + STEM_SCALE] = stemScale;
      fields[at + UNIGRAM_SCALE] = stemScale * unigramWeight + (X.floor ?? 0);
      fields[at + STEM_SHARE] = stemShares[word];
      fields[at + UNIGRAM] = unigrams[word];
      fields[at + GIVEN_NULL] = (nullCount + nullWeight * unigrams[word]) / (nullTotal + nullWeight);
    }
    return {
      stems,
      stemCount,
      byStem,
      contexts,
      fields,
      jumps: estimateJumps(counts.jumps[side], settings.jumpWeight),
    };
  };
  return {
    ...mapSides(traits, sideModel),
    settings,
    words: indexed(words, traits.source.stems.length),
    stems: indexed(stems, traits.source.stemCount),
  };
}
