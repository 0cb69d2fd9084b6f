import type { FeatureType } from '../feature.js';
import { cacheModel } from './cache-model.js';
import { constituents, trainedConstituents } from './constituents.js';
import { contextNetwork, trainedContextNetwork } from './context-network.js';
import { distortion } from './distortion.js';
import { extraScores } from './extra-scores.js';
import { languageModel } from './language-model.js';
import { operationSequence, trainedOperationSequence, trainedTagOperations } from './operation-sequence.js';
import { penalties } from './penalties.js';
import { punctuation, trainedPunctuation } from './punctuation.js';
import { reordering } from './reordering.js';
import { tableScores } from './table-scores.js';
import { trainedClassModels, trainedTagModel } from './word-classes.js';
import { trainedWordPieces, wordPieces } from './word-pieces.js';

/** By the `type` of their data, which stored models hold: never rename one. */
const FEATURE_TYPES = {
  'table-scores': tableScores,
  penalties,
  distortion,
  reordering,
  'language-model': languageModel,
  'operation-sequence': operationSequence,
  constituents,
  'context-network': contextNetwork,
  punctuation,
  'extra-scores': extraScores,
  'cache-model': cacheModel,
  'word-pieces': wordPieces,
};

export type FeatureData = Parameters<(typeof FEATURE_TYPES)[keyof typeof FEATURE_TYPES]['create']>[0];

export function featureTypeOf(data: FeatureData): FeatureType<FeatureData> {
  return FEATURE_TYPES[data.type];
}

/** By the names that a recipe's `features` lists. */
export const TRAINED_FEATURES = {
  'class-models': trainedClassModels,
  'operation-sequence': trainedOperationSequence,
  'tag-model': trainedTagModel,
  'tag-operations': trainedTagOperations,
  punctuation: trainedPunctuation,
  constituents: trainedConstituents,
  'context-network': trainedContextNetwork,
  'word-pieces': trainedWordPieces,
};

export type FeatureName = keyof typeof TRAINED_FEATURES;
