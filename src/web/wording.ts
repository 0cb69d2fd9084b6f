import type { Span } from '../core/rows.js';
import { VISIBLE_SPACE } from '../text/codes.js';
import type { TokenDetails } from '../treebank/word-details.js';

export const formatCount = (count: number): string => count.toLocaleString('en');

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function wordsOf(tokens: readonly string[], { start, end }: Span): string {
  return tokens.slice(start, end).join(' ');
}

/** What a treebank says of a word beside its tag and its head; empty if nothing. */
export function describeWord({ lemma, fineTag, features }: TokenDetails): string {
  return [lemma, fineTag, features].filter(Boolean).join(' · ');
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Most words decide, because a right-to-left sentence may well start with a Latin name. */
export function directionOf(tokens: readonly string[]): 'ltr' | 'rtl' {
  const words = tokens.filter((token) => /\p{L}/u.test(token));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length > words.length ? 'rtl' : 'ltr';
}

/** Each token with the space before it in `text`, if there is one. */
export function writtenTokens(tokens: readonly string[], text: string): string[] {
  let at = 0;
  return tokens.map((token) => {
    const space = /\s/.test(text[at] ?? '') ? ' ' : '';
    // A token may be spelt differently in the text, as a tag with spaces is.
    at = Math.max(at + space.length, text.indexOf(token, at)) + token.length;
    return space + (text.includes(token) ? token : token.replaceAll(VISIBLE_SPACE, ' '));
  });
}
