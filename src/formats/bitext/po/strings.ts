/** The strings of a PO file, which have C's escapes. */
import { TextDecoder } from '@exodus/bytes/encoding.js';

const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
  '"': '"',
  '\\': '\\',
};
const LETTERS = new Map(Object.entries(ESCAPED).map(([letter, character]) => [character, letter]));
/** `msgfmt` refuses these two, but PHP's tools and people write them. */
const UNESCAPED: Readonly<Record<string, string>> = { ...ESCAPED, "'": "'", '?': '?', '\n': '' };

const BYTE = /\\(?:[0-7]{1,3}|x[\da-fA-F]+)/g;
const ESCAPE = new RegExp(String.raw`((?:${BYTE.source}(?:\\\n)*)+)|\\(.)`, 'gs');

export function quotePo(text: string): string {
  const escaped = text.replace(/["\\\p{Cc}]/gu, (character) => {
    if (character > '\x7f') return character;
    return `\\${LETTERS.get(character) ?? character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  });
  return `"${escaped}"`;
}

const byteOf = (code: string): number =>
  code[1] === 'x' ? Number.parseInt(code.slice(2), 16) : Number.parseInt(code.slice(1), 8);

/**
 * The text of adjacent strings, given without their quotation marks. Octal and hexadecimal escapes are bytes in the
 * file's encoding, and a character's bytes may lie in two strings. Throws a `TypeError` if they are not valid in it.
 */
export function unquotePo(strings: readonly string[], encoding: string): string {
  return strings.join('\\\n').replace(ESCAPE, (whole, bytes: string | undefined, letter: string) => {
    if (bytes === undefined) return UNESCAPED[letter] ?? whole;
    const decoder = new TextDecoder(encoding.startsWith('utf-') ? 'utf-8' : encoding, { fatal: true });
    return decoder.decode(Uint8Array.from(bytes.match(BYTE) ?? [], byteOf));
  });
}
