import { InputError } from '../core/errors.js';
import { lowerCasedText } from '../corpus/corpus.js';
import { readArpa } from '../formats/arpa/reader.js';
import { loadText, type TextRequest } from '../inputs/load-text.js';
import { inputName, type TextOptions } from '../io/text-input.js';
import { estimateLanguageModel, type LanguageModelOptions } from '../lm/kneser-ney.js';
import type { TextLanguageModel } from '../lm/language-model.js';
import type { Runtime } from '../runtime/runtime.js';
import { loadContainer, writeContainerFile } from '../store/container.js';
import { containerKind } from '../store/container-source.js';
import { LANGUAGE_MODEL_FORMAT } from '../store/formats.js';
import { CaseRules } from '../text/casing.js';
import { vocabularySize } from '../text/vocabulary.js';

export const DEFAULT_ORDER = 5;

/** The options of `twinbank lm train`. */
export interface LanguageModelRequest extends TextRequest, Partial<LanguageModelOptions> {
  readonly lowercase?: boolean;
}

/** Estimates a modified Kneser-Ney model from text files. */
export async function trainLanguageModel(request: LanguageModelRequest, runtime: Runtime): Promise<TextLanguageModel> {
  const { order = DEFAULT_ORDER, prune } = request;
  const cased = await loadText(request, runtime);
  const { vocabulary, sentences } = request.lowercase ? lowerCasedText(cased, new CaseRules(request.language)) : cased;
  if (sentences.values.length === 0) {
    throw new InputError('there is no text to train on.', { file: request.files.map(inputName).join(', ') });
  }
  const model = await estimateLanguageModel(sentences, vocabularySize(vocabulary), { order, prune }, runtime.executor);
  return { vocabulary, model };
}

/** Writes twinbank's binary form, which loads with no parsing. */
export function saveLanguageModel(path: string, model: TextLanguageModel): Promise<void> {
  return writeContainerFile(path, LANGUAGE_MODEL_FORMAT, model);
}

/** Reads an ARPA file or the binary form. */
export async function loadLanguageModel(path: string, options: TextOptions = {}): Promise<TextLanguageModel> {
  return (await containerKind(path)) ? loadContainer(path, LANGUAGE_MODEL_FORMAT) : readArpa(path, options);
}
