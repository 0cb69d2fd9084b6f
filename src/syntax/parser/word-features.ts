/** What the network sees of a word: the word, its class, its shape, and its first and last letters. */
import { Vocabulary, type VocabularyData } from '../../text/vocabulary.js';

export interface WordFeaturesData {
  /** A feature's id is its row in the embedding table. */
  readonly names: VocabularyData;
  /** Normal forms that have a class, and those classes. */
  readonly words: VocabularyData;
  readonly classes: Uint16Array;
}

export const FEATURES_PER_WORD = 10;
/** The first feature is the word itself. */
export const WORD_FEATURE = 0;
export const NO_CLASS = -1;

const LONGEST_SHAPE = 6;
const CACHED_WORDS = 200_000;

/** Lower case, with one digit and one style of quotation mark and dash. */
export function normalForm(word: string): string {
  return word
    .toLowerCase()
    .replace(/\d/g, '0')
    .replace(/``|''|[“”„«»]/g, '"')
    .replace(/[`´‘’‚]/g, "'")
    .replace(/^(?:--+|[–—])$/, '-');
}

/** `McCoy-2` gives `AaAa-0`. */
function shapeOf(word: string): string {
  return word
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'a')
    .replace(/\p{Lu}{2,}/gu, 'AA')
    .replace(/\p{Lu}/gu, 'A')
    .replace(/\p{N}+/gu, '0')
    .replace(/[^aA0.'-]+/g, '?')
    .slice(0, LONGEST_SHAPE);
}

/** `form` is the word's normal form. A name's first letter says which feature it is. */
export function featureNames(word: string, form: string, wordClass: number): string[] {
  return [
    `w${form}`,
    `c${wordClass}`,
    `s${shapeOf(word)}`,
    `p${form.slice(0, 2)}`,
    `q${form.slice(0, 4)}`,
    `1${form.slice(-1)}`,
    `2${form.slice(-2)}`,
    `3${form.slice(-3)}`,
    `4${form.slice(-4)}`,
    `5${form.slice(-5)}`,
  ];
}

export class WordFeatures {
  private readonly names: Vocabulary;
  private readonly words: Vocabulary;
  private readonly cache = new Map<string, readonly number[]>();

  constructor(readonly data: WordFeaturesData) {
    this.names = new Vocabulary(data.names);
    this.words = new Vocabulary(data.words);
  }

  classOf(form: string): number {
    return this.data.classes[this.words.idOf(form)] ?? NO_CLASS;
  }

  /** `FEATURES_PER_WORD` ids, negative for features that the model lacks. */
  of(word: string): readonly number[] {
    let ids = this.cache.get(word);
    if (!ids) {
      const form = normalForm(word);
      ids = featureNames(word, form, this.classOf(form)).map((name) => this.names.idOf(name));
      if (this.cache.size === CACHED_WORDS) this.cache.clear();
      this.cache.set(word, ids);
    }
    return ids;
  }
}
