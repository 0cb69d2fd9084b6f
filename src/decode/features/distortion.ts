import { bitCount } from '../coverage.js';
import type { FeatureType } from '../feature.js';

/** Minus the source words jumped over between phrases, forwards or back. The end of the sentence is no jump. */
export interface DistortionData {
  readonly type: 'distortion';
}

export const distortion: FeatureType<DistortionData> = {
  defaultWeights: () => ({ distortion: 0.3 }),
  create: (_, index) => ({
    scoreJump(_state, { start, end, previousEnd, nextGap, nextWindow }, scores) {
      scores.add(index, -Math.abs(start - previousEnd));
      // The way back to the gap, and on over the covered words, is still to be paid (Moore and Quirk 2007).
      if (nextWindow !== 0 || end !== nextGap) scores.expect(index, -Math.abs(end - nextGap) - bitCount(nextWindow));
    },
  }),
};
