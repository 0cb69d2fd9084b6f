/** The scores that examples bring into the search, with weights from bench/learning-weights.js. */
import type { DecoderModel } from '../decode/model.js';

export const EXAMPLE_WEIGHTS = {
  /** 1 for each phrase from an example. */
  examplePhrase: -0.03,
  /** Its source words, if it was learnt. */
  learntWords: 1.6,
  /** Those again, if no newer example translates them otherwise. */
  newestWords: 0.58,
  /** Those, times 1 / (1 + age / 20) of its newest example. */
  recentWords: 0.92,
  /** Its source words, times the overlap of the sentence with its nearest learnt example. */
  learntOverlap: 1.56,
  /** The same for a near match from the training corpus. */
  trainedOverlap: -0.14,
  /** The log of its share among the examples that have its source words. */
  exampleShare: 0.78,
  /** The log of the number of examples that give it. */
  exampleCount: 0.3,
  sameNeighbours: 0.2,
  /** It is the whole of an example. */
  wholeExample: 0.87,
  /** Its example has the source word in another form. */
  inflectedSource: -1.18,
  /** The mean probability of its links, less 1. */
  linkDoubt: 0.73,
  looseWords: 0.19,
  unlinkedSourceWords: -0.95,
  /** The table lacks it, so it has none of the table's scores. */
  newPhrase: -1.69,
  newPhraseSourceWords: -0.44,
  newPhraseTargetWords: -0.06,
  /** Its source words that the table cannot translate. */
  newSourceWords: 1.42,
  /** Its target words that the language models lack. */
  newTargetWords: 1.43,
};

/** Of a repaired near match. The counts are those that `Repair` describes. */
export const REPAIR_WEIGHTS = {
  repair: -1.57,
  repairSharedWords: 0.19,
  /** The shared words, times the overlap of the example with the sentence. */
  repairOverlap: 0.68,
  repairTargetWords: 0.08,
  /** The model score of the words that were put in. */
  repairFillingScore: 0.78,
  repairDifferences: -0.55,
  repairUnlinkedWords: -0.63,
  repairInsertions: -0.45,
  repairKeptForms: -0.25,
};

/** Set by hand: high enough that a sure correction outweighs all that the trained model knows of the word. */
const CORRECTION_WEIGHTS = { correctedWords: 12 };

export type ExampleScores = Record<keyof typeof EXAMPLE_WEIGHTS, number>;
export type RepairScores = Record<keyof typeof REPAIR_WEIGHTS, number>;

export function withExampleFeatures(model: DecoderModel): DecoderModel {
  const added = [
    { type: 'extra-scores', defaultWeights: { ...EXAMPLE_WEIGHTS, ...REPAIR_WEIGHTS, ...CORRECTION_WEIGHTS } },
    { type: 'cache-model' },
  ] as const;
  return { ...model, features: [...model.features, ...added] };
}
