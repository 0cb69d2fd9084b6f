import { UsageError } from '../core/errors.js';
import type { PhraseTableData } from '../phrases/phrase-table.js';
import { MAX_DISTORTION_LIMIT } from './coverage.js';
import { type FeatureData, featureTypeOf } from './features/feature-types.js';
import { UNKNOWN_WORD_SCORE } from './features/penalties.js';

export interface SearchSettings {
  /** The longest jump between two phrases, in source words; 0 keeps the source order. */
  readonly distortionLimit: number;
  /** Options kept for each source phrase; 0 keeps all. */
  readonly tableLimit: number;
  /** Words in the longest source phrase that is looked up. */
  readonly maxPhraseLength: number;
  /** Hypotheses kept in each stack. Time grows in proportion. */
  readonly beamSize: number;
  /**
   * How much worse the features are expected to rate a phrase after a jump, as a percentage of the sum of the weights.
   * It steers the search, and is no part of any score.
   */
  readonly expectedJumpCost: number;
}

export const DEFAULT_SEARCH: SearchSettings = {
  distortionLimit: 6,
  tableLimit: 20,
  maxPhraseLength: 20,
  beamSize: 50,
  expectedJumpCost: 0,
};

export const MAX_BEAM_SIZE = 100_000;

/** By score name. */
export type Weights = Readonly<Record<string, number>>;

/** All that a decoder needs, as plain data. The table holds the two vocabularies. */
export interface DecoderModel {
  readonly table: PhraseTableData;
  readonly features: readonly FeatureData[];
  /** A score that is not named here has its feature's default weight. */
  readonly weights: Weights;
  readonly search?: Partial<SearchSettings>;
}

/** The features of every model. */
export const BASIC_FEATURES: readonly FeatureData[] = [
  { type: 'table-scores' },
  { type: 'penalties' },
  { type: 'distortion' },
];

/** The weight of every score. The order of the keys is the order of a translation's `values`. */
export function weightsOf(model: DecoderModel): Weights {
  const weights: Record<string, number> = {};
  for (const data of model.features) {
    for (const [name, weight] of Object.entries(featureTypeOf(data).defaultWeights(data, model))) {
      if (Object.hasOwn(weights, name)) throw new UsageError(`Two features have a score named "${name}".`);
      weights[name] = model.weights[name] ?? weight;
      if (!Number.isFinite(weights[name])) throw new UsageError(`The weight of "${name}" is not a finite number.`);
    }
  }
  return weights;
}

/** The sum of the sizes of the weights that tuning may change. */
export function weightScale(weights: Weights): number {
  return Object.entries(weights).reduce((sum, [name, w]) => (name === UNKNOWN_WORD_SCORE ? sum : sum + Math.abs(w)), 0);
}

export function searchSettingsOf({ search = {} }: DecoderModel): SearchSettings {
  const setting = (name: keyof SearchSettings, lowest: number, highest = 2 ** 31 - 1): number => {
    const value = search[name] ?? DEFAULT_SEARCH[name];
    if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
    throw new UsageError(`${name} is ${value}, but must be a whole number from ${lowest} to ${highest}.`);
  };
  return {
    distortionLimit: setting('distortionLimit', 0, MAX_DISTORTION_LIMIT),
    tableLimit: setting('tableLimit', 0),
    maxPhraseLength: setting('maxPhraseLength', 1),
    beamSize: setting('beamSize', 1, MAX_BEAM_SIZE),
    expectedJumpCost: setting('expectedJumpCost', 0, 100),
  };
}
