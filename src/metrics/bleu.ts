/** BLEU (Papineni et al. 2002) as sacreBLEU computes it by default: 4-grams, exponential smoothing. */
import { caseSignature, type Metric } from './metric.js';
import { WordEncoder } from './metric-tokens.js';
import { ReferenceNgrams, type Sequence } from './reference-ngrams.js';

export const BLEU_ORDER = 4;

/** A sentence's statistics: clipped matches of each order, hypothesis n-grams of each order, the reference length. */
export const BLEU_MATCHES = 0;
export const BLEU_TOTALS: number = BLEU_ORDER;
export const BLEU_REFERENCE_LENGTH: number = 2 * BLEU_ORDER;
export const BLEU_WIDTH: number = BLEU_REFERENCE_LENGTH + 1;

/** The references of one sentence, as word ids, ready to score any number of hypotheses. */
export class BleuReferences {
  private readonly ngrams = new ReferenceNgrams(BLEU_ORDER);
  private lengths: number[] = [];

  constructor(references: readonly Sequence[] = []) {
    this.set(references);
  }

  set(references: readonly Sequence[]): void {
    this.ngrams.set(references);
    this.lengths = references.map((reference) => reference.length).sort((a, b) => a - b);
  }

  statistics(hypothesis: Sequence, into: Float64Array = new Float64Array(BLEU_WIDTH)): Float64Array {
    this.ngrams.match(hypothesis, into.subarray(BLEU_MATCHES));
    for (let n = 0; n < BLEU_ORDER; n++) into[BLEU_TOTALS + n] = Math.max(0, hypothesis.length - n);
    // The closest length; the shorter on a tie.
    const distance = (length: number): number => Math.abs(length - hypothesis.length);
    into[BLEU_REFERENCE_LENGTH] = this.lengths.reduce((best, length) =>
      distance(length) < distance(best) ? length : best,
    );
    return into;
  }
}

export function brevityPenalty(statistics: ArrayLike<number>): number {
  const length = statistics[BLEU_TOTALS];
  return length === 0 ? 0 : Math.min(1, Math.exp(1 - statistics[BLEU_REFERENCE_LENGTH] / length));
}

/** From 0 to 100. The k-th order without a match counts 1 / 2^k of one. */
export function bleuScore(statistics: ArrayLike<number>, order: number = BLEU_ORDER): number {
  if (statistics[BLEU_MATCHES] === 0) return 0;
  let product = 1;
  let smoothed = 1;
  for (let n = 0; n < order; n++) {
    const matches = statistics[BLEU_MATCHES + n];
    const total = statistics[BLEU_TOTALS + n];
    if (total === 0) return 0;
    if (matches === 0) smoothed /= 2;
    product *= (matches || smoothed) / total;
  }
  return 100 * brevityPenalty(statistics) * product ** (1 / order);
}

/** For one sentence: averages over the orders that the hypothesis is long enough to have. */
export function sentenceBleu(statistics: ArrayLike<number>): number {
  return bleuScore(statistics, Math.min(BLEU_ORDER, statistics[BLEU_TOTALS]));
}

export const bleu: Metric = {
  label: 'BLEU',
  width: BLEU_WIDTH,
  decimals: 2,
  prepare(_, { tokenizer, lowercase }) {
    const words = new WordEncoder(tokenizer, lowercase);
    const prepared = new BleuReferences();
    return ({ hypothesis, references }, row) => {
      prepared.set(references.map((reference) => words.encode(reference)));
      prepared.statistics(words.encode(hypothesis), row);
    };
  },
  score: bleuScore,
  scoreSentence: sentenceBleu,
  signature: ({ tokenizer, lowercase }) => `${caseSignature(lowercase)}|eff:no|tok:${tokenizer}|smooth:exp`,
};
