import type { Side } from '../corpus/corpus.js';
import type { Weights } from '../decode/model.js';

/**
 * Tuned on text from another domain than the corpus's, between Spanish and four languages of the Americas. The first of
 * each pair is for translating into the language with more rare words, and the second for translating from it.
 */
const WEIGHTS: Readonly<Record<string, readonly [number, number]>> = {
  sourceGivenTarget: [0.08, 0.03],
  lexicalSourceGivenTarget: [0.01, -0.14],
  targetGivenSource: [0.28, 0.26],
  lexicalTargetGivenSource: [0.12, 0.13],
  seenOnce: [-0.3, -0.06],
  seenTwice: [-0.5, -0.05],
  agreement: [0.72, 0.26],
  guessed: [0.12, -0.08],
  treebankOnly: [0.03, 0.02],
  treeShare: [0.04, 0.05],
  linkConfidence: [0.14, 0.05],
  wordPenalty: [-0.43, -1.17],
  phrasePenalty: [0.31, -0.26],
  distortion: [0.08, 0.08],
  lm: [0.21, 0.15],
  previousMonotone: [0, 0.34],
  previousSwap: [0.04, 0.14],
  previousDiscontinuous: [0.09, 0.01],
  nextMonotone: [0.24, 0.27],
  nextSwap: [-0.06, 0.05],
  nextDiscontinuous: [0.08, 0.05],
  classes50: [0.02, 0.03],
  classes250: [0.02, 0.07],
  tags: [0.03, 0.05],
  tagOperations: [0.03, 0.05],
  operationSequence: [0.12, 0.08],
  letterPenalty: [0.4, 0.23],
  pieceMatches: [1.68, 0.79],
  letterRuns: [0.3, 0.46],
  stems: [0.03, 0.15],
  copied: [-0.48, -0.42],
  copiedCapital: [1.05, 0.21],
  copiedKnown: [0.17, 1.74],
  respelt: [-0.66, 0.46],
  respeltKnown: [-0.5, 0.22],
  respellingMargin: [0.45, 0.49],
  relative: [0.78, 0.78],
  relativeDistance: [-0.1, -0.1],
  lookalike: [0.32, 0.32],
  likeness: [1.7, 1.7],
  lookalikeCoverage: [0.37, 0.37],
  punctuationJumped: [-0.39, -0.62],
  punctuationEarly: [-0.17, -0.35],
  contextWords: [0.28, 0.12],
  contextFertility: [0.1, 0.34],
  contextArrival: [0.05, 0.02],
  contextDeparture: [0.02, 0.16],
  constituentMatch: [-0.38, -0.38],
  constituentCrossing: [-0.16, -0.16],
  constituentInterruption: [-0.47, -0.47],
};

export function rareWordWeights(rarerSide: Side): Weights {
  const column = rarerSide === 'target' ? 0 : 1;
  return Object.fromEntries(Object.entries(WEIGHTS).map(([name, pair]) => [name, pair[column]]));
}
