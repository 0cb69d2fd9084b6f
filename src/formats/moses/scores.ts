import type { LanguageModelFeatureData } from '../../decode/features/language-model.js';
import { UNKNOWN_WORD_SCORE } from '../../decode/features/penalties.js';
import { REORDERING_NAMES } from '../../decode/features/reordering.js';
import { type DecoderModel, weightsOf } from '../../decode/model.js';
import type { PhraseTableData } from '../../phrases/phrase-table.js';
import type { MosesFeatureKind } from './config.js';

/** The scores of one Moses feature. */
export interface ScoreGroup {
  readonly kind: MosesFeatureKind;
  /** As Moses's training script names it. */
  readonly name: string;
  readonly scoreNames: readonly string[];
}

/** Every feature that Moses shares with this decoder, in the order of its n-best lists. */
export function mosesScoreGroups(table: PhraseTableData, languageModels: readonly string[]): ScoreGroup[] {
  return [
    { kind: 'LexicalReordering', name: 'LexicalReordering0', scoreNames: REORDERING_NAMES },
    { kind: 'Distortion', name: 'Distortion0', scoreNames: ['distortion'] },
    ...languageModels.map((name, index): ScoreGroup => ({ kind: 'KENLM', name: `LM${index}`, scoreNames: [name] })),
    { kind: 'WordPenalty', name: 'WordPenalty0', scoreNames: ['wordPenalty'] },
    { kind: 'PhrasePenalty', name: 'PhrasePenalty0', scoreNames: ['phrasePenalty'] },
    { kind: 'PhraseDictionaryMemory', name: 'TranslationModel0', scoreNames: table.scoreNames },
    { kind: 'UnknownWordPenalty', name: 'UnknownWordPenalty0', scoreNames: [UNKNOWN_WORD_SCORE] },
  ];
}

/** The groups of the scores that a model has. */
export function scoreGroupsOf(model: DecoderModel): ScoreGroup[] {
  const weights = weightsOf(model);
  const names = wordModelsOf(model).map(({ name }) => name);
  return mosesScoreGroups(model.table, names).filter(({ scoreNames }) => Object.hasOwn(weights, scoreNames[0]));
}

/** Moses has models of classes only with factors, so they are left out. */
export function wordModelsOf({ features }: DecoderModel): LanguageModelFeatureData[] {
  return features.filter((feature) => feature.type === 'language-model').filter(({ classes }) => !classes);
}
