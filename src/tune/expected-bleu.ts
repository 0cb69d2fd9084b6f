/**
 * The logarithm of corpus BLEU on expected statistics (Rosti et al. 2011, "Expected BLEU training for graphs"), where a
 * candidate's probability is proportional to exp(weights · values). It is smooth in the weights, and needs no sampling.
 */
import * as bleu from '../metrics/bleu.js';
import type { CandidateList } from './candidates.js';

const { BLEU_MATCHES, BLEU_ORDER, BLEU_REFERENCE_LENGTH, BLEU_TOTALS, BLEU_WIDTH } = bleu;

/** A candidate this far below the best, in natural logs, counts as impossible. */
const NEGLIGIBLE = 9;
/** Rounds the corner of the brevity penalty over about this share of the length. */
const CORNER = 0.01;
/** Added to every count, so that a tiny set has a finite score. */
const SMOOTHING = 0.1;

export class ExpectedBleu {
  private readonly probabilities: Float64Array[];

  constructor(private readonly lists: readonly CandidateList[]) {
    this.probabilities = lists.map(({ count }) => new Float64Array(count));
  }

  /** Gives the value, and writes its gradient. */
  evaluate(weights: Float64Array, gradient: Float64Array): number {
    const totals = new Float64Array(BLEU_WIDTH).fill(SMOOTHING);
    this.lists.forEach((list, index) => {
      addExpectation(list, weights, this.probabilities[index], totals);
    });
    const slopes = new Float64Array(BLEU_WIDTH);
    const value = logBleu(totals, slopes);
    gradient.fill(0);
    this.lists.forEach((list, index) => {
      addGradient(list, this.probabilities[index], slopes, gradient);
    });
    return value;
  }
}

function addExpectation(
  list: CandidateList,
  weights: Float64Array,
  probabilities: Float64Array,
  totals: Float64Array,
): void {
  const { count, statistics } = list;
  const best = probabilities[list.score(weights, probabilities)];
  let sum = 0;
  for (let row = 0; row < count; row++) {
    probabilities[row] = probabilities[row] > best - NEGLIGIBLE ? Math.exp(probabilities[row] - best) : 0;
    sum += probabilities[row];
  }
  for (let row = 0; row < count; row++) {
    if (probabilities[row] === 0) continue;
    const probability = probabilities[row] / sum;
    probabilities[row] = probability;
    for (let i = 0; i < BLEU_WIDTH; i++) totals[i] += probability * statistics[row * BLEU_WIDTH + i];
  }
}

/** Also writes the derivative by each statistic. */
function logBleu(totals: Float64Array, slopes: Float64Array): number {
  let value = 0;
  for (let n = 0; n < BLEU_ORDER; n++) {
    value += Math.log(totals[BLEU_MATCHES + n] / totals[BLEU_TOTALS + n]) / BLEU_ORDER;
    slopes[BLEU_MATCHES + n] = 1 / (BLEU_ORDER * totals[BLEU_MATCHES + n]);
    slopes[BLEU_TOTALS + n] = -1 / (BLEU_ORDER * totals[BLEU_TOTALS + n]);
  }
  // log BP = -max(0, x), which is -(x + |x|) / 2, with x = r/c - 1.
  const length = totals[BLEU_TOTALS];
  const shortage = totals[BLEU_REFERENCE_LENGTH] / length - 1;
  const size = Math.hypot(shortage, CORNER);
  const slope = -(1 + shortage / size) / 2;
  slopes[BLEU_REFERENCE_LENGTH] = slope / length;
  slopes[BLEU_TOTALS] -= (slope * (shortage + 1)) / length;
  return value - (shortage + size) / 2;
}

/** The covariance of each feature with the gain, which is slopes · statistics. */
function addGradient(
  list: CandidateList,
  probabilities: Float64Array,
  slopes: Float64Array,
  gradient: Float64Array,
): void {
  const { count, statistics, values, width } = list;
  const gainOf = (row: number): number => {
    let gain = 0;
    for (let i = 0; i < BLEU_WIDTH; i++) gain += slopes[i] * statistics[row * BLEU_WIDTH + i];
    return gain;
  };
  let mean = 0;
  for (let row = 0; row < count; row++) if (probabilities[row] > 0) mean += probabilities[row] * gainOf(row);
  for (let row = 0; row < count; row++) {
    if (probabilities[row] === 0) continue;
    const pull = probabilities[row] * (gainOf(row) - mean);
    for (let i = 0; i < width; i++) gradient[i] += pull * values[row * width + i];
  }
}
