import type { ScoredTranslation } from '../../translate/line-translation.js';

/** The target tokens, each with the space that the translation has before it, if any. */
export function writtenTokens({ translation, targetTokens }: ScoredTranslation): string[] {
  let at = 0;
  return targetTokens.map((token) => {
    const space = /\s/.test(translation[at] ?? '') ? ' ' : '';
    const found = translation.indexOf(token, at);
    // A token may be spelt differently in the text, as a tag with spaces is.
    at = found < 0 ? at + space.length + token.length : found + token.length;
    return space + token;
  });
}
