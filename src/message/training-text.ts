/** A pair of messages as the corpus holds it: without access keys and other soft features, so that words are whole. */
import type { Sides } from '../corpus/corpus.js';
import { VISIBLE_SPACE } from '../text/codes.js';
import { takeAccessKey } from './access-keys.js';
import { plainText } from './soft-features.js';

/** Most lines of a large corpus have none of these. */
const MAY_BE_SOFT = /[_&<\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069]/;

/** A marker in a word that the other side has too is part of a name, as in `file_name`. */
export function plainPair({ source, target }: Sides<string>): Sides<string> {
  if (!MAY_BE_SOFT.test(source) && !MAY_BE_SOFT.test(target)) return { source, target };
  const withoutKey = (text: string, other: string): string => {
    const isKeyed = (word: string): boolean =>
      /[_&][\p{L}\p{N}]/u.test(other) && !other.replace(/[_&]/g, '').includes(word);
    return plainText(takeAccessKey(text, isKeyed).text).text;
  };
  return { source: withoutKey(source, target), target: withoutKey(target, source) };
}

/** Tokens that were cut with their soft features in, without those. Each keeps its place, and may become empty. */
export function plainTokens(tokens: readonly string[]): string[] {
  const plain = tokens.map((token) => plainText(token).text.replace(/^([^_&]*)[_&](?=[\p{L}\p{N}][^_&;]*$)/u, '$1'));
  const appended = tokens.findIndex((_, at) => /^[(（][_&]\w[)）]$/.test(tokens.slice(at, at + 3).join('')));
  return appended < 0
    ? plain
    : plain.fill('', tokens[appended - 1] === VISIBLE_SPACE ? appended - 1 : appended, appended + 3);
}
