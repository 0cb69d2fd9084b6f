/**
 * Format 2: every field that twinbank keeps in a file, with its shape. docs/stored-formats.md describes it.
 * A field may be added if it is optional. Any other change needs a new format, and a step in migrations.ts.
 */

import { sharedCopy } from '../core/arrays.js';
import type { EncodedText, Sides } from '../corpus/corpus.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import type { DecoderModel } from '../decode/model.js';
import type { TextLanguageModel } from '../lm/language-model.js';
import type { MemoryData } from '../memory/trained-memory.js';
import type { WeightsData } from '../neural/weights.js';
import type { PhraseTableData, ScoreColumn } from '../phrases/phrase-table.js';
import { linkTrie, type SourceTrie } from '../phrases/source-trie.js';
import type { ParserData } from '../syntax/parser/model.js';
import type { Trees } from '../syntax/trees.js';
import type { SegmenterData } from '../text/segmenter/segmenter.js';
import { indexWords, type VocabularyData } from '../text/vocabulary.js';
import type { TranslationModel } from '../translate/model.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { WordAlignerData } from '../word-align/align-words.js';
import type { ContainerFormat } from './container-reader.js';
import { type NgramColumns, ngramColumns, ngramRecords } from './ngram-columns.js';
import {
  byName,
  byType,
  type Fields,
  flag,
  float32,
  float64,
  int8,
  int32,
  list,
  number,
  numbers,
  oneOf,
  record,
  rising,
  rows,
  type Shape,
  storedAs,
  text,
  uint8,
  uint16,
  uint32,
} from './shapes.js';

/** The pairs that a model learnt from, as tokens in their original case, with their word links. */
export type TrainingPairs = Omit<ParallelTreebank, 'trees' | 'treeLinks' | 'correctedLinks'>;

/** A word aligner with the languages that it links. */
export interface SavedAligner extends WordAlignerData {
  readonly languages: Sides<string>;
}

const sides = <T>(side: Shape<T>): Shape<Sides<T>> => record({ source: side, target: side } as Fields<Sides<T>>);

const vocabulary = storedAs(
  record<Omit<VocabularyData, 'slots'>>({ units: uint16, offsets: rising }),
  ({ slots, ...words }: VocabularyData) => words,
  (words) => ({ ...words, slots: sharedCopy(indexWords(words.units, words.offsets)) }),
);

const matrix = record<WeightsData>({ scales: float32, values: int8 });

const slotColumns = { words: int32, probabilities: int32, states: int32 };
const ngrams = storedAs(
  record<NgramColumns>({
    order: number,
    vocabularySize: number,
    ngramCounts: list(number),
    unigrams: record(slotColumns),
    blocks: list(record({ ...slotColumns, shapes: int32, backoffs: int32, suffixes: int32 })),
  }),
  ngramColumns,
  ngramRecords,
);

const trie = storedAs(
  record<{ words: Int32Array; parents: Uint32Array }>({ words: int32, parents: rising }),
  ({ words, parents }: SourceTrie) => ({ words, parents: new Uint32Array(parents) }),
  ({ words, parents }) => linkTrie(words, new Int32Array(parents.buffer)),
);

const scoreColumns = list(numbers<ScoreColumn>(Float32Array, Int16Array));
const phraseTable = record<PhraseTableData>({
  vocabularies: sides(vocabulary),
  trie,
  pairOffsets: rising,
  targets: rows(int32),
  links: rows(uint16),
  scoreNames: list(text),
  scores: scoreColumns,
  reorderingModel: oneOf('word', 'hierarchical'),
  reordering: scoreColumns,
  scoreUnit: number,
  counts: float32,
  phraseCounts: sides(float32),
  origins: uint8,
});

const feature = byType<FeatureData>({
  'table-scores': {},
  penalties: {},
  distortion: {},
  punctuation: {},
  constituents: {},
  'cache-model': {},
  reordering: { fallback: list(number) },
  'extra-scores': { defaultWeights: byName(number) },
  'language-model': { name: text, model: ngrams, vocabulary, classes: uint16 },
  'word-pieces': {
    cutSide: oneOf('source', 'target'),
    pieces: sides(vocabulary),
    partners: rows(int32),
    costs: sides(uint8),
  },
  'operation-sequence': { operations: float64, model: ngrams, classes: sides(uint16) },
  'context-network': {
    sourceFeatures: vocabulary,
    encoder: list(matrix),
    targetFeatures: int32,
    targetEmbeddings: matrix,
  },
});

const decoder = record<DecoderModel>({
  table: phraseTable,
  features: list(feature),
  weights: byName(number),
  search: record({
    distortionLimit: number,
    tableLimit: number,
    maxPhraseLength: number,
    beamSize: number,
    expectedJumpCost: number,
  }),
});

const segmenter = record<SegmenterData>({
  scripts: list(text),
  words: vocabulary,
  features: vocabulary,
  weights: float32,
});

const parser = record<ParserData>({
  language: text,
  grammar: oneOf('dependency', 'constituency'),
  width: number,
  features: record({ names: vocabulary, words: vocabulary, classes: uint16 }),
  tags: list(text),
  labels: list(text),
  weights: byName(matrix),
  segmenter,
});

/** Without its memory, which is a file of its own. */
const model = record<Omit<TranslationModel, 'memory' | 'learnt'>>({
  languages: sides(text),
  letters: sides(text),
  segmenters: sides(segmenter),
  decoder,
  meaning: record({
    names: record({ words: vocabulary, traits: uint8 }),
    numbers: sides(list(record({ word: text, value: number, sure: flag }))),
    negation: sides(record({ markers: list(text), possible: list(text) })),
  }),
  habits: record({
    quotes: list(text),
    marks: byName(text),
    invertsMarks: flag,
    accessKeys: oneOf('inline', 'appended'),
  }),
  truecaser: record({
    words: vocabulary,
    settled: int8,
    forms: vocabulary,
    formIds: int32,
    weights: float32,
    capitalStarts: flag,
  }),
  compounds: record({ vocabulary, counts: uint32 }),
  sourceRespelling: list(record({ from: text, to: text })),
  syntax: record({ parser, preorder: record({ weights: float32 }) }),
  guesser: record({ alphabetical: int32, targetCounts: uint32, spelling: decoder, usesLookalikes: flag }),
  glossary: list(sides(text)),
  likeMoses: flag,
});

const memory = record<Omit<MemoryData, 'corpus'>>({
  vocabulary,
  keys: float64,
  translations: rows(uint8),
  tokenized: flag,
  sourceCodes: rows(uint8),
  sources: rows(uint8),
  index: record({ stems: vocabulary, postings: rows(uint32), sizes: uint16 }),
});

const pairFields: Fields<TrainingPairs> = {
  languages: sides(text),
  letters: sides(text),
  segmenters: sides(segmenter),
  corpus: sides(record<EncodedText>({ vocabulary, sentences: rows(int32) })),
  origins: record({ files: list(text), fileIndices: uint32, lines: rising, ids: rows(uint8), pluralForms: uint8 }),
  wordLinks: rows(uint32),
};

const trees = record<Trees>({
  labels: list(text),
  nodes: rows(uint16),
  arcs: record({ relations: list(text), rows: rows(uint16) }),
  annotation: record({
    strings: vocabulary,
    words: rows(int32),
    otherLines: rows(int32),
    tokenWords: rows(uint16),
    nodes: rows(int32),
  }),
});

/** Without its corrections, which are a log of their own. */
const treebank = record<Omit<ParallelTreebank, 'correctedLinks'>>({
  ...pairFields,
  trees: sides(trees),
  treeLinks: record({ links: rows(uint32), confidence: float32 }),
});

const aligner = record<SavedAligner>({
  languages: sides(text),
  method: oneOf('agreement', 'classical'),
  heuristic: text as Shape<SavedAligner['heuristic']>,
  words: sides(record({ vocabulary, frequencies: uint32 })),
  counts: record({
    pairs: record({ sources: int32, offsets: rising, targets: int32, counts: float32 }),
    nulls: sides(float32),
    jumps: sides(float32),
  }),
});

const format = <T>(kind: string, shape: Shape<T>): ContainerFormat<T> => ({ kind, version: 2, shape });

export const MODEL_FORMAT = format('translation model', model);
export const MEMORY_FORMAT = format<MemoryData>('translation memory', memory);
export const PAIRS_FORMAT = format('training pairs', record<TrainingPairs>(pairFields));
export const TREEBANK_FORMAT = format<ParallelTreebank>('treebank', treebank);
export const ALIGNER_FORMAT = format('word aligner', aligner);
export const PARSER_FORMAT = format('parser model', parser);
export const LANGUAGE_MODEL_FORMAT = format('language model', record<TextLanguageModel>({ vocabulary, model: ngrams }));
