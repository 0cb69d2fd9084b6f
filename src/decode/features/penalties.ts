import type { FeatureType } from '../feature.js';

/** Minus the number of target words, plus the number of phrases, and a score that only copied words have. */
export interface PenaltiesData {
  readonly type: 'penalties';
}

/** Its weight is never tuned. */
export const UNKNOWN_WORD_SCORE = 'unknownWord';
export const COPIED_WORD_VALUE = -100;

export const penalties: FeatureType<PenaltiesData> = {
  defaultWeights: () => ({ wordPenalty: -1, phrasePenalty: 0.2, [UNKNOWN_WORD_SCORE]: 1 }),
  create: (_, first) => ({
    scorePhrase({ target }, scores) {
      scores.add(first, -target.length);
      scores.add(first + 1, 1);
    },
  }),
};
