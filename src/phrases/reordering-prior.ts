/**
 * Turns a pair's orientation counts into probabilities. Moses adds 0.5 to each count. Most pairs occur once, so it is
 * better to add a prior (Chen, Foster and Kuhn 2013): here, how phrases with the same outer words behave.
 */
import { sharedArray } from '../core/arrays.js';
import { rowCount } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { type Extraction, InstanceFinder } from './instances.js';
import { orientation } from './orientation.js';
import { NEXT, PREVIOUS, REORDERING_SCORES } from './phrase-table.js';

const ORIENTATIONS = 3;
const MOSES_PSEUDO_COUNT = 0.5;
/** Instances that the prior is worth to a pair, and that the corpus-wide shares are worth to a word. */
const PRIOR_WEIGHT = 6;
const WORD_PRIOR_WEIGHT = 60;
/** Enough to know the words that are common enough to be known. */
const SAMPLE_SENTENCES = 20_000;

/** Six pseudo-counts for each word: `PREVIOUS` as a phrase's first word, and `NEXT` as its last. A pair sums its sides. */
export type ReorderingPrior = Sides<Float32Array>;

export function estimateReorderingPrior(
  extraction: Extraction,
  vocabularySizes: Sides<number>,
  hierarchical: boolean,
): ReorderingPrior {
  const prior = mapSides(vocabularySizes, (size) => sharedArray(Float32Array, REORDERING_SCORES * size));
  const totals = new Float64Array(REORDERING_SCORES).fill(1);
  const { source, target } = extraction.sentences;
  const count = (index: number, sourceAt: number, targetAt: number): void => {
    prior.source[REORDERING_SCORES * source.values[finder.nearOffset + sourceAt] + index]++;
    prior.target[REORDERING_SCORES * target.values[finder.farOffset + targetAt] + index]++;
    totals[index]++;
  };
  const finder = new InstanceFinder({ ...extraction, wordLinks: extraction.wordLinks.slice(0, 1) }, 'source', {
    add(start, end, from, to, links) {
      count(PREVIOUS + orientation(links, hierarchical, start, end, from - 1, -1), start, from);
      count(NEXT + orientation(links, hierarchical, start, end, to, 1), end - 1, to - 1);
    },
  });
  const step = Math.ceil(rowCount(source) / SAMPLE_SENTENCES);
  for (let sentence = 0; sentence < rowCount(source); sentence += step) finder.findAll(sentence);

  const instances = totals[0] + totals[1] + totals[2];
  for (const counts of [prior.source, prior.target]) {
    for (let at = 0; at < counts.length; at += ORIENTATIONS) {
      const seen = counts[at] + counts[at + 1] + counts[at + 2];
      for (let i = at; i < at + ORIENTATIONS; i++) {
        const smoothed = counts[i] + (WORD_PRIOR_WEIGHT * totals[i % REORDERING_SCORES]) / instances;
        counts[i] = ((PRIOR_WEIGHT / 2) * smoothed) / (seen + WORD_PRIOR_WEIGHT);
      }
    }
  }
  return prior;
}

/** What is added to the count of one reordering score, for a pair with these words at that end. */
export function pseudoCount(
  prior: ReorderingPrior | undefined,
  index: number,
  sourceWord: number,
  targetWord: number,
): number {
  if (!prior) return MOSES_PSEUDO_COUNT;
  return prior.source[REORDERING_SCORES * sourceWord + index] + prior.target[REORDERING_SCORES * targetWord + index];
}

/** The sum of one direction's pseudo-counts. */
export const priorWeight = (prior: ReorderingPrior | undefined): number =>
  prior ? PRIOR_WEIGHT : ORIENTATIONS * MOSES_PSEUDO_COUNT;
