/** N-gram models of the target words' classes (Wuebker et al. 2013): of each clustering, and of tags with endings. */
import type { Executor } from '../../core/executor.js';
import { classSentences } from '../../corpus/word-classes.js';
import { estimateLanguageModel } from '../../lm/kneser-ney.js';
import { tagClasses } from '../../syntax/tag-classes.js';
import type { FeatureInputs, TrainedFeature } from '../trained-feature.js';
import type { LanguageModelFeatureData } from './language-model.js';

const CLUSTER_ORDER = 7;
const TAG_ORDER = 5;
const TAG_CLASSES = { ownClasses: 100, endingLetters: 2 };

async function classModel(
  { name, classes, order }: { name: string; classes: Uint16Array; order: number },
  { corpus, prune }: FeatureInputs,
  executor: Executor,
): Promise<LanguageModelFeatureData> {
  const used = 1 + classes.reduce((highest, id) => Math.max(highest, id), 0);
  const model = await estimateLanguageModel(classSentences(corpus.target, classes), used, { order, prune }, executor);
  return { type: 'language-model', name, model, classes };
}

export const trainedClassModels: TrainedFeature<LanguageModelFeatureData> = {
  startingWeights: { classes50: 0.1, classes250: 0.17 },
  async train(inputs, executor) {
    const features: LanguageModelFeatureData[] = [];
    for (const { count, ofWords: classes } of inputs.classes) {
      features.push(await classModel({ name: `classes${count}`, classes, order: CLUSTER_ORDER }, inputs, executor));
    }
    return features;
  },
};

export const trainedTagModel: TrainedFeature<LanguageModelFeatureData> = {
  startingWeights: { tags: 0.11 },
  async train(inputs, executor) {
    const classes = tagClasses(inputs.corpus.target, inputs.tags.target, TAG_CLASSES);
    return [await classModel({ name: 'tags', classes, order: TAG_ORDER }, inputs, executor)];
  },
};
