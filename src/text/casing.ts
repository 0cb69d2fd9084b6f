import { baseLanguage } from './languages.js';

/** How a word is capitalised. `iPhone` is `LOWER`, and `MEPs` and `I` are `CAPITALISED`. */
export const LOWER = 0;
export const CAPITALISED = 1;
export const ALL_CAPITALS = 2;
export const SHAPES = 3;
/** The shape of a token with no cased letter. */
export const CASELESS = -1;

export function shapeOf(word: string): number {
  const first = /[\p{Lu}\p{Lt}\p{Ll}]/u.exec(word)?.[0];
  if (first === undefined) return CASELESS;
  if (/\p{Ll}/u.test(first)) return LOWER;
  return /\p{Lu}.*\p{Lu}/u.test(word) && !/(?!ß)\p{Ll}/u.test(word) ? ALL_CAPITALS : CAPITALISED;
}

/** The languages for which Unicode has case rules of their own. */
const OWN_CASE_RULES = /^(?:tr|az|lt|el)$/;
/** These write the dotless `ı` as Turkish does. */
const CASED_AS_TURKISH = /^(?:crh|gag)$/;

/** One language's rules for changing case. */
export class CaseRules {
  /** Undefined where the common rules hold, which are much faster. */
  readonly locale: string | undefined;
  private readonly firstLetter: RegExp;

  constructor(language = 'und') {
    const base = baseLanguage(language);
    this.locale = CASED_AS_TURKISH.test(base) ? 'tr' : OWN_CASE_RULES.exec(base)?.[0];
    this.firstLetter = new RegExp(String.raw`(?<=^[^\p{L}\p{N}]{0,2})(?:${base === 'nl' ? 'ij|' : ''}\p{Ll})`, 'u');
  }

  lower(word: string): string {
    // The common rule leaves the dot of `İ` behind, as a combining mark.
    return this.locale ? word.toLocaleLowerCase(this.locale) : word.toLowerCase().replaceAll('i\u0307', 'i');
  }

  upper(word: string): string {
    return this.locale ? word.toLocaleUpperCase(this.locale) : word.toUpperCase();
  }

  /** Raises the first letter, unless a digit comes before it, as in `3rd`. */
  capitalise(word: string): string {
    // Greek drops its accents only in a word of capitals.
    return word.replace(this.firstLetter, (letter) =>
      this.locale === 'el' ? letter.toUpperCase() : this.upper(letter),
    );
  }

  /** The regular form of a lower-cased word in a shape. */
  withShape(word: string, shape: number): string {
    if (shape === ALL_CAPITALS) return this.upper(word);
    return shape === CAPITALISED ? this.capitalise(word) : word;
  }
}

/** Whether a sentence is in capitals throughout, as a heading may be. */
export function isShouted(words: readonly string[]): boolean {
  return !words.some((word) => /(?!ß)\p{Ll}/u.test(word)) && words.some((word) => shapeOf(word) === ALL_CAPITALS);
}
