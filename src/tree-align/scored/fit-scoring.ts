/** Fits a scorer to a corpus: its words, its languages' lengths, and which of its labels go together. */

import { addTo } from '../../core/counts.js';
import type { DiskArray } from '../../core/disk-array.js';
import { row } from '../../core/rows.js';
import { evenSample, mapSides, type ParallelCorpus, pairCount, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../corpus/links.js';
import type { Trees } from '../../syntax/trees.js';
import { type PairRun, sliceRun } from '../pair-linker.js';
import { profileWords, type WordProfiles } from '../word-profiles.js';
import { Candidates, logistic } from './candidates.js';
import { DEFAULT_SCORER, FEATURES, type LinkScorer } from './scorer.js';

export interface LabelTable {
  /** Packed (source label, target label) pairs. */
  readonly pairs: Uint32Array;
  /** Beside `pairs`: the `labelAffinity` feature, and the scorer's own weight. */
  readonly affinities: Float32Array;
  readonly weights: Float32Array;
  /** For each source label, the target label of the same name, or -1. */
  readonly namesakes: Int32Array;
}

/** All that scoring needs, as plain data. */
export interface Scoring {
  /** In the order of `FEATURES`. */
  readonly weights: Float64Array;
  readonly profiles: Sides<WordProfiles>;
  /** The square root of the ratio of target to source characters. */
  readonly lengthScale: number;
  readonly labels: LabelTable;
}

/** Label statistics come from this many pairs, spread evenly over the corpus. */
const SAMPLE_PAIRS = 1000;
/** Imaginary links that pull a rare label pair's affinity towards 0. */
const AFFINITY_PRIOR = 2;

const labelNumbers = ({ labels }: Trees<DiskArray>): Map<string, number> =>
  new Map(labels.map((label, id) => [label, id]));

/** Pointwise mutual information of the labels of the links that `scoring` expects. */
function labelAffinities(scoring: Scoring, run: PairRun<DiskArray>, pairs: number): Map<number, number> {
  const candidates = new Candidates(scoring);
  const [joint, sources, targets] = Array.from({ length: 3 }, () => new Map<number, number>());
  let total = 0;
  for (const pair of evenSample(pairs, SAMPLE_PAIRS)) {
    candidates.load(sliceRun(run, { start: pair, end: pair + 1 }), 0);
    for (let candidate = 0; candidate < candidates.count; candidate++) {
      addTo(joint, candidates.labels(candidate), logistic(candidates.logOdds[candidate]));
    }
  }
  for (const [labels, count] of joint) {
    addTo(sources, linkSource(labels), count);
    addTo(targets, linkTarget(labels), count);
    total += count;
  }
  const affinities = new Map<number, number>();
  for (const [labels, count] of joint) {
    const expected = ((sources.get(linkSource(labels)) ?? 0) * (targets.get(linkTarget(labels)) ?? 0)) / total;
    affinities.set(labels, Math.log((count + AFFINITY_PRIOR) / (expected + AFFINITY_PRIOR)));
  }
  return affinities;
}

export function weightVector(scorer: LinkScorer): Float64Array {
  return Float64Array.from(FEATURES, (feature) => scorer.weights[feature] ?? 0);
}

export function fitScoring(
  corpus: ParallelCorpus<DiskArray>,
  trees: Sides<Trees<DiskArray>>,
  run: PairRun<DiskArray>,
  scorer: LinkScorer,
): Scoring {
  const profiles = mapSides(corpus, profileWords);
  const characters = mapSides(corpus, ({ sentences }, side) => {
    let sum = 1;
    for (const pair of evenSample(pairCount(corpus), SAMPLE_PAIRS)) {
      for (const word of row(sentences, pair)) sum += profiles[side].length[word];
    }
    return sum;
  });
  const numbers = mapSides(trees, labelNumbers);
  const namesakes = Int32Array.from(trees.source.labels, (label) => numbers.target.get(label) ?? -1);
  const scoringWith = (used: LinkScorer, affinities: Map<number, number>): Scoring => {
    const weights = new Map<number, number>();
    for (const [sourceLabel, targetLabel, weight] of used.labelPairs) {
      const [source, target] = [numbers.source.get(sourceLabel), numbers.target.get(targetLabel)];
      if (source !== undefined && target !== undefined) weights.set(packLink(source, target), weight);
    }
    const pairs = Uint32Array.from(new Set([...affinities.keys(), ...weights.keys()]));
    return {
      weights: weightVector(used),
      profiles,
      lengthScale: Math.sqrt(characters.target / characters.source),
      labels: {
        pairs,
        affinities: Float32Array.from(pairs, (labels) => affinities.get(labels) ?? 0),
        weights: Float32Array.from(pairs, (labels) => weights.get(labels) ?? 0),
        namesakes,
      },
    };
  };
  // Affinities always come from the default weights, so the feature means the same to every trained scorer.
  return scoringWith(scorer, labelAffinities(scoringWith(DEFAULT_SCORER, new Map()), run, pairCount(corpus)));
}
