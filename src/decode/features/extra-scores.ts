import type { FeatureType } from '../feature.js';

/** Declares scores that only extra options carry, such as an indicator for a guessed word. */
export interface ExtraScoresData {
  readonly type: 'extra-scores';
  readonly defaultWeights: Readonly<Record<string, number>>;
}

export const extraScores: FeatureType<ExtraScoresData> = {
  defaultWeights: (data) => data.defaultWeights,
  create: () => ({}),
};
