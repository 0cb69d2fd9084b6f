/** Scripts that put no spaces between words, as the inside of a character class for the `u` flag. */
export const UNSPACED_LETTERS: string = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;

/** The pattern of a run of such letters with their marks. The bound keeps the work on one run small. */
export const UNSPACED_RUN: string = String.raw`[${UNSPACED_LETTERS}][${UNSPACED_LETTERS}\p{M}\u200b-\u200d]{0,500}`;

/** Those scripts with their punctuation, and the Ethiopic word separator. */
const UNSPACED = String.raw`[${UNSPACED_LETTERS}\u3001-\u303f\u30fb\uff01-\uff65\u1361]`;
const HAS_UNSPACED = new RegExp(UNSPACED, 'u');
const FIRST_UNSPACED = 0x0e00;

/** Whether a token is written with no space on either side. */
export function isUnspaced(token: string): boolean {
  return token.charCodeAt(0) >= FIRST_UNSPACED && HAS_UNSPACED.test(token);
}
