/**
 * Turns adjusted counts a into probabilities. With S the sum of a over a context h and D the discount of a,
 *
 *     p(w | h) = (a(hw) - D) / S + b(h) p(w | h without its first word),    b(h) = (sum of D over h) / S.
 *
 * Unigrams interpolate with the uniform distribution. A pruned n-gram gives its whole count to b.
 */
import { withRoom } from '../core/arrays.js';
import { BlockWriter, NO_RECORD, toUnits } from './context-records.js';
import { discountOf } from './discounts.js';
import { MARKER_COUNT, markersOf } from './language-model.js';
import { NgramCounts } from './ngram-counts.js';
import type { SortedContexts } from './sorted-contexts.js';

export interface Smoothing {
  readonly order: number;
  readonly vocabularySize: number;
  readonly discounts: Float64Array;
  readonly unigramProbabilities: Float64Array;
  /** By context length: n-grams that occur no more often than this are left out. */
  readonly pruneAt: Int32Array;
}

export interface EstimatedBlock {
  /** Each slot's next state is still `OPENS_CONTEXT` or `KEEPS_CONTEXT`. */
  readonly block: Int32Array;
  /** By context length. */
  readonly ngramCounts: Int32Array;
}

/** The n-gram is itself a context. */
export const OPENS_CONTEXT = 1;
/** The n-gram is too long to be a context, and leads where its suffix does. */
export const KEEPS_CONTEXT = 0;

export const unitsOf = (probability: number): number => toUnits(Math.log(probability) * Math.LOG10E);

/** By id. Words that never occur get the probability of the unknown word. */
export function unigramProbabilities(adjusted: Uint32Array, discounts: Float64Array): Float64Array {
  let total = 0;
  let reserved = 0;
  let types = 1; // the unknown word
  for (const count of adjusted) {
    total += count;
    reserved += discountOf(discounts, 0, count);
    if (count > 0) types++;
  }
  return Float64Array.from(adjusted, (count) => (count - discountOf(discounts, 0, count) + reserved / types) / total);
}

export class Interpolator {
  private readonly counts: NgramCounts;
  private totals: Float64Array = new Float64Array();
  private backoffs: Float64Array = new Float64Array();
  private backoffUnits: Int32Array = new Int32Array();
  private followers: Int32Array = new Int32Array();
  private probabilities: Float64Array = new Float64Array();
  /** The raw counts of n-grams, when pruning. */
  private raw: Int32Array | undefined;

  constructor(private readonly smoothing: Smoothing) {
    this.counts = new NgramCounts(smoothing.order, smoothing.vocabularySize + MARKER_COUNT);
  }

  estimate(sorted: SortedContexts): EstimatedBlock {
    this.counts.count(sorted);
    this.raw = this.smoothing.pruneAt.some(Boolean) ? this.counts.rawCounts(sorted.words.length) : undefined;
    this.sumContexts();
    if (this.raw) this.dropPrunedContexts(this.raw);
    this.weighBackoffs();
    return this.writeNgrams(new BlockWriter(this.counts.contexts, this.followers, this.backoffUnits));
  }

  private sumContexts(): void {
    const { size, context, adjusted, contexts } = this.counts;
    const { discounts, pruneAt } = this.smoothing;
    this.totals = withRoom(this.totals, contexts.size).fill(0, 0, contexts.size);
    this.backoffs = withRoom(this.backoffs, contexts.size).fill(0, 0, contexts.size);
    this.followers = withRoom(this.followers, contexts.size).fill(0, 0, contexts.size);
    const { totals, backoffs, followers, raw } = this;
    for (let ngram = 0; ngram < size; ngram++) {
      const history = context[ngram];
      const length = contexts.length[history];
      const count = adjusted[ngram];
      totals[history] += count;
      if (raw !== undefined && raw[ngram] <= pruneAt[length]) backoffs[history] += count;
      else {
        backoffs[history] += discountOf(discounts, length, count);
        followers[history]++;
      }
    }
  }

  /** A context keeps its record exactly when it is kept as an n-gram, which the linking of states relies on. */
  private dropPrunedContexts(raw: Int32Array): void {
    const { size, context, contexts } = this.counts;
    const occurrences = new Int32Array(contexts.size);
    for (let ngram = 0; ngram < size; ngram++) occurrences[context[ngram]] += raw[ngram];
    for (let history = 0; history < contexts.size; history++) {
      const pruned = occurrences[history] <= this.smoothing.pruneAt[contexts.length[history] - 1];
      if (pruned) this.followers[history] = NO_RECORD;
    }
  }

  private weighBackoffs(): void {
    const { size, length: lengths } = this.counts.contexts;
    // Most contexts occur once, and those of one length have the same weight.
    const lastBackoffs = new Float64Array(this.smoothing.order);
    const lastUnits = new Int32Array(this.smoothing.order);
    this.backoffUnits = withRoom(this.backoffUnits, size);
    const { totals, backoffs, backoffUnits } = this;
    for (let history = 0; history < size; history++) {
      const backoff = backoffs[history] / totals[history];
      const length = lengths[history];
      if (backoff !== lastBackoffs[length]) {
        lastBackoffs[length] = backoff;
        lastUnits[length] = unitsOf(backoff);
      }
      backoffs[history] = backoff;
      backoffUnits[history] = lastUnits[length];
    }
  }

  private writeNgrams(writer: BlockWriter): EstimatedBlock {
    const { size, context, word, suffix, adjusted, contexts } = this.counts;
    const { order, discounts, pruneAt, unigramProbabilities: unigrams } = this.smoothing;
    const { sentenceEnd } = markersOf(this.smoothing.vocabularySize);
    this.probabilities = withRoom(this.probabilities, size);
    const { totals, backoffs, probabilities, raw } = this;
    const ngramCounts = new Int32Array(order);
    for (let ngram = 0; ngram < size; ngram++) {
      const history = context[ngram];
      const length = contexts.length[history];
      if (raw !== undefined && raw[ngram] <= pruneAt[length]) continue;
      const count = adjusted[ngram];
      const lower = length === 1 ? unigrams[word[ngram]] : probabilities[suffix[ngram]];
      const probability = (count - discountOf(discounts, length, count)) / totals[history] + backoffs[history] * lower;
      probabilities[ngram] = probability;
      const opens = length + 1 < order && word[ngram] !== sentenceEnd;
      writer.add(history, word[ngram], unitsOf(probability), opens ? OPENS_CONTEXT : KEEPS_CONTEXT);
      ngramCounts[length]++;
    }
    return { block: writer.block, ngramCounts };
  }
}
