/** Labels in the Sub-Tree Aligner's files, where `::` joins those of a unary chain. */
import { escapePenn, unescapePenn } from './penn.js';

export const CHAIN_JOINER = '::';

/** A colon that could be taken for part of a joiner becomes `%3A`. The Penn tag `:` needs no escape. */
export function escapeLabel(label: string): string {
  return label === ':' ? label : escapePenn(label).replace(/:(?=:|$)|%(?=3A|25)/g, encodeURIComponent);
}

export function unescapeLabel(text: string): string {
  return unescapePenn(text.replace(/%3A|%25/g, decodeURIComponent));
}

export function splitChain(text: string): string[] {
  return text.includes(CHAIN_JOINER) ? Array.from(text.matchAll(/(.+?)(?:::|$)/gs), (match) => match[1]) : [text];
}
