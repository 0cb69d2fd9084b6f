import type { FeatureType } from '../feature.js';
import { constituents } from './constituents.js';
import { contextNetwork } from './context-network.js';
import { distortion } from './distortion.js';
import { extraScores } from './extra-scores.js';
import { languageModel } from './language-model.js';
import { operationSequence } from './operation-sequence.js';
import { penalties } from './penalties.js';
import { punctuation } from './punctuation.js';
import { reordering } from './reordering.js';
import { tableScores } from './table-scores.js';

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
};

export type FeatureData = Parameters<(typeof FEATURE_TYPES)[keyof typeof FEATURE_TYPES]['create']>[0];

export function featureTypeOf(data: FeatureData): FeatureType<FeatureData> {
  return FEATURE_TYPES[data.type];
}
