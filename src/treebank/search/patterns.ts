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

const WILDCARD = /(?<!\\)\*/;

/** `\*` is a star itself. Taking each piece at its first place is enough for globs, so nothing backtracks. */
export function globMatcher(pattern: string): (folded: string) => boolean {
  const pieces = foldCase(pattern)
    .split(WILDCARD)
    .map((piece) => piece.replaceAll('\\*', '*'));
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (pieces.length === 1) return (folded) => folded === first;
  const inner = pieces.slice(1, -1).filter(Boolean);
  return (folded) => {
    if (!folded.startsWith(first) || !folded.endsWith(last)) return false;
    let at = first.length;
    for (const piece of inner) {
      const found = folded.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return at <= folded.length - last.length;
  };
}

/**
 * As `globMatcher`, but accents may be left out: `comision` finds `comisión`, while `sí` does not find `si`.
 * `plain` is `folded` without its accents, for callers that keep it.
 */
export function wordMatcher(pattern: string): (folded: string, plain?: string) => boolean {
  const typed = foldCase(pattern);
  const matches = globMatcher(withoutAccents(typed));
  const accents = typed.normalize('NFD').match(ACCENT) ?? [];
  return (folded, plain = withoutAccents(folded)) =>
    matches(plain) && accents.every((accent) => folded.normalize('NFD').includes(accent));
}

/** Finds text anywhere in a phrase. A pattern with a wildcard stands for whole words, as in a search of trees. */
export function phraseMatcher(pattern: string): (phrase: string) => boolean {
  const matches = wordMatcher(WILDCARD.test(pattern) ? `* ${pattern} *` : `*${pattern}*`);
  return (phrase) => matches(` ${foldCase(phrase)} `);
}

/** The pattern that stands for just this text. */
export const literalPattern = (text: string): string => text.replaceAll('*', '\\*');

/** Fits any of the patterns between bars, as in `NP|PP` or `V*`, or else the very text that was typed. */
export function choiceMatcher(pattern: string): (folded: string) => boolean {
  const matchers = pattern.split('|').map((choice) => globMatcher(choice.trim()));
  const typed = foldCase(pattern);
  return (folded) => folded === typed || matchers.some((matches) => matches(folded));
}

/** As `choiceMatcher`, but a relation also stands for its subtypes: `nsubj` finds `nsubj:pass`. */
export function relationMatcher(pattern: string): (folded: string) => boolean {
  const matches = choiceMatcher(pattern);
  return (folded) => matches(folded) || matches(folded.split(':')[0]);
}

/**
 * Tests a list such as `Case=Dat|Number=Plur` against a pattern of the same form. Every name in the pattern must have
 * one of the values that it is given there. A term with no `=` is any name or value, or a part of `Dat.Pl.Fem`.
 */
export function featureMatcher(pattern: string): (folded: string) => boolean {
  const groups = new Map<string, ((folded: string) => boolean)[]>();
  for (const term of foldCase(pattern).match(/[^|\s]+/g) ?? []) {
    const [, name = '', values] = /^([^=]*=)?(.*)$/.exec(term) as RegExpExecArray;
    const choices = values.split(',').map((value) => globMatcher(name + value));
    groups.set(name || term, [...(groups.get(name || term) ?? []), ...choices]);
  }
  return (folded) => {
    const spellings = folded.split('|').flatMap((feature) => {
      const [name, value = ''] = feature.split('=');
      return [name, ...[value, ...value.split(/[,.]/)].flatMap((part) => [part, `${name}=${part}`])];
    });
    return [...groups.values()].every((choices) => choices.some((matches) => spellings.some(matches)));
  };
}
