/** The words by which stored sources are found. They need no tokeniser, so thousands of pairs are indexed at once. */
import { placeholderPattern } from '../text/codes.js';
import { UNSPACED_LETTERS } from '../text/scripts.js';
import { comparable } from './similarity.js';

const PLACEHOLDERS = new RegExp(placeholderPattern(), 'gu');
const WORD = new RegExp(String.raw`[${UNSPACED_LETTERS}]|(?:(?![${UNSPACED_LETTERS}])[\p{L}\p{M}\p{N}])+`, 'gu');
const STEM_LETTERS = 4;

/** In lower case. Where a script has no spaces, each character is one. */
export function searchWords(text: string): string[] {
  return comparable(/[%{$]/.test(text) ? text.replace(PLACEHOLDERS, ' ') : text).match(WORD) ?? [];
}

/** What a word's inflected forms mostly share. */
export const stemOf = (word: string): string => word.slice(0, STEM_LETTERS);

export const distinctStems = (text: string): string[] => [...new Set(searchWords(text).map(stemOf))];
