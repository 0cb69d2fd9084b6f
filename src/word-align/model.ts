/**
 * The M step for words. With c for word counts, C for stem counts and a prime for a word's stem,
 *
 *     P(t | s)   = (c(s, t) + α P(t′ | s′) P(t | t′)) / (c(s) + α)
 *     P(t′ | s′) = (C(s′, t′) + β P(t′)) / (C(s′) + β)
 *
 * and likewise in the other direction. Multiplied out, P(t | s) is
 * c(s, t) pairScale(s) + C(s′, t′) stemScale(s) stemShare(t) + unigramScale(s) unigram(t), which the kernel computes.
 */
import { sharedArray } from '../core/arrays.js';
import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { UNKNOWN_WORD } from '../text/vocabulary.js';
import type { AlignmentCounts } from './counts.js';
import { estimateJumps } from './jumps.js';
import {
  NULL_EMISSION,
  ONE,
  PAIR_SCALE,
  STEM_SCALE,
  STEM_SHARE,
  UNIGRAM,
  UNIGRAM_SCALE,
  WORD_FIELDS,
} from './layout.js';
import { NO_PAIRS, type PairCounts, PairCountsBuilder } from './pair-counts.js';
import type { AlignerSettings } from './settings.js';
import { SpellingMatcher } from './spelling.js';
import type { WordTraits } from './word-traits.js';

/** β */
const UNIGRAM_WEIGHT = 2;
/** A word's count c adds c / √(1 + c / this) to its stem's, so that one common word does not speak for the stem. */
const STEM_DAMPING = 3;
/** Pseudo-count of a stem with the same stem on the other side. It links names and numbers that were never seen. */
const SAME_STEM_COUNT = 0.2;
/** Share of the unigram distribution in P(word | NULL). */
const NULL_SMOOTHING = 0.1;

export interface SideModel extends Pick<WordTraits, 'stems' | 'byStem' | 'contexts'> {
  /** `WORD_FIELDS` numbers for each word. */
  readonly fields: Float32Array;
  /** Of the direction that predicts this side. */
  readonly jumps: Float32Array;
}

export interface IndexedCounts extends PairCounts {
  /** For each source word or stem, its row or -1. */
  readonly rows: Int32Array;
}

/** All that one round needs. */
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

/** Discounts the counts, and adds the evidence of spelling. */
function refined(
  pairs: PairCounts,
  { source, target }: Sides<WordTraits>,
  { discount, spellingWeight }: AlignerSettings,
): PairCounts {
  if (discount === 0 && spellingWeight === 0) return pairs;
  const { sources, offsets, targets } = pairs;
  const counts = sharedArray(Float32Array, pairs.counts.length);
  const matcher = new SpellingMatcher(source.spellings, target.spellings);
  for (let row = 0; row < sources.length; row++) {
    matcher.setSource(sources[row]);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const bonus = spellingWeight * matcher.likeness(targets[at]);
      for (let k = 2 * at; k < 2 * at + 2; k++) {
        const count = pairs.counts[k];
        counts[k] = (count * count) / (count + discount) + bonus;
      }
    }
  }
  return { ...pairs, counts };
}

const damped = (count: number): number => count / Math.sqrt(1 + count / STEM_DAMPING);

function addToStems(sums: PairCountsBuilder, pairs: PairCounts, row: number, stems: Int32Array): void {
  const { offsets, targets, counts } = pairs;
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
    sums.add(stems[targets[at]], damped(counts[2 * at]), damped(counts[2 * at + 1]));
  }
}

/** The rows of `pairs` must come in the order of `byStem`. */
function stemCounts(pairs: PairCounts, { source, target }: Sides<WordTraits>): PairCounts {
  const { sources } = pairs;
  const { size } = source.stemVocabulary;
  const sums = new PairCountsBuilder(size, target.stemVocabulary.size, pairs.targets.length + size);
  for (let stem = 0, row = 0; stem < size; stem++) {
    while (row < sources.length && source.stems[sources[row]] === stem) addToStems(sums, pairs, row++, target.stems);
    const same = target.stemVocabulary.idOf(source.stemVocabulary.wordOf(stem));
    if (same !== UNKNOWN_WORD) sums.add(same, SAME_STEM_COUNT, SAME_STEM_COUNT);
    sums.endRow(stem);
  }
  return sums.build();
}

/** For each word or stem, its count in the direction that it is given in. */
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

function wordFields(
  { stems, unigrams, stemShares }: WordTraits,
  nulls: Float32Array,
  wordTotals: Float64Array,
  stemTotals: Float64Array,
  { backOffWeight, nullProbability }: AlignerSettings,
): Float32Array {
  const fields = sharedArray(Float32Array, WORD_FIELDS * stems.length);
  const nullTotal = nulls.reduce((sum, count) => sum + count, 0);
  const nullWeight = 1 + NULL_SMOOTHING * nullTotal;
  // The kernel leaves the prior of a link at 1, so NULL carries the odds.
  const nullScale = nullProbability / (1 - nullProbability) / (nullTotal + nullWeight);
  for (let word = 0, at = 0; word < stems.length; word++, at += WORD_FIELDS) {
    const pairScale = 1 / (wordTotals[word] + backOffWeight);
    const stemScale = (backOffWeight * pairScale) / (stemTotals[stems[word]] + UNIGRAM_WEIGHT);
    fields[at + ONE] = 1;
    fields[at + PAIR_SCALE] = pairScale;
    fields[at + STEM_SHARE] = stemShares[word];
    fields[at + STEM_SCALE] = stemScale;
    fields[at + UNIGRAM_SCALE] = stemScale * UNIGRAM_WEIGHT;
    fields[at + UNIGRAM] = unigrams[word];
    fields[at + NULL_EMISSION] = nullScale * ((word < nulls.length ? nulls[word] : 0) + nullWeight * unigrams[word]);
  }
  return fields;
}

/** Model 1's counts are too thin to discount, so `fromHmm` says whether these are the HMM's. */
export function estimateModel(
  counts: AlignmentCounts,
  traits: Sides<WordTraits>,
  settings: AlignerSettings,
  fromHmm: boolean,
): AlignmentModel {
  const sizes = mapSides(traits, (side) => side.stems.length);
  const words = fromHmm ? refined(counts.pairs, traits, settings) : counts.pairs;
  const stemPairs = settings.stems ? stemCounts(words, traits) : NO_PAIRS;
  const wordTotals = totals(words, sizes);
  const stemTotals = totals(stemPairs, sizes);
  const sideModel = (own: WordTraits, side: Side): SideModel => {
    const fields = wordFields(own, counts.nulls[side], wordTotals[side], stemTotals[side], settings);
    return {
      stems: own.stems,
      byStem: own.byStem,
      contexts: own.contexts,
      fields,
      jumps: estimateJumps(counts.jumps[side]),
    };
  };
  return {
    ...mapSides(traits, sideModel),
    settings,
    words: indexed(words, sizes.source),
    stems: indexed(stemPairs, sizes.source),
  };
}
