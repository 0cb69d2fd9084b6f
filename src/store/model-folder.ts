import type { Executor } from '../core/executor.js';
import type { TranslationModel } from '../translate/model.js';
import type { ContainerFormat } from './container.js';
import { loadPart, openFolder } from './folder.js';

export const MODEL_FORMAT: ContainerFormat<TranslationModel> = { kind: 'translation model', version: 1 };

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

/** Loads a model folder, or a moses.ini with its text tables. */
export async function loadModel(path: string, options: LoadModelOptions = {}): Promise<TranslationModel> {
  if (!isMosesConfig(path)) return loadPart(await openFolder(path), MODEL_FORMAT);
  const { readMosesModel } = await import('../formats/moses/model.js');
  const { from = UNDETERMINED, to = UNDETERMINED } = options;
  return { languages: { source: from, target: to }, decoder: await readMosesModel(path, options), likeMoses: true };
}
