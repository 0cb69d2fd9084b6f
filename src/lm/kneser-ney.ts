/**
 * Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), in the variant of lmplz (Heafield et al. 2013).
 * One pass over the shards sorts and counts, which gives the discounts; a second writes the model's blocks.
 */
import { sharedArray } from '../core/arrays.js';
import { InputError, UsageError } from '../core/errors.js';
import type { Executor, Task } from '../core/executor.js';
import { type Rows, rowCount } from '../core/rows.js';
import { indexContexts } from './context-index.js';
import { FREE_SLOT, PROBABILITY, SLOT_SIZE, WORD } from './context-records.js';
import { COUNT_CLASSES, estimateDiscounts, tallyCount } from './discounts.js';
import { type EstimatedBlock, Interpolator, type Smoothing, unigramProbabilities, unitsOf } from './interpolation.js';
import { type LanguageModelData, MARKER_COUNT, MAX_ORDER, markersOf } from './language-model.js';
import { NgramCounts } from './ngram-counts.js';
import { ContextSorter, type SortedContexts } from './sorted-contexts.js';
import { linkStates } from './state-links.js';

/** The size of an n-gram model. */
export interface LanguageModelOptions {
  /** From 1 to 10. */
  readonly order: number;
  /**
   * For each order from 1, leaves out the n-grams that occur no more often than this; the last value repeats.
   * Starts with 0 and never falls: `[0, 0, 1]` drops the singletons from order 3 up.
   */
  readonly prune?: readonly number[];
}

interface CountedShard {
  readonly sorted: SortedContexts;
  readonly countsOfCounts: Int32Array;
  /** The second word of each distinct bigram. */
  readonly continuations: Int32Array;
}

function summarize(counts: NgramCounts, order: number, tokens: number): Omit<CountedShard, 'sorted'> {
  const { size, context, word, adjusted } = counts;
  const lengths = counts.contexts.length;
  const countsOfCounts = new Int32Array(COUNT_CLASSES * order);
  const continuations = new Int32Array(tokens + 1);
  let bigrams = 0;
  for (let ngram = 0; ngram < size; ngram++) {
    const length = lengths[context[ngram]];
    tallyCount(countsOfCounts, length, adjusted[ngram]);
    continuations[bigrams] = word[ngram];
    bigrams += Number(length === 1);
  }
  return { countsOfCounts, continuations: continuations.slice(0, bigrams) };
}

type Counting = Pick<Smoothing, 'order' | 'vocabularySize'> & { readonly text: Int32Array };

export const countingTask: Task<Counting, readonly Uint32Array[], CountedShard> = {
  label: 'Counting n-grams',
  local: true,
  prepare({ order, vocabularySize, text }) {
    const sorter = new ContextSorter(text, order, vocabularySize);
    const counts = new NgramCounts(order, vocabularySize + MARKER_COUNT);
    return (runs) => {
      const sorted = sorter.sort(runs);
      counts.count(sorted);
      return { sorted, ...summarize(counts, order, sorted.words.length) };
    };
  },
};

export const smoothingTask: Task<Smoothing, SortedContexts, EstimatedBlock> = {
  label: 'Smoothing n-grams',
  local: true,
  prepare(smoothing) {
    const interpolator = new Interpolator(smoothing);
    return (sorted) => interpolator.estimate(sorted);
  },
};

function pruningThresholds({ order, prune = [] }: LanguageModelOptions): Int32Array {
  if (!Number.isInteger(order) || order < 1 || order > MAX_ORDER) {
    throw new UsageError(`a language model's order is a whole number from 1 to ${MAX_ORDER}, not ${order}.`);
  }
  if (prune.length > order || prune.some((count, i) => (i === 0 ? count !== 0 : !(count >= prune[i - 1])))) {
    throw new UsageError('give at most one pruning count for each order, starting with 0 and never falling: 0,0,1.');
  }
  return Int32Array.from({ length: order }, (_, i) => Math.min(prune[i] ?? prune.at(-1) ?? 0, 2 ** 31 - 1));
}

async function countNgrams(sentences: Rows<Int32Array>, vocabularySize: number, order: number, executor: Executor) {
  const index = await indexContexts(sentences, vocabularySize, executor);
  const { sentenceStart, sentenceEnd } = markersOf(vocabularySize);
  const countsOfCounts = new Int32Array(COUNT_CLASSES * order);
  const unigramCounts = new Uint32Array(vocabularySize + MARKER_COUNT);
  const shards: SortedContexts[] = [];
  if (order === 1) {
    unigramCounts.set(index.occurrences.subarray(0, sentenceStart));
    unigramCounts[sentenceEnd] = rowCount(sentences);
  } else {
    for await (const counted of executor.map(countingTask, { order, vocabularySize, text: index.text }, index.shards)) {
      shards.push(counted.sorted);
      for (let i = 0; i < countsOfCounts.length; i++) countsOfCounts[i] += counted.countsOfCounts[i];
      for (let i = 0; i < counted.continuations.length; i++) unigramCounts[counted.continuations[i]]++;
    }
  }
  for (const count of unigramCounts) tallyCount(countsOfCounts, 0, count);
  return { shards, countsOfCounts, unigramCounts, occurrences: index.occurrences };
}

/** Every id in `sentences` is below `vocabularySize`. Ids that never occur are scored as the unknown word. */
export async function estimateLanguageModel(
  sentences: Rows<Int32Array>,
  vocabularySize: number,
  options: LanguageModelOptions,
  executor: Executor,
): Promise<LanguageModelData> {
  const { order } = options;
  const pruneAt = pruningThresholds(options);
  if (rowCount(sentences) === 0) throw new InputError('there is no sentence to train a language model on.');
  const counted = await countNgrams(sentences, vocabularySize, order, executor);
  const discounts = estimateDiscounts(counted.countsOfCounts);
  const probabilities = unigramProbabilities(counted.unigramCounts, discounts);

  const { sentenceStart } = markersOf(vocabularySize);
  const ngramCounts = new Array<number>(order).fill(0);
  const unigrams = sharedArray(Int32Array, SLOT_SIZE * probabilities.length);
  probabilities.forEach((probability, word) => {
    const listed = counted.unigramCounts[word] > 0 || word >= vocabularySize;
    unigrams[SLOT_SIZE * word + WORD] = listed ? word : FREE_SLOT;
    unigrams[SLOT_SIZE * word + PROBABILITY] = word === sentenceStart ? 0 : unitsOf(probability);
    if (listed) ngramCounts[0]++;
  });

  const blocks: Int32Array[] = [];
  if (order > 1) {
    const smoothing = { order, vocabularySize, discounts, unigramProbabilities: probabilities, pruneAt };
    for await (const estimated of executor.map(smoothingTask, smoothing, counted.shards)) {
      blocks.push(estimated.block);
      for (let length = 1; length < order; length++) ngramCounts[length] += estimated.ngramCounts[length];
    }
    await linkStates(unigrams, blocks, counted.occurrences, executor);
  }
  return { order, vocabularySize, ngramCounts, unigrams, blocks };
}
