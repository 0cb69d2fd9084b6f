/** The form of results.json. */
import type { Sides } from '../corpus/corpus.js';
import type { Interval } from '../metrics/bootstrap.js';
import type { DefaultMetric } from '../metrics/metrics.js';
import type { PairKind } from '../phrases/options.js';
import type { KindStatistics } from '../phrases/statistics.js';
import type { Comparison, ConfigurationName } from './configurations.js';

export const RESULTS_FORMAT = 1;

/** NIST is as it is; the other scores are percentages. Intervals hold 95% of the bootstrap samples. */
export interface SystemResults extends Record<DefaultMetric, number> {
  readonly intervals: Record<DefaultMetric, Interval>;
  /** Of the difference from WC,PC, on the same samples. */
  readonly gainIntervals: Record<DefaultMetric, Interval>;
}

export interface ComparisonResults extends Comparison {
  /** `system` less `against`. */
  readonly differences: Record<DefaultMetric, number>;
  readonly pValues: Record<DefaultMetric, number>;
}

export interface DirectionResults {
  /** `de-en`: the folder that holds this direction's texts. */
  readonly name: string;
  readonly languages: Sides<string>;
  readonly signatures: Record<DefaultMetric, string>;
  readonly systems: Record<ConfigurationName, SystemResults>;
  readonly comparisons: readonly ComparisonResults[];
}

export interface KindResults extends KindStatistics {
  /** Words on a side, over `commonestOnlyHere`. */
  readonly meanLength: number;
  /** From 0 to 1: function words and punctuation among the words of `commonestOnlyHere`. */
  readonly functionWordShare: number;
}

/** The figures of an experiment, as in results.json. */
export interface ExperimentResults {
  readonly format: number;
  /** Of twinbank. */
  readonly version: string;
  readonly recipe: string;
  readonly seed: number;
  readonly languages: Sides<string>;
  readonly trainingPairs: number;
  readonly testPairs: number;
  /** Whether the test pairs were split off the corpus. */
  readonly testSplitOff: boolean;
  /** By side: the ids or places of the test sentences that occur in training too. */
  readonly seenInTraining: Sides<readonly string[]>;
  readonly directions: readonly DirectionResults[];
  /** Both directions use the same pairs. */
  readonly pairs: Record<PairKind, KindResults>;
}
