/**
 * IBM Model 1 (Brown et al. 1993) over the first letters of words, in both directions. It asks only which stems occur
 * together, so its mistakes differ from those of the word links, and a rare word shares the evidence of its stem.
 */
import { PairIndex } from '../core/pair-index.js';
import { row } from '../core/rows.js';
import { type EncodedText, mapSides, type ParallelCorpus, pairCount, type Side, type Sides } from '../corpus/corpus.js';
import { Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';

/** The stem of the empty word, which every sentence has. */
export const EMPTY_STEM = 0;

export interface StemModel {
  /** The stem of each word. */
  readonly stems: Sides<Int32Array>;
  /** Numbers each source and target stem that occur together. */
  readonly index: PairIndex;
  /** By that number: the probability of one side's stem, given the other. */
  readonly probabilities: Sides<Float32Array>;
}

const ROUNDS = 4;
/** Added to each stem's count, so that a rare stem does not explain its whole sentence (Moore 2004). */
const SMOOTHING: Sides<number> = { source: 1, target: 1 };

function stemsOf({ vocabulary }: EncodedText, letters: number): { ofWords: Int32Array; count: number } {
  const stems = new VocabularyBuilder();
  stems.add('');
  const ofWords = Int32Array.from(new Vocabulary(vocabulary).words(), (word) => stems.add(word.slice(0, letters)));
  return { ofWords, count: stems.size };
}

/** For each sentence pair, a grid of its stem pairs' numbers. Row 0 and column 0 are the empty word's. */
interface Grid {
  readonly cells: Int32Array;
  readonly columns: number;
}

function gridOf(source: readonly number[], target: readonly number[], index: PairIndex): Grid {
  const cells = new Int32Array(source.length * target.length);
  for (let i = 0, at = 0; i < source.length; i++) {
    for (let j = 0; j < target.length; j++) cells[at++] = index.add(source[i], target[j]);
  }
  return { cells, columns: target.length };
}

/** Shares each word of the predicted side out among the words of the other. */
function addCounts({ cells, columns }: Grid, predicted: Side, probabilities: Float32Array, counts: Float32Array): void {
  const rows = cells.length / columns;
  const [words, wordStep, givens, givenStep] =
    predicted === 'target' ? [columns, 1, rows, columns] : [rows, columns, columns, 1];
  for (let word = 1; word < words; word++) {
    const [first, end] = [word * wordStep, word * wordStep + givens * givenStep];
    let total = 0;
    for (let at = first; at < end; at += givenStep) total += probabilities[cells[at]];
    for (let at = first; at < end; at += givenStep) counts[cells[at]] += probabilities[cells[at]] / total;
  }
}

function estimate(
  grids: readonly Grid[],
  { pairs, size }: PairIndex,
  predicted: Side,
  givenStems: number,
  smoothing: number,
): Float32Array {
  const given = predicted === 'target' ? 0 : 1;
  let probabilities = new Float32Array(size).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const counts = new Float32Array(size);
    for (const grid of grids) addCounts(grid, predicted, probabilities, counts);
    const totals = new Float64Array(givenStems).fill(smoothing);
    for (let pair = 0; pair < size; pair++) totals[pairs[2 * pair + given]] += counts[pair];
    for (let pair = 0; pair < size; pair++) counts[pair] /= totals[pairs[2 * pair + given]];
    probabilities = counts;
  }
  return probabilities;
}

/** `smoothing` is by the side that is predicted. */
export function trainStemModel(
  corpus: ParallelCorpus,
  letters: number,
  smoothing: Sides<number> = SMOOTHING,
): StemModel {
  const stems = mapSides(corpus, (text) => stemsOf(text, letters));
  const index = new PairIndex(4 * corpus.source.sentences.values.length);
  const grids = Array.from({ length: pairCount(corpus) }, (_, pair) => {
    const { source, target } = mapSides(corpus, ({ sentences }, side) => [
      EMPTY_STEM,
      ...row(sentences, pair).map((word) => stems[side].ofWords[word]),
    ]);
    return gridOf(source, target, index);
  });
  const probabilities = {
    source: estimate(grids, index, 'source', stems.target.count, smoothing.source),
    target: estimate(grids, index, 'target', stems.source.count, smoothing.target),
  };
  return { stems: mapSides(stems, ({ ofWords }) => ofWords), index, probabilities };
}
