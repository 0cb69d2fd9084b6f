import type { Weights } from '../decode/model.js';

/**
 * The mean of weights tuned on Europarl, between English and German and Spanish. A tiny corpus keeps them.
 * Each trained feature has its own in its file.
 */
export const BEST_WEIGHTS: Weights = {
  sourceGivenTarget: 0.19,
  lexicalSourceGivenTarget: 0.18,
  targetGivenSource: 0.16,
  lexicalTargetGivenSource: 0.16,
  seenOnce: -0.34,
  seenTwice: -0.4,
  agreement: 0.3,
  guessed: -0.1,
  treebankOnly: -0.07,
  treeShare: -0.09,
  linkConfidence: -0.0,
  wordPenalty: -0.85,
  phrasePenalty: 0.03,
  distortion: 0.06,
  lm: 0.15,
  previousMonotone: 0.49,
  previousSwap: 0.04,
  previousDiscontinuous: 0.05,
  nextMonotone: 0.26,
  nextSwap: -0.05,
  nextDiscontinuous: 0.08,
  copied: -0.54,
  copiedCapital: 0.64,
  copiedKnown: 0.32,
  respelt: 0.15,
  respeltKnown: 0.11,
  respellingMargin: 0.45,
  relative: 0.48,
  relativeDistance: -0.03,
};
