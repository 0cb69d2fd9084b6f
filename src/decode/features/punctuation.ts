import { isPunctuation } from '../../syntax/tags.js';
import type { FeatureType } from '../feature.js';
import type { TrainedFeature } from '../trained-feature.js';

/** Reordering across punctuation: marks that a jump passes, and marks that are translated before an earlier word. */
export interface PunctuationData {
  readonly type: 'punctuation';
}

export const punctuation: FeatureType<PunctuationData> = {
  defaultWeights: () => ({ punctuationJumped: -0.2, punctuationEarly: -0.5 }),
  create(_, first) {
    let marksBefore = new Int32Array(1);
    return {
      startSentence({ tokens }) {
        marksBefore = new Int32Array(tokens.length + 1);
        for (const [at, token] of tokens.entries())
          marksBefore[at + 1] = marksBefore[at] + Number(isPunctuation(token));
        return 0;
      },
      scoreJump(_state, { start, end, previousEnd, gap }, scores) {
        if (start !== previousEnd) scores.add(first, Math.abs(marksBefore[start] - marksBefore[previousEnd]));
        if (start > gap) scores.add(first + 1, marksBefore[end] - marksBefore[start]);
      },
    };
  },
};

export const trainedPunctuation: TrainedFeature<PunctuationData> = {
  startingWeights: { punctuationJumped: -0.22, punctuationEarly: -0.12 },
  isShared: true,
  train: () => [{ type: 'punctuation' }],
};
