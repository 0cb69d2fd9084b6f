/** What the aligner knows of a word before it has seen any link. */
import { sharedArray, sharedCopy } from '../core/arrays.js';
import { type Rows, RowsBuilder } from '../core/rows.js';
import { commonestFirst } from '../corpus/word-classes.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import { CONTEXT_COUNT, FIRST_LENGTH_CONTEXT, FIRST_WORD_CONTEXT } from './layout.js';

/** A stem is a word's first letters, without accents. */
const STEM_LENGTH = 4;

/** The lower-cased words of one side. */
export interface AlignerWords {
  readonly vocabulary: VocabularyData;
  /** Occurrences in training. Words that were added later, for new text, lie past its end. */
  readonly frequencies: Uint32Array;
}

/** Arrays are indexed by word id. */
export interface WordTraits {
  readonly stems: Int32Array;
  readonly stemVocabulary: Vocabulary;
  /** The word ids, by stem and then by id. */
  readonly byStem: Int32Array;
  /** What jumps are conditioned on. */
  readonly contexts: Int32Array;
  /** P(word) */
  readonly unigrams: Float32Array;
  /** P(word | stem) */
  readonly stemShares: Float32Array;
  /** Code units, without accents. */
  readonly spellings: Rows<Uint16Array>;
}

/** A word of nothing but accents stays as it is. */
const withoutAccents = (word: string): string =>
  /[^ -~]/.test(word) ? word.normalize('NFD').replace(/[\u0300-\u036f]/g, '') || word : word;

export function describeWords({ vocabulary, frequencies }: AlignerWords): WordTraits {
  const words = new Vocabulary(vocabulary).words();
  const stemVocabulary = new VocabularyBuilder();
  const stems = sharedArray(Int32Array, words.length);
  const contexts = sharedArray(Int32Array, words.length);
  const spellings = new RowsBuilder(Uint16Array);
  for (let id = 0; id < words.length; id++) {
    const plain = withoutAccents(words[id]);
    for (let at = 0; at < plain.length; at++) spellings.push(plain.charCodeAt(at));
    spellings.endRow();
    stems[id] = stemVocabulary.add(plain, 0, Math.min(plain.length, STEM_LENGTH));
    contexts[id] = Math.min(FIRST_WORD_CONTEXT - 1, FIRST_LENGTH_CONTEXT + (plain.length >> 1));
  }
  const commonest = commonestFirst(frequencies).subarray(0, CONTEXT_COUNT - FIRST_WORD_CONTEXT);
  for (const [rank, id] of commonest.entries()) contexts[id] = FIRST_WORD_CONTEXT + rank;

  const stemFrequencies = new Float64Array(stemVocabulary.size);
  for (let id = 0; id < frequencies.length; id++) stemFrequencies[stems[id]] += frequencies[id];
  const tokens = stemFrequencies.reduce((sum, frequency) => sum + frequency, 1);
  // A new word counts as seen once.
  const counts = new Float32Array(words.length).fill(1);
  counts.set(frequencies);
  return {
    stems,
    stemVocabulary,
    byStem: sharedCopy(Int32Array.from(words.keys()).sort((a, b) => stems[a] - stems[b] || a - b)),
    contexts,
    unigrams: counts.map((count) => count / tokens),
    stemShares: counts.map((count, id) => count / Math.max(1, stemFrequencies[stems[id]])),
    spellings: spellings.build(),
  };
}
