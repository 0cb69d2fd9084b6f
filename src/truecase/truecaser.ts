/**
 * Truecasing: the capitals that a word has by nature, apart from its place at the start of a sentence.
 *
 * A frequent word that always had one shape keeps it. For the others, a logistic regression over hashed features
 * chooses among the shapes, from the word, its ending, its neighbours and the shape of the source word that it
 * translates. A tie goes to the shape with fewer capitals.
 */
import { hashPair } from '../core/pair-index.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { ALL_CAPITALS, CAPITALISED, CASELESS, CaseRules, isShouted, LOWER, SHAPES, shapeOf } from '../text/casing.js';
import { isProtectedToken } from '../text/codes.js';
import { sentenceRole, sentenceStarts } from '../text/sentences.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../text/vocabulary.js';

/** A trained truecaser, as plain data. */
export interface TruecaserData {
  /** Lower-cased words. */
  readonly words: VocabularyData;
  /** For each word, its one shape, or `UNSETTLED`. */
  readonly settled: Int8Array;
  /** Forms that no rule gives, such as `McDonald`. */
  readonly forms: VocabularyData;
  /** At `SHAPES * word + shape`, an id in `forms`, or `UNKNOWN_WORD` for the regular form. */
  readonly formIds: Int32Array;
  /** `SHAPES` weights for each hash bucket. The number of buckets is a power of two. */
  readonly weights: Float32Array;
  /** Whether most sentences began with a capital. */
  readonly capitalStarts: boolean;
}

export const UNSETTLED = -1;

/** What a translation was made from: cased tokens, and packed links from them to the translation's tokens. */
export interface CasingSource {
  readonly tokens: readonly string[];
  readonly links?: Iterable<number>;
}

/** A long word that was only ever seen in capitals is more likely from headings than an acronym. */
const TOO_LONG_FOR_ACRONYM = /\p{L}{6}/u;

/** What the source says of one target token. `kind` is a linked word's shape, or one of the values below. */
export interface Hint {
  readonly kind: number;
  /** A hash of that word's ending, which is enough to tell `you` from `they`. */
  readonly word: number;
}

export const NO_HINT: Hint = { kind: -3, word: 0 };
const UNLINKED: Hint = { kind: -2, word: 0 };
const STARTS_SENTENCE = 3;
/** Added to the kind when the two words are spelt alike, as names are. */
const SAME_SPELLING = 4;

export interface SourceSentence {
  readonly tokens: readonly string[];
  readonly shapes: readonly number[];
  readonly starts: readonly boolean[];
  readonly links: Iterable<number>;
}

/** The hint for `word`, the lower-cased target token `at`. Where links disagree, the highest kind wins. */
export function hintFor(word: string, at: number, { tokens, shapes, starts, links }: SourceSentence): Hint {
  let best = UNLINKED;
  for (const link of links) {
    if (linkTarget(link) !== at) continue;
    const from = linkSource(link);
    const linked = tokens[from].toLowerCase();
    const shape = shapes[from] === CAPITALISED && starts[from] ? STARTS_SENTENCE : shapes[from];
    const kind = shape + (linked === word ? SAME_SPELLING : 0);
    if (kind > best.kind) best = { kind, word: endingsOf(linked)[2] };
  }
  return best;
}

/** Hashes of a word's last two, three and four characters. */
export function endingsOf(word: string): number[] {
  const endings: number[] = [];
  let hash = 0;
  for (let length = 1; length <= 4; length++) {
    hash = hashPair(hash, word.charCodeAt(word.length - length) || 0);
    if (length > 1) endings.push(hash);
  }
  return endings;
}

export const FEATURES = 15;
const EDGE = -2;

/** The hashes of the features of `words[at]`, for a sentence of lower-cased word ids. */
export function featuresOf(words: ArrayLike<number>, at: number, endings: readonly number[], hint: Hint): number[] {
  const [word, before, after] = [words[at], words[at - 1] ?? EDGE, words[at + 1] ?? EDGE];
  const twoBefore = words[at - 2] ?? EDGE;
  return [
    word,
    hashPair(word, before),
    hashPair(word, after),
    hashPair(word, twoBefore),
    hashPair(word, hint.kind),
    hashPair(word, hint.word),
    hint.kind,
    before,
    after,
    hashPair(before, twoBefore),
    hashPair(before, endings[0]),
    hashPair(hint.kind, endings[0]),
    ...endings,
  ].map((value, feature) => hashPair(feature, value));
}

/** Where in `weights` a feature's first shape lies. */
export function weightIndex(weights: Float32Array, feature: number): number {
  return SHAPES * (feature & (weights.length / SHAPES - 1));
}

export function scoreShapes(weights: Float32Array, features: Iterable<number>): number[] {
  const scores = new Array<number>(SHAPES).fill(0);
  for (const feature of features) {
    const at = weightIndex(weights, feature);
    for (let shape = 0; shape < SHAPES; shape++) scores[shape] += weights[at + shape];
  }
  return scores;
}

/** Restores the capitals of lower-cased tokens. */
export class Truecaser {
  private readonly words: Vocabulary;
  private readonly forms: Vocabulary;
  private readonly rules: CaseRules;

  constructor(
    readonly data: TruecaserData,
    language?: string,
  ) {
    this.rules = new CaseRules(language);
    this.words = new Vocabulary(data.words);
    this.forms = new Vocabulary(data.forms);
  }

  /** Undoes the capitals that come from starting a sentence or from a heading: `The EU` gives `the EU`. */
  truecase(tokens: readonly string[]): string[] {
    const shapes = tokens.map(shapeOf);
    const shouted = isShouted(tokens);
    const starts = sentenceStarts(tokens.map(sentenceRole));
    const ids = this.idsOf(tokens);
    return tokens.map((token, at) => {
      const isForced = shouted || (starts[at] && shapes[at] === CAPITALISED);
      return isForced && ids[at] !== UNKNOWN_WORD && !isProtectedToken(token)
        ? this.naturalForm(this.rules.lower(token), ids, at, NO_HINT)
        : token;
    });
  }

  /**
   * Gives lower-cased tokens the capitals of running text. A protected token, or one that has capitals already, stays
   * as it is. A `source` that is all in capitals, or that starts with a small letter, is followed in that.
   */
  recase(tokens: readonly string[], source?: CasingSource): string[] {
    const sourceShapes = source?.tokens.map((token) => (isProtectedToken(token) ? CASELESS : shapeOf(token))) ?? [];
    if (source && isShouted(source.tokens.filter((_, at) => sourceShapes[at] !== CASELESS)))
      return tokens.map((token) => (isProtectedToken(token) ? token : this.rules.upper(token)));
    const sourceStarts = sentenceStarts(source?.tokens.map(sentenceRole) ?? []);
    const linked = source?.links && {
      tokens: source.tokens,
      shapes: sourceShapes,
      starts: sourceStarts,
      links: [...source.links],
    };
    const starts = sentenceStarts(tokens.map(sentenceRole));
    if (sourceShapes[sourceStarts.indexOf(true)] === LOWER && starts.includes(true))
      starts[starts.indexOf(true)] = false;
    const ids = this.idsOf(tokens);
    return tokens.map((token, at) => {
      if (token !== token.toLowerCase() || isProtectedToken(token)) return token;
      const form = this.naturalForm(token, ids, at, linked ? hintFor(token, at, linked) : NO_HINT);
      return starts[at] && this.data.capitalStarts && form === token ? this.rules.capitalise(form) : form;
    });
  }

  /** Whether a lower-cased word has a capital when nothing else is known. */
  hasCapital(word: string): boolean {
    return this.naturalForm(word, this.idsOf([word]), 0, NO_HINT) !== word;
  }

  private idsOf(tokens: readonly string[]): number[] {
    return tokens.map((token) => this.words.idOf(this.rules.lower(token)));
  }

  private naturalForm(word: string, ids: readonly number[], at: number, hint: Hint): string {
    const { settled, weights } = this.data;
    const id = ids[at];
    let shape = id === UNKNOWN_WORD ? UNSETTLED : settled[id];
    const followsCapitals = hint.kind === ALL_CAPITALS || hint.kind === ALL_CAPITALS + SAME_SPELLING;
    if (shape === UNSETTLED || (shape === ALL_CAPITALS && !followsCapitals && TOO_LONG_FOR_ACRONYM.test(word))) {
      const scores = scoreShapes(weights, featuresOf(ids, at, endingsOf(word), hint));
      // Capitals throughout need a reason: a settled acronym, or a source word in capitals.
      if (!followsCapitals || word.includes('-')) scores[ALL_CAPITALS] = Number.NEGATIVE_INFINITY;
      shape = scores.indexOf(Math.max(...scores));
    }
    if (id !== UNKNOWN_WORD || !word.includes('-')) return this.formOf(word, id, shape);
    // The parts of a new compound keep the capitals that they have alone: `EU-Beitritt`.
    const parts = word.split('-').map((part, index) => {
      const partId = this.words.idOf(part);
      const own = partId === UNKNOWN_WORD ? UNSETTLED : settled[partId];
      return this.formOf(part, partId, index === 0 ? Math.max(own, shape) : own === UNSETTLED ? shape : own);
    });
    return parts.join('-');
  }

  private formOf(word: string, id: number, shape: number): string {
    const form = id === UNKNOWN_WORD ? UNKNOWN_WORD : this.data.formIds[SHAPES * id + shape];
    return form === UNKNOWN_WORD ? this.rules.withShape(word, shape) : this.forms.wordOf(form);
  }
}
