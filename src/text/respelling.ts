/** Rules that rewrite the words of one spelling system in another, such as `qu` to `k`. */

/** A space in either string is the edge of a word. */
export interface SpellingRule {
  readonly from: string;
  readonly to: string;
}

/** Applies each rule in turn to a lower-cased word. */
export function respell(word: string, rules: readonly SpellingRule[]): string {
  return rules.reduce((spelt, { from, to }) => ` ${spelt} `.replaceAll(from, () => to).trim() || spelt, word);
}
