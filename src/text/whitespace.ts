/**
 * The one idea of whitespace, as the inside of a character class: Unicode's spaces and line ends, the byte-order
 * mark, and the control characters, which no format can be trusted to carry.
 */
export const WHITESPACE: string = String.raw`\s\x00-\x1f\x7f-\x9f`;

const WHITESPACE_CHARACTER = new RegExp(`[${WHITESPACE}]`);
const TOKEN = new RegExp(`[^${WHITESPACE}]+`, 'g');

export function isWhitespace(code: number): boolean {
  if (code <= 0xa0) return code <= 0x20 || code >= 0x7f;
  return code >= 0x1680 && WHITESPACE_CHARACTER.test(String.fromCharCode(code));
}

/** The runs of characters between whitespace, exactly as they are. */
export function splitTokens(line: string): string[] {
  return line.match(TOKEN) ?? [];
}

export const hasWhitespace = (text: string): boolean => WHITESPACE_CHARACTER.test(text);

export function isBlank(text: string): boolean {
  return text.search(TOKEN) < 0;
}
