import { normalizeEncoding } from '@exodus/bytes/encoding.js';

/** Windows's and gettext's names for encodings that the Encoding Standard knows by others. */
const CODE_PAGES: Readonly<Record<string, string>> = {
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  65001: 'utf-8',
};

/** The standard name of an encoding that can be read. */
export function encodingName(label: string): string | undefined {
  const page = /^(?:cp|ms|windows)-?(\d+)$/i.exec(label)?.[1];
  const name = normalizeEncoding(label) ?? (page && CODE_PAGES[page]);
  return name && name !== 'replacement' ? name : undefined;
}

/** Whether an encoding, by its standard name, is one of the old ones for Chinese, Japanese and Korean. */
export function isMultiByte(encoding: string): boolean {
  return /^(?:big5|euc-|gb|shift_jis|iso-2022)/.test(encoding);
}
