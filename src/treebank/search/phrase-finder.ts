import type { Span } from '../../core/rows.js';
import { type EncodedText, mapSides, type ParallelCorpus, type Sides } from '../../corpus/corpus.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { foldCase, withoutAccents, wordMatcher } from './patterns.js';

/** A phrase's words are bits of one integer. */
export const MAX_QUERY_WORDS = 32;
/** Past the end of any sentence. */
export const NEVER = 0x10000;
const SHORTEST_PART = 4;

/** Finds runs of words in one side of a corpus. A scan of packed ids is fast enough that no index is kept. */
class PhraseFinder {
  private readonly foldedWords: readonly string[];
  private readonly plainWords: readonly string[];

  constructor(private readonly text: EncodedText) {
    this.foldedWords = new Vocabulary(text.vocabulary).words().map(foldCase);
    this.plainWords = this.foldedWords.map(withoutAccents);
  }

  knows(word: string): boolean {
    return this.foldedWords.includes(foldCase(word));
  }

  /** Each pattern stands for one word, and may hold `*` or lack accents. */
  matching(patterns: readonly string[]): Phrase {
    return this.compile(patterns.map(wordMatcher));
  }

  literal(words: readonly string[]): Phrase {
    return this.compile(words.map(foldCase).map((word) => (folded) => folded === word));
  }

  /** Each word also stands for the compounds that it is a part of, and for its own parts. */
  akin(words: readonly string[]): Phrase {
    const isPart = (part: string, whole: string): boolean => part.length >= SHORTEST_PART && whole.includes(part);
    return this.compile(
      words.map(foldCase).map((word) => (folded) => folded === word || isPart(word, folded) || isPart(folded, word)),
    );
  }

  private compile(matchers: readonly ((folded: string, plain: string) => boolean)[]): Phrase {
    const { foldedWords, plainWords } = this;
    const masks = new Int32Array(foldedWords.length);
    for (const [place, matches] of matchers.entries()) {
      for (let id = 0; id < masks.length; id++) if (matches(foldedWords[id], plainWords[id])) masks[id] |= 1 << place;
    }
    return new Phrase(this.text, masks, matchers.length);
  }
}

const finders = new WeakMap<ParallelCorpus, Sides<PhraseFinder>>();

/** Folding a vocabulary costs more than a search, so it is done once for each corpus. */
export function findersOf(corpus: ParallelCorpus): Sides<PhraseFinder> {
  const known = finders.get(corpus) ?? mapSides(corpus, (text) => new PhraseFinder(text));
  finders.set(corpus, known);
  return known;
}

/** Shift-And matching (Baeza-Yates and Gonnet 1992), with words for characters. */
export class Phrase {
  constructor(
    private readonly text: EncodedText,
    /** Bit `i` of a word's mask says that it can be the phrase's word `i`. */
    private readonly masks: Int32Array,
    readonly length: number,
  ) {}

  /** Where the phrase first starts in a sentence, from the token `start` on, or -1. */
  firstIn(sentence: number, start = 0): number {
    const { masks, length } = this;
    const { offsets, values } = this.text.sentences;
    const base = offsets[sentence];
    const stop = offsets[sentence + 1] | 0;
    const whole = 1 << (length - 1);
    for (let at = base + start, state = 0; at < stop; at++) {
      state = ((state << 1) | 1) & masks[values[at]];
      if (state & whole) return at - base - length + 1;
    }
    return -1;
  }

  /** Sets, for each token of a sentence, where the first occurrence that starts there or later ends; `NEVER` if none does. */
  findEnds(sentence: number, ends: Int32Array): void {
    const { masks, length } = this;
    const { offsets, values } = this.text.sentences;
    const base = offsets[sentence] | 0;
    const last = 1 << (length - 1);
    // Read backwards, the phrase begins at its last bit and is whole at its first.
    for (let at = (offsets[sentence + 1] - base - 1) | 0, state = 0, end = NEVER; at >= 0; at--) {
      state = ((state >>> 1) | last) & masks[values[base + at]];
      if (state & 1) end = at + length;
      ends[at] = end;
    }
  }

  /** Whether the token there is any of the phrase's words. */
  hasWordAt(sentence: number, position: number): boolean {
    const { offsets, values } = this.text.sentences;
    return this.masks[values[offsets[sentence] + position]] !== 0;
  }

  /** In any order, adjacent or not. */
  hasEveryWordIn(sentence: number): boolean {
    const { offsets, values } = this.text.sentences;
    let seen = 0;
    for (let at = offsets[sentence]; at < offsets[sentence + 1]; at++) seen |= this.masks[values[at]];
    return seen >>> 0 === 2 ** this.length - 1;
  }

  allIn(sentence: number): Span[] {
    const spans: Span[] = [];
    for (let start = this.firstIn(sentence); start >= 0; start = this.firstIn(sentence, start + 1)) {
      spans.push({ start, end: start + this.length });
    }
    return spans;
  }
}
