/** A stored model with what only translating needs. */
import { withCorpus } from '../memory/trained-memory.js';
import type { TranslationModel } from '../translate/model.js';
import { LearntFile } from './learnt-file.js';
import { isMosesConfig, type LoadModelOptions, loadModel, loadTrainingPairs } from './model-folder.js';

/** A larger corpus would take seconds to load and index at every start. */
const MOST_PAIRS_INDEXED_ON_LOADING = 100_000;

/** A format 1 memory has no index, but the treebank beside it has the sentences to make one from. */
export async function withNearMatches(model: TranslationModel, path: string): Promise<TranslationModel> {
  const { memory } = model;
  if (!memory || memory.index || memory.keys.length > MOST_PAIRS_INDEXED_ON_LOADING) return model;
  const pairs = await loadTrainingPairs(path);
  return pairs ? { ...model, memory: withCorpus(memory, pairs.corpus.source) } : model;
}

/** Loads a model folder with the pairs that it has learnt so far, or a moses.ini with its text tables. */
export async function loadLiveModel(path: string, options: LoadModelOptions = {}): Promise<TranslationModel> {
  const model = await withNearMatches(await loadModel(path, options), path);
  const learnt = isMosesConfig(path) ? [] : new LearntFile(path, model.languages).current().list();
  return learnt.length > 0 ? { ...model, learnt } : model;
}
