import { sharedArray } from '../../core/arrays.js';
import type { Executor } from '../../core/executor.js';
import type { Rows } from '../../core/rows.js';
import { estimateLanguageModel, type LanguageModelOptions } from '../../lm/kneser-ney.js';
import type { LanguageModelFeatureData } from './language-model.js';

/** An n-gram model of word classes (Wuebker et al. 2013). `classes` has one for each word id of the sentences. */
export async function trainClassModel(
  name: string,
  sentences: Rows<Int32Array>,
  classes: Uint16Array,
  options: LanguageModelOptions,
  executor: Executor,
): Promise<LanguageModelFeatureData> {
  const values = sharedArray(Int32Array, sentences.values.length);
  for (let at = 0; at < values.length; at++) values[at] = classes[sentences.values[at]];
  const classCount = 1 + classes.reduce((highest, id) => Math.max(highest, id), 0);
  const model = await estimateLanguageModel({ offsets: sentences.offsets, values }, classCount, options, executor);
  return { type: 'language-model', name, model, classes };
}
