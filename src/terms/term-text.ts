import type { Rows, Span } from '../core/rows.js';
import { countWords, type EncodedText, lowerCasedText } from '../corpus/corpus.js';
import { NO_TAG, tagKind } from '../syntax/tags.js';
import { type Trees, tokenLabels } from '../syntax/trees.js';
import type { CaseRules } from '../text/casing.js';
import { isCode } from '../text/codes.js';
import { Vocabulary } from '../text/vocabulary.js';

/** What a token can do in a term. The first three are cut off its ends. */
const STOP = 0;
const AUXILIARY = 1;
const CONNECTOR = 2;
const NOUN = 3;
const ADJECTIVE = 4;
/** A content word of a language with no parser. */
const UNTAGGED = 5;
const OTHER_CONTENT = 6;

// Universal Dependencies, Penn, STTS, EAGLES and Alpino.
const NOUN_TAG = /^(?:NOUN|PROPN|NNP?S?|NE|n|n[cp]\w*|N[CP]\d\w*|noun|name)$/;
const ADJECTIVE_TAG = /^(?:ADJ[AD]?|JJ[RS]?|a|a[qo]\w*|adj)$/;
const AUXILIARY_TAG = /^(?:AUX|PRON|SCONJ|MD|PRP|WP|WDT|V[AM]\w+|PPER|PREL\w+|KOUS|pron|comp)$/;

export const MAX_TERM_WORDS = 6;

/** A determiner is a function word that content words follow at least this often. */
const DETERMINER_SHARE = 0.85;
/** Without tags, a common word is a content word if it has this many letters, or follows a determiner this often. */
const CONTENT_LETTERS = 8;
const NOUN_SHARE = 0.1;
/** In a small corpus, a word that is common but occurs less often than this may be anything. */
const FUNCTION_WORD_COUNT = 30;

function roleOf(tag: string): number {
  const kind = tagKind(tag);
  if (kind === 'punctuation') return STOP;
  if (kind === 'function') return AUXILIARY_TAG.test(tag) ? AUXILIARY : CONNECTOR;
  if (NOUN_TAG.test(tag)) return NOUN;
  if (ADJECTIVE_TAG.test(tag)) return ADJECTIVE;
  return tag === 'WORD' || tag === NO_TAG ? UNTAGGED : OTHER_CONTENT;
}

/** One side of a treebank, as term extraction sees it. Spans count from the start of the whole text. */
export class TermText {
  readonly cased: Rows<Int32Array>;
  readonly casedWords: Vocabulary;
  /** In lower case. */
  readonly tokens: Int32Array;
  readonly words: Vocabulary;
  readonly frequencies: Uint32Array;
  /** Whether the tags tell nouns from other content words. */
  readonly isTagged: boolean;
  private readonly roles: Uint8Array;
  private readonly capitalised: Uint8Array;
  private readonly determiners: Uint8Array;

  constructor(
    text: EncodedText,
    trees: Trees,
    readonly rules: CaseRules,
  ) {
    const folded = lowerCasedText(text, rules);
    this.cased = text.sentences;
    this.casedWords = new Vocabulary(text.vocabulary);
    this.tokens = folded.sentences.values;
    this.words = new Vocabulary(folded.vocabulary);
    this.capitalised = Uint8Array.from(this.casedWords.words(), (word) => Number(/^\p{Lu}/u.test(word)));

    const labelRoles = trees.labels.map(roleOf);
    const hasLetter = this.words.words().map((word) => /\p{L}/u.test(word) && !/^['’#@&]/.test(word) && !isCode(word));
    const { tokens } = this;
    const labels = tokenLabels(trees, text.sentences);
    const roles = new Uint8Array(tokens.length).map((_, at) => {
      const role = labelRoles[labels[at]];
      return role < NOUN || hasLetter[tokens[at]] ? role : STOP;
    });
    this.roles = roles;
    this.isTagged = roles.includes(NOUN);

    this.frequencies = countWords(folded);
    const casedCounts = countWords(text);
    // Induced tags take every common word for a function word, but some of those name the subject matter.
    this.promote((at) => {
      const word = this.casedWords.wordOf(this.cased.values[at]);
      const isUsualForm = casedCounts[this.cased.values[at]] >= 0.9 * this.frequencies[tokens[at]];
      return word.length >= CONTENT_LETTERS || (word.length > 1 && isUsualForm && this.isCapitalised(at));
    });
    const mayBeContent = (at: number): boolean =>
      this.isContent(at) || (roles[at] === CONNECTOR && this.frequencies[tokens[at]] < FUNCTION_WORD_COUNT);
    this.determiners = this.wordsThat((at) => roles[at] === CONNECTOR && mayBeContent(at + 1), DETERMINER_SHARE);
    const nouns = this.wordsThat((at) => at > 0 && this.determiners[tokens[at - 1]] === 1, NOUN_SHARE);
    this.promote((at) => nouns[tokens[at]] === 1);
  }

  private promote(isContent: (position: number) => boolean): void {
    if (this.isTagged) return;
    for (let at = 0; at < this.roles.length; at++)
      if (this.roles[at] === CONNECTOR && isContent(at)) this.roles[at] = UNTAGGED;
  }

  /** 1 for each word of whose tokens at least `share` pass the test. */
  private wordsThat(test: (position: number) => boolean, share: number): Uint8Array {
    const counts = new Uint32Array(this.words.size);
    for (let at = 0; at < this.tokens.length; at++) if (test(at)) counts[this.tokens[at]]++;
    return Uint8Array.from(counts, (count, word) => Number(count >= share * this.frequencies[word]));
  }

  wordsOf({ start, end }: Span): string[] {
    return this.words.wordsOf(this.tokens.subarray(start, end));
  }

  isCapitalised(position: number): boolean {
    return this.capitalised[this.cased.values[position]] === 1;
  }

  isContent(position: number): boolean {
    return this.roles[position] >= NOUN;
  }

  /** The span without the function words, numbers and punctuation at its ends, if what is left could be a term. */
  trim(from: number, to: number): Span | undefined {
    let [start, end] = [from, to];
    while (start < end && !this.isContent(start)) start++;
    while (start < end && !this.isContent(end - 1)) end--;
    if (start === end || end - start > MAX_TERM_WORDS) return undefined;
    for (let at = start; at < end; at++) if (this.roles[at] < CONNECTOR) return undefined;
    return { start, end };
  }

  /** Whether the tags allow a noun phrase. Only its first word may be another kind of word, such as a participle. */
  isNominal({ start, end }: Span): boolean {
    let hasNoun = false;
    for (let at = start; at < end; at++) {
      if (this.roles[at] === OTHER_CONTENT && (at > start || !this.isContent(at + 1))) return false;
      hasNoun ||= this.roles[at] === NOUN;
    }
    return hasNoun || !this.isTagged;
  }

  /** Without tags, the evidence for a noun phrase: a determiner or capital opens it, and no content word follows. */
  opensLikeNoun({ start }: Span, sentence: number): boolean {
    if (start === this.cased.offsets[sentence]) return false;
    return this.determiners[this.tokens[start - 1]] === 1 || this.isCapitalised(start);
  }

  closesLikeNoun({ end }: Span, sentence: number): boolean {
    return end === this.cased.offsets[sentence + 1] || !this.isContent(end);
  }

  /** The nearest content word from a position outwards (`step` ±1), past at most two connectors; or -1. */
  neighbour(position: number, step: number, sentence: number): number {
    const { offsets } = this.cased;
    for (let at = position, passed = 0; at >= offsets[sentence] && at < offsets[sentence + 1]; at += step, passed++) {
      if (this.isContent(at)) return this.tokens[at];
      if (this.roles[at] !== CONNECTOR || passed === 2) break;
    }
    return -1;
  }
}
