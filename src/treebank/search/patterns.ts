/** What users type to search: words and labels, with `*` for any run of characters. Case never matters. */

/** Letters that differ only by a language's case rules, and the apostrophe that keyboards lack. */
const SAME_LETTERS: Readonly<Record<string, string>> = { 'i\u0307': 'i', ı: 'i', ς: 'σ', '’': "'" };
const SAME_LETTER = new RegExp(Object.keys(SAME_LETTERS).join('|'), 'g');

export function foldCase(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(SAME_LETTER, (letter) => SAME_LETTERS[letter]);
}

/** Letters that Unicode does not decompose, as they are typed on a keyboard that lacks them. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ħ: 'h' };
/**
 * In decomposed text: those letters, the accents of Latin, Greek and Cyrillic, and the optional vowel points of
 * Hebrew and Arabic. The breve of й and the marks of other scripts, such as Devanagari's vowels, make letters.
 */
const ACCENT = new RegExp(
  `[${Object.keys(PLAIN_LETTERS).join('')}]|(?!(?<=и)\\u0306)(?=\\p{Mn})[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u0670]`,
  'gu',
);

export function withoutAccents(folded: string): string {
  return folded
    .normalize('NFD')
    .replace(ACCENT, (accent) => PLAIN_LETTERS[accent] ?? '')
    .normalize();
}

export const accentsOf = (folded: string): string[] => folded.normalize('NFD').match(ACCENT) ?? [];

/** A star that no backslash makes ordinary. */
export const WILDCARD = /(?<!\\)\*/;

/** The pattern that stands for just this text. */
export const literalPattern = (text: string): string => text.replaceAll('*', '\\*');
