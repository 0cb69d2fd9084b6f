/** What the aligner knows of a word before it has seen any link. */
import { sharedArray, sharedCopy } from '../core/arrays.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import { X } from './settings.js';

/** Jumps are conditioned on this many of the commonest words, each alone, and on the rest by length. */
const OWN_CONTEXTS = 230;
const LENGTH_CONTEXTS = 16;
export const SENTENCE_START = OWN_CONTEXTS + LENGTH_CONTEXTS;
export const CONTEXT_COUNT = SENTENCE_START + 1;

/** The case-folded words of one side. */
export interface AlignerWords {
  readonly vocabulary: VocabularyData;
  /** Occurrences in training. Words that were added later, for new text, lie past its end. */
  readonly frequencies: Uint32Array;
}

/** Arrays are indexed by word id. */
export interface WordTraits {
  readonly stems: Int32Array;
  readonly stemCount: number;
  /** The word ids, with those of one stem together. */
  readonly byStem: Int32Array;
  /** What jumps are conditioned on. */
  readonly contexts: Uint8Array;
  /** P(word) */
  readonly unigrams: Float32Array;
  /** P(word | stem) */
  readonly stemShares: Float32Array;
  /** Without accents. */
  readonly spellings: { offsets: Uint32Array; values: Uint16Array };
}

export function foldCase(word: string): string {
  return word.toLowerCase();
}

const withoutAccents = (word: string): string =>
  /[^ -~]/.test(word) ? word.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : word;

import { RowsBuilder } from '../core/rows.js';
export function describeWords({ vocabulary, frequencies }: AlignerWords): WordTraits {
  const words = new Vocabulary(vocabulary).words();
  const frequencyOf = (id: number): number => (id < frequencies.length ? frequencies[id] : 0);
  const stemVocabulary = new VocabularyBuilder();
  const stems = sharedArray(Int32Array, words.length);
  const contexts = sharedArray(Uint8Array, words.length);
  const stemFrequencies = new Float64Array(words.length);
  const spellings = new RowsBuilder(Uint16Array);
  let tokens = 0;
  for (const [id, word] of words.entries()) {
    const plain = withoutAccents(word);
    for (let at = 0; at < plain.length; at++) spellings.push(plain.charCodeAt(at));
    spellings.endRow();
    stems[id] = stemVocabulary.add(plain, 0, Math.min(plain.length, X.stem ?? 4));
    contexts[id] = OWN_CONTEXTS + Math.min(LENGTH_CONTEXTS - 1, plain.length >> 1) * (X.lenctx ?? 1);
    stemFrequencies[stems[id]] += frequencyOf(id) ** (X.shareExp ?? 1);
    tokens += frequencyOf(id);
  }
  const commonest = Int32Array.from(frequencies.keys()).sort((a, b) => frequencies[b] - frequencies[a] || a - b);
  for (const [rank, id] of commonest.subarray(0, X.own ?? 100).entries()) contexts[id] = rank;
  const unigrams = sharedArray(Float32Array, words.length);
  const stemShares = sharedArray(Float32Array, words.length);
  for (let id = 0; id < words.length; id++) {
    const frequency = Math.max(1, frequencyOf(id));
    unigrams[id] = frequency / Math.max(1, tokens);
    stemShares[id] = frequency ** (X.shareExp ?? 1) / Math.max(1, stemFrequencies[stems[id]]);
  }
  const byStem = sharedCopy(Int32Array.from(words.keys()).sort((a, b) => stems[a] - stems[b] || a - b));
  return {
    stems,
    stemCount: stemVocabulary.size,
    byStem,
    contexts,
    unigrams,
    stemShares,
    spellings: spellings.build(),
  };
}
