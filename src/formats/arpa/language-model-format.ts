import type { TextLanguageModel } from '../../lm/language-model.js';
import type { ContainerFormat } from '../../store/container.js';

/** The binary form. It and an ARPA file hold the same thing, so either may replace the other. */
export const LANGUAGE_MODEL_FORMAT: ContainerFormat<TextLanguageModel> = { kind: 'language model', version: 1 };
