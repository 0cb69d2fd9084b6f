import type { Executor } from '../core/executor.js';
import type { TranslationModel } from '../translate/model.js';
import { loadPart, loadPartIfAny, openFolder } from './folder.js';
import type { FolderJob } from './folder-writer.js';
import { MEMORY_FORMAT, MODEL_FORMAT, PAIRS_FORMAT, TREEBANK_FORMAT, type TrainingPairs } from './formats.js';

/** The code for a language that is not known. */
const UNDETERMINED = 'und';

export interface LoadModelOptions {
  /** The rest apply to a moses.ini only, which names no languages. */
  readonly from?: string;
  readonly to?: string;
  readonly tokenized?: boolean;
  readonly executor?: Executor;
}

export function isMosesConfig(path: string): boolean {
  return /\.ini(\.\d+)?$/i.test(path);
}

/** The memory is a part of its own, so that a model can be handed on without the corpus's sentences. */
export function storeModel(store: FolderJob['store'], { memory, ...model }: TranslationModel): void {
  store(MODEL_FORMAT, model);
  if (memory) store(MEMORY_FORMAT, memory);
}

async function loadModelFolder(path: string): Promise<TranslationModel> {
  const folder = await openFolder(path);
  const [model, memory] = await Promise.all([loadPart(folder, MODEL_FORMAT), loadPartIfAny(folder, MEMORY_FORMAT)]);
  return memory ? { ...model, memory } : model;
}

/** Loads a model folder, or a moses.ini with its text tables. */
export async function loadModel(path: string, options: LoadModelOptions = {}): Promise<TranslationModel> {
  if (!isMosesConfig(path)) return loadModelFolder(path);
  const { readMosesModel } = await import('../formats/moses/model.js');
  const { from = UNDETERMINED, to = UNDETERMINED } = options;
  return { languages: { source: from, target: to }, decoder: await readMosesModel(path, options), likeMoses: true };
}

/** A folder with a treebank keeps its pairs there alone. Undefined for a format 1 model that has no treebank. */
export async function loadTrainingPairs(path: string): Promise<TrainingPairs | undefined> {
  const folder = await openFolder(path);
  return (await loadPartIfAny(folder, PAIRS_FORMAT)) ?? loadPartIfAny(folder, TREEBANK_FORMAT);
}
