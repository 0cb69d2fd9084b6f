import type { Weights } from '../decode/model.js';

/**
 * The mean of weights tuned on Europarl, between English and German and Spanish. A tiny corpus keeps them.
 * Each trained feature has its own in its file.
 */
export const BEST_WEIGHTS: Weights = {
  sourceGivenTarget: 0.15,
  lexicalSourceGivenTarget: 0.09,
  targetGivenSource: 0.2,
  lexicalTargetGivenSource: 0.12,
  seenOnce: -0.56,
  seenTwice: -0.39,
  agreement: 0.31,
  guessed: -0.1,
  treebankOnly: -0.08,
  treeShare: -0.11,
  linkConfidence: -0.04,
  sourceStems4: 0.14,
  targetStems4: 0.11,
  sourceStems6: 0.08,
  targetStems6: 0.11,
  wordPenalty: -1,
  phrasePenalty: 0.07,
  distortion: 0.07,
  lm: 0.21,
  previousMonotone: 0.46,
  previousSwap: 0.07,
  previousDiscontinuous: 0.03,
  nextMonotone: 0.09,
  nextSwap: -0.01,
  nextDiscontinuous: 0.1,
  copied: -0.83,
  copiedCapital: 0.48,
  copiedKnown: 0.32,
  respelt: 0.48,
  respeltKnown: 0.27,
  respellingMargin: 0.52,
  relative: 0.47,
  relativeDistance: -0.07,
};
