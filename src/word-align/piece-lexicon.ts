/** How often each piece of a word is expected in a translation, given a piece on the other side: Model 1, pruned and packed. */
import { sharedCopy } from '../core/arrays.js';
import { indicesWhere, type Rows, runningTotals } from '../core/rows.js';
import { mapSides, otherSide, type ParallelCorpus, type Sides } from '../corpus/corpus.js';
import { vocabularySize } from '../text/vocabulary.js';
import { EMPTY_STEM, trainStemModel } from './stem-model.js';

export interface PieceLexicon {
  /** For each source piece, the target pieces that it goes with, ascending. */
  readonly partners: Rows<Int32Array>;
  /** Beside the partners: −ln of that side's expected count, in steps of 1 / `COST_STEPS`. */
  readonly costs: Sides<Uint8Array>;
}

const COST_STEPS = 4;
const HIGHEST_COST = 8 * COST_STEPS;
/** By cost. */
export const EXPECTED_COUNTS: Float64Array = Float64Array.from({ length: HIGHEST_COST + 1 }, (_, cost) =>
  Math.exp(-cost / COST_STEPS),
);
/** A pair is kept if either piece is expected this often, given the other. */
const LEAST_EXPECTED = 0.01;

const costOf = (count: number): number =>
  Math.min(HIGHEST_COST, Math.max(0, Math.round(-COST_STEPS * Math.log(count))));

/** The corpus's words are the pieces, and none is empty. */
export function trainPieceLexicon(corpus: ParallelCorpus): PieceLexicon {
  const fertilities = mapSides(
    corpus,
    ({ sentences }, side) => sentences.values.length / corpus[otherSide(side)].sentences.values.length,
  );
  const smoothing = mapSides(fertilities, (fertility) => Math.max(1, fertility));
  const { index, probabilities } = trainStemModel(corpus, Number.POSITIVE_INFINITY, smoothing);
  const expected = mapSides(probabilities, (own, side) => own.map((probability) => probability * fertilities[side]));
  // Each piece is a stem of its own, and they are numbered in order after the empty one.
  const sourceOf = (pair: number): number => index.pairs[2 * pair] - EMPTY_STEM - 1;
  const targetOf = (pair: number): number => index.pairs[2 * pair + 1] - EMPTY_STEM - 1;
  const isKept = (pair: number): boolean =>
    Math.min(sourceOf(pair), targetOf(pair)) >= 0 &&
    Math.max(expected.source[pair], expected.target[pair]) >= LEAST_EXPECTED;
  const kept = indicesWhere(index.size, isKept).sort((a, b) => sourceOf(a) - sourceOf(b) || targetOf(a) - targetOf(b));
  const lengths = new Uint32Array(vocabularySize(corpus.source.vocabulary));
  for (const pair of kept) lengths[sourceOf(pair)]++;
  return {
    partners: { offsets: runningTotals(lengths), values: sharedCopy(Int32Array.from(kept, targetOf)) },
    costs: mapSides(expected, (counts) => sharedCopy(Uint8Array.from(kept, (pair) => costOf(counts[pair])))),
  };
}

/** The place of a pair of pieces among the partners, or -1. */
export function findPartner({ partners: { offsets, values } }: PieceLexicon, source: number, target: number): number {
  for (let low = offsets[source], high = offsets[source + 1]; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] === target) return middle;
    if (values[middle] < target) low = middle + 1;
    else high = middle;
  }
  return -1;
}
