/** Tells the names in a source sentence, which are copied, from the other words that have a capital. */
import type { Span } from '../core/rows.js';
import { CAPITALISED, type CaseRules, isShouted, shapeOf } from '../text/casing.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../text/vocabulary.js';

/** What the corpus showed of a word, as bits. The first three are about its use inside a sentence. */
export const IN_LOWER_CASE = 1;
/** With a capital, it was carried over into the translation. */
export const COPIED = 2;
/** With a capital, it was translated, as `Alemania` is. */
export const TRANSLATED = 4;
export const WITH_CAPITAL = 8;
/** Capitalised words after it were common nouns. */
export const ARTICLE = 16;
/** Capitalised words after it were names. */
export const TITLE = 32;
/** The translations had it only where they carried it over. */
export const ONLY_COPIED = 64;

export interface NameData {
  /** Every source word, in lower case. */
  readonly words: VocabularyData;
  readonly traits: Uint8Array;
}

/** A `name` is copied. A `doubtful` word is new and has a capital, so only a close guess may replace it. */
export type Naming = 'name' | 'doubtful' | undefined;

/** Shares of the distinct words: those seen only with a capital, as German nouns are; and with and without, as in Title Case. */
const NOUN_SHARE = 0.33;
const TITLE_CASE_SHARE = 0.2;
/** After these, a capital says as little as at the start of a sentence. */
const OPENS_CLAUSE = /^(?:[.?!:…"'“„«»‘‚(¿¡[]|\.\.\.)$/;
const ENDING_LETTERS = 3;

/** The small words inside a name, as in `Juan de la Cruz` and `Ursula von der Leyen`. */
const PARTICLE = /^(?:d[aeiou]|d[ao]s|del|de[nr]|l[aeo]s?|v[ao]n|te[nr]|al|bin|ibn)$/;

/** The position of the word before `at`, past the particles that may join the two into one name. */
function beforeParticles(tokens: readonly string[], at: number): number {
  let before = at - 1;
  while (before > at - 3 && PARTICLE.test(tokens[before] ?? '')) before--;
  return before;
}

/** The names of several words, with their particles. */
export function nameRuns(tokens: readonly string[], namings: readonly Naming[]): Span[] {
  const runs: Span[] = [];
  for (const at of tokens.keys()) {
    if (namings[at] !== 'name') continue;
    const start = runs.at(-1)?.end === beforeParticles(tokens, at) + 1 ? runs.pop()?.start : undefined;
    runs.push({ start: start ?? at, end: at + 1 });
  }
  return runs.filter(({ start, end }) => end - start > 1);
}

export class Names {
  private readonly words: Vocabulary;
  private readonly capitalisesNouns: boolean;
  private readonly usesTitleCase: boolean;
  /** By ending, how many more words were seen in lower case than only with a capital. */
  private endings: Map<string, number> | undefined;

  constructor(
    private readonly data: NameData,
    private readonly rules: CaseRules,
  ) {
    this.words = new Vocabulary(data.words);
    const count = (wanted: number): number =>
      data.traits.reduce((sum, traits) => sum + Number((traits & (IN_LOWER_CASE | WITH_CAPITAL)) === wanted), 0);
    const [lower, capital, both] = [IN_LOWER_CASE, WITH_CAPITAL, IN_LOWER_CASE | WITH_CAPITAL].map(count);
    const translated = data.traits.reduce(
      (sum, traits) => sum + Number((traits & (IN_LOWER_CASE | WITH_CAPITAL | COPIED)) === WITH_CAPITAL),
      0,
    );
    this.capitalisesNouns = translated > NOUN_SHARE * (lower + capital + both);
    this.usesTitleCase = both > TITLE_CASE_SHARE * (lower + both);
  }

  /** Whether a lower-cased word is a name that a translation has only if its source has. */
  isOnlyName(word: string): boolean {
    return ((this.traitsOf(word) ?? 0) & ONLY_COPIED) !== 0;
  }

  /** Whether a lower-cased word was seen so. */
  isCommonWord(word: string): boolean {
    return ((this.traitsOf(word) ?? 0) & IN_LOWER_CASE) !== 0;
  }

  /** Whether a new word ends as common words do, so that its capital is likely due to its place. */
  looksCommon(word: string): boolean {
    if (!this.endings) {
      this.endings = new Map();
      for (const [id, traits] of this.data.traits.entries()) {
        const ending = this.words.wordOf(id).slice(-ENDING_LETTERS);
        const vote = traits & IN_LOWER_CASE ? 1 : traits & COPIED ? -5 : 0;
        this.endings.set(ending, (this.endings.get(ending) ?? 0) + vote);
      }
    }
    return (this.endings.get(word.slice(-ENDING_LETTERS)) ?? 0) > 0;
  }

  /** For each cased token. `tags` are a parser's, if there is one. */
  find(
    tokens: readonly string[],
    tags: readonly string[] = [],
    isCompound: (at: number) => boolean = () => false,
  ): Naming[] {
    const namings: Naming[] = tokens.map(() => undefined);
    if (isShouted(tokens)) return namings;
    const traits = tokens.map((token) => this.traitsOf(this.rules.lower(token)));
    const has = (at: number, trait: number): boolean => ((traits[at] ?? 0) & trait) !== 0;
    const hasCapital = (at: number): boolean =>
      /^\p{L}./u.test(tokens[at] ?? '') && shapeOf(tokens[at]) === CAPITALISED;
    const isFirst = (at: number): boolean => at === 0 || OPENS_CLAUSE.test(tokens[at - 1]);
    const isCommonNoun = (at: number): boolean => hasCapital(at) && !isFirst(at) && namings[at] !== 'name';
    const capitalIsUsual = this.capitalisesNouns || this.usesTitleCase;

    const namingOf = (at: number): Naming => {
      const isNew = traits[at] === undefined;
      const otherwise = isNew && !(this.capitalisesNouns && tags[at] === 'NOUN') ? 'doubtful' : undefined;
      if (has(at, COPIED) && !has(at, IN_LOWER_CASE)) return 'name';
      if (has(at, TRANSLATED) || isCompound(at)) return undefined;
      // English gives a capital to `Sudanese` too.
      if (
        tags[at] === 'ADJ' &&
        !has(at, IN_LOWER_CASE) &&
        /^\p{Ll}/u.test(tokens[at + 1] ?? '') &&
        tags[at + 1] === 'NOUN'
      )
        return otherwise;
      const isTaggedName = tags[at] === 'PROPN' && !this.usesTitleCase && (isNew || !this.capitalisesNouns);
      const isBeforeNoun = hasCapital(at + 1) && has(at + 1, TRANSLATED);
      // A tagger takes most words for names after a colon or a bracket.
      const mayBeName =
        (isNew || at === 0 || (at === 1 && /^["“«„]$/.test(tokens[0]))) &&
        !isBeforeNoun &&
        /^\p{L}/u.test(tokens[at + 1] ?? '');
      if (isFirst(at)) return isTaggedName && mayBeName ? 'name' : otherwise;
      const continuesName =
        !capitalIsUsual && PARTICLE.test(tokens[at - 1]) && namings[beforeParticles(tokens, at)] === 'name';
      if (has(at - 1, TITLE) || continuesName) return 'name';
      if (has(at - 1, ARTICLE) || tags[at - 1] === 'DET') return otherwise;
      if (capitalIsUsual) return isTaggedName ? 'name' : otherwise;
      // Part of a title, as in `Comisión de Pesca`.
      const commonAround = [-2, -1, 0, 1, 2].filter((step) => hasCapital(at + step) && has(at + step, IN_LOWER_CASE));
      const isLongRun = hasCapital(at - 1)
        ? hasCapital(at - 2) || hasCapital(at + 1)
        : hasCapital(at + 1) && hasCapital(at + 2);
      const isInTitle =
        (isLongRun && commonAround.length > 1) ||
        isBeforeNoun ||
        isCommonNoun(at - 1) ||
        (isCommonNoun(at - 2) && tokens[at - 1] !== ',');
      return isInTitle && !has(at, COPIED) ? otherwise : 'name';
    };
    // Two capitals in brackets, such as `(EN)`, are a label.
    const isLabel = (at: number): boolean => /^\(\p{Lu}{2}\)$/u.test(tokens.slice(at - 1, at + 2).join(''));
    for (const at of tokens.keys()) namings[at] = isLabel(at) ? 'name' : hasCapital(at) ? namingOf(at) : undefined;
    return namings;
  }

  private traitsOf(word: string): number | undefined {
    const id = this.words.idOf(word);
    return id === UNKNOWN_WORD ? undefined : this.data.traits[id];
  }
}
