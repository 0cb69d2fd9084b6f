import { groupBy, oncePer } from '../../core/maps.js';
import type { Span } from '../../core/rows.js';
import { type EncodedText, mapSides, type ParallelCorpus, type Sides } from '../../corpus/corpus.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { matchGlobs } from './globs.js';
import { WordList } from './matchers.js';
import { foldCase, literalPattern } from './patterns.js';

/** A phrase's words are bits of one integer. */
export const MAX_QUERY_WORDS = 32;
const SHORTEST_PART = 4;

function* partsOf(word: string): Generator<string> {
  for (let start = 0; start < word.length; start++) {
    for (let end = start + SHORTEST_PART; end <= word.length; end++) yield word.slice(start, end);
  }
}

/** Finds runs of words in one side of a corpus. A scan of packed ids is fast enough that no index is kept. */
class PhraseFinder {
  private readonly words: WordList;
  /** The ids of the words that fold to each text. */
  private readonly ids: ReadonlyMap<string, number[]>;

  constructor(private readonly text: EncodedText) {
    this.words = new WordList(new Vocabulary(text.vocabulary).words());
    const { texts } = this.words.folded;
    this.ids = groupBy(texts.keys(), (id) => texts[id]);
  }

  knows(word: string): boolean {
    return this.ids.has(foldCase(word));
  }

  /** Each pattern stands for one word, and may hold `*` or lack accents. */
  matching(patterns: readonly string[]): Phrase {
    return new Phrase(this.text, this.words.match(patterns), patterns.length);
  }

  literal(words: readonly string[]): Phrase {
    return new Phrase(this.text, matchGlobs(words.map(foldCase).map(literalPattern), this.words.folded), words.length);
  }

  /** Each word also stands for the compounds that it is a part of, and for its own parts. */
  akin(words: readonly string[]): Phrase {
    const typed = words.map(foldCase);
    const within = typed.map((word) =>
      word.length < SHORTEST_PART ? literalPattern(word) : `*${literalPattern(word)}*`,
    );
    const masks = matchGlobs(within, this.words.folded);
    for (const [place, word] of typed.entries()) {
      for (const part of [word, ...partsOf(word)]) for (const id of this.ids.get(part) ?? []) masks[id] |= 1 << place;
    }
    return new Phrase(this.text, masks, words.length);
  }
}

/** Folding a vocabulary costs more than a search, so it is done once for each corpus. */
export const findersOf: (corpus: ParallelCorpus) => Sides<PhraseFinder> = oncePer((corpus) =>
  mapSides(corpus, (text) => new PhraseFinder(text)),
);

/** Shift-And matching (Baeza-Yates and Gonnet 1992), with words for characters. */
export class Phrase {
  constructor(
    private readonly text: EncodedText,
    /** Bit `i` of a word's mask says that it can be the phrase's word `i`. */
    readonly masks: Int32Array,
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

  /** Whether the token there is any of the phrase's words. */
  hasWordAt(sentence: number, position: number): boolean {
    const { offsets, values } = this.text.sentences;
    return this.masks[values[offsets[sentence] + position]] !== 0;
  }

  /** Whether the tokens [start, end) are an occurrence. */
  fills(sentence: number, start: number, end: number): boolean {
    if (end - start !== this.length) return false;
    const { offsets, values } = this.text.sentences;
    if (start < 0 || offsets[sentence] + end > offsets[sentence + 1]) return false;
    for (let place = 0; place < this.length; place++) {
      if (!(this.masks[values[offsets[sentence] + start + place]] & (1 << place))) return false;
    }
    return true;
  }

  /** Whether the token there is part of an occurrence. */
  covers(sentence: number, position: number): boolean {
    if (!this.hasWordAt(sentence, position)) return false;
    for (let start = position; start > position - this.length; start--) {
      if (this.fills(sentence, start, start + this.length)) return true;
    }
    return false;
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
