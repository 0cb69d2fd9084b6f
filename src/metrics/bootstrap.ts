/** Bootstrap resampling of sentences (Koehn 2004), with sacreBLEU's interval and p-value. */
import { Random } from '../core/random.js';
import { type Metric, sumRows } from './metric.js';

export const RESAMPLES = 1000;
/** Each tail of the 95% interval. */
const TAIL = RESAMPLES / 40;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** A score, and what it is on each resampled test set. */
export interface Resampled {
  readonly score: number;
  readonly samples: Float64Array;
}

/** Calls with one seed and sentence count draw the same sentences, so their results can be paired. */
export function resample(measured: readonly { metric: Metric; rows: Float64Array }[], seed: number): Resampled[] {
  const results = measured.map(({ metric, rows }) => ({
    score: metric.score(sumRows(rows, metric.width)),
    samples: new Float64Array(RESAMPLES),
  }));
  const random = new Random(seed);
  const draws = new Uint32Array(measured[0].rows.length / measured[0].metric.width);
  for (let sample = 0; sample < RESAMPLES; sample++) {
    draws.fill(0);
    for (let i = 0; i < draws.length; i++) draws[random.below(draws.length)]++;
    measured.forEach(({ metric, rows }, index) => {
      results[index].samples[sample] = metric.score(sumRows(rows, metric.width, draws));
    });
  }
  return results;
}

export function difference(first: Resampled, second: Resampled): Resampled {
  return {
    score: first.score - second.score,
    samples: first.samples.map((score, sample) => score - second.samples[sample]),
  };
}

export function confidenceInterval({ samples }: Resampled): Interval {
  const sorted = samples.toSorted();
  return { low: sorted[TAIL], high: sorted[RESAMPLES - 1 - TAIL] };
}

/**
 * How often the resampled gap between two systems exceeds its mean by as much as the gap that was observed.
 * Unlike sacreBLEU, this counts a tie, so that two equal systems get 1 and not 0.001.
 */
export function pairedPValue(first: Resampled, second: Resampled): number {
  const { score, samples } = difference(first, second);
  const observed = Math.abs(score);
  const gaps = samples.map(Math.abs);
  const mean = gaps.reduce((sum, gap) => sum + gap, 0) / RESAMPLES;
  return (1 + gaps.filter((gap) => gap - mean >= observed).length) / (1 + RESAMPLES);
}
