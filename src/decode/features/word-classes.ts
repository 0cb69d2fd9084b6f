/** An n-gram model of the target words' classes (Wuebker et al. 2013), for each clustering. */
import { sharedArray } from '../../core/arrays.js';
import { estimateLanguageModel } from '../../lm/kneser-ney.js';
import type { TrainedFeature } from '../trained-feature.js';
import type { LanguageModelFeatureData } from './language-model.js';

const ORDER = 7;

export const trainedClassModels: TrainedFeature<LanguageModelFeatureData> = {
  startingWeights: { classes50: 0.12, classes250: 0.26 },
  async train({ corpus, classes: clusterings, prune }, executor) {
    const { offsets, values: words } = corpus.target.sentences;
    const features: LanguageModelFeatureData[] = [];
    for (const { count, ofWords: classes } of clusterings) {
      const values = sharedArray(Int32Array, words.length);
      for (let at = 0; at < values.length; at++) values[at] = classes[words[at]];
      const used = 1 + classes.reduce((highest, id) => Math.max(highest, id), 0);
      const model = await estimateLanguageModel({ offsets, values }, used, { order: ORDER, prune }, executor);
      features.push({ type: 'language-model', name: `classes${count}`, model, classes });
    }
    return features;
  },
};
