/** From annotated text to a translation model. */

import type { FeatureData } from '../decode/features/feature-types.js';
import { BASIC_FEATURES, type DecoderModel } from '../decode/model.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { buildPhraseTable } from '../phrases/build-table.js';
import type { LinkedTrees, PairKind } from '../phrases/options.js';
import { trainTruecaser } from '../text/train-truecaser.js';
import { vocabularySize } from '../text/vocabulary.js';
import type { TranslationModel } from '../translate/model.js';
import type { LoadedCorpus } from './load-corpus.js';
import type { Recipe } from './recipes.js';
import type { Job } from './stages.js';
import { type Alignment, lowerCased } from './training-data.js';

export interface SystemInputs extends Pick<LoadedCorpus, 'corpus' | 'languages'> {
  readonly alignment: Alignment;
  readonly treebank?: LinkedTrees;
  /** Default: all that the inputs allow. */
  readonly kinds?: readonly PairKind[];
  /** Sentences to tune the weights on. They never join the tables. */
  readonly dev?: LoadedCorpus['corpus'];
}

export interface TrainedSystem {
  readonly model: TranslationModel;
}

export async function trainSystem(inputs: SystemInputs, recipe: Recipe, job: Job): Promise<TrainedSystem> {
  const { languages, alignment, kinds } = inputs;
  const { executor } = job;
  const corpus = lowerCased(inputs.corpus);
  const treebank = inputs.treebank && { trees: inputs.treebank.trees, treeLinks: inputs.treebank.treeLinks };
  const truecaser = await job.stage('capitals', { cased: inputs.corpus, links: alignment.links }, ({ cased, links }) =>
    trainTruecaser(cased.target, { text: cased.source, links }),
  );
  const ngrams = await job.stage(
    'language model',
    { text: corpus.target, order: recipe.languageModelOrder },
    ({ text, order }) => estimateLanguageModel(text.sentences, vocabularySize(text.vocabulary), { order }, executor),
  );
  const table = await job.stage(
    'phrase table',
    { corpus, wordLinks: [alignment.links], treebank, options: { ...recipe.phrases, kinds } },
    (stage) => buildPhraseTable(stage, stage.options, executor),
  );
  const features: FeatureData[] = [...BASIC_FEATURES, { type: 'language-model', name: 'lm', model: ngrams }];
  if (recipe.phrases.reordering) features.push({ type: 'reordering' });
  const decoder: DecoderModel = { table, features, weights: {} };
  return { model: { languages, decoder, truecaser } };
}
