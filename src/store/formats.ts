/** Every kind of file that twinbank keeps. docs/stored-formats.md describes them. */
import type { Sides } from '../corpus/corpus.js';
import type { TextLanguageModel } from '../lm/language-model.js';
import type { ParserData } from '../syntax/parser/model.js';
import type { MemoryData } from '../translate/memory.js';
import type { TranslationModel } from '../translate/model.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { WordAlignerData } from '../word-align/align-words.js';
import type { ContainerFormat } from './container.js';

/** The pairs that a model learnt from, as tokens in their original case, with their word links. */
export type TrainingPairs = Omit<ParallelTreebank, 'trees' | 'treeLinks'>;

/** A word aligner with the languages that it links. */
export interface SavedAligner extends WordAlignerData {
  readonly languages: Sides<string>;
}

export const MODEL_FORMAT: ContainerFormat<TranslationModel> = { kind: 'translation model', version: 1 };
export const MEMORY_FORMAT: ContainerFormat<MemoryData> = { kind: 'translation memory', version: 1 };
export const PAIRS_FORMAT: ContainerFormat<TrainingPairs> = { kind: 'training pairs', version: 1 };
export const TREEBANK_FORMAT: ContainerFormat<ParallelTreebank> = { kind: 'treebank', version: 1 };
export const ALIGNER_FORMAT: ContainerFormat<SavedAligner> = { kind: 'word aligner', version: 1 };
export const PARSER_FORMAT: ContainerFormat<ParserData> = { kind: 'parser model', version: 1 };
export const LANGUAGE_MODEL_FORMAT: ContainerFormat<TextLanguageModel> = { kind: 'language model', version: 1 };
