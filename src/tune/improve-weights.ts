import { BLEU_REFERENCE_LENGTH, BLEU_TOTALS, BLEU_WIDTH } from '../metrics/bleu.js';
import type { CandidateList } from './candidates.js';
import { ExpectedBleu } from './expected-bleu.js';
import { minimize } from './lbfgs.js';

/** The stiffness doubles for a set of this many sentences, whose evidence is weaker. */
const FEW_SENTENCES = 300;
/** Keeps the weight of a feature that hardly ever varies from being thrown far. */
const LEAST_VARIANCE = 0.05;
const EVALUATIONS = 25;
const TOLERANCE = 1e-5;
const BISECTIONS = 12;

/** Each feature's standard deviation within a list. */
function spreads(lists: readonly CandidateList[], width: number): Float64Array {
  const variances = new Float64Array(width);
  for (const { values, count } of lists) {
    for (let i = 0; i < width; i++) {
      let sum = 0;
      let squares = 0;
      for (let at = i; at < count * width; at += width) {
        sum += values[at];
        squares += values[at] * values[at];
      }
      variances[i] += (squares / count - (sum / count) ** 2) / lists.length;
    }
  }
  return variances.map((variance) => Math.sqrt(LEAST_VARIANCE + variance));
}

/**
 * Raises expected BLEU, while staying near `weights`: the lists say little about translations that very different
 * weights would find. The weight numbered `fixed` does not move.
 */
export function raiseExpectedBleu(
  lists: readonly CandidateList[],
  weights: Float64Array,
  fixed: number,
  baseStiffness: number,
): Float64Array {
  const units = spreads(lists, weights.length).map((spread, i) => (i === fixed ? 0 : 1 / spread));
  const stiffness = baseStiffness * (1 + FEW_SENTENCES / lists.length);
  const expected = new ExpectedBleu(lists);
  const weightsAt = (move: Float64Array): Float64Array => weights.map((weight, i) => weight + units[i] * move[i]);
  const loss = (move: Float64Array, gradient: Float64Array): number => {
    let value = -expected.evaluate(weightsAt(move), gradient);
    for (let i = 0; i < move.length; i++) {
      value += stiffness * move[i] ** 2;
      gradient[i] = 2 * stiffness * move[i] - units[i] * gradient[i];
    }
    return value;
  };
  return weightsAt(minimize(loss, new Float64Array(weights.length), EVALUATIONS, TOLERANCE));
}

/**
 * The word penalty's weight, within `reach` of the present one, at which the best candidates are `ratio` times as long
 * as the references. Expected lengths differ from these by a per cent or so, and BLEU would lose as much.
 */
export function fitLength(
  lists: readonly CandidateList[],
  weights: Float64Array,
  wordPenalty: number,
  ratio: number,
  reach: number,
): number {
  const scores = lists.map((list) => {
    const listScores = new Float64Array(list.count);
    list.score(weights, listScores);
    return listScores;
  });
  const excessAt = (change: number): number => {
    let excess = 0;
    lists.forEach(({ count, values, width, statistics }, index) => {
      let best = 0;
      let bestScore = Number.NEGATIVE_INFINITY;
      for (let row = 0; row < count; row++) {
        const score = scores[index][row] + change * values[row * width + wordPenalty];
        if (score <= bestScore) continue;
        best = row;
        bestScore = score;
      }
      excess +=
        statistics[best * BLEU_WIDTH + BLEU_TOTALS] - ratio * statistics[best * BLEU_WIDTH + BLEU_REFERENCE_LENGTH];
    });
    return excess;
  };
  let change = 0;
  for (let i = 0, step = reach / 2; i < BISECTIONS; i++, step /= 2) change += step * Math.sign(excessAt(change));
  return weights[wordPenalty] + change;
}
