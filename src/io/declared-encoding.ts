import { isAscii, isUtf8 } from 'node:buffer';
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { canReread, readBytes } from './text-input.js';

/** Each finds an encoding's name in the head of a file. */
export const XML_DECLARATION = /(?<=^\s{0,99}<\?xml[^>]{0,99}encoding\s?=\s?["'])[\w.:-]+/;
export const PO_DECLARATION = /(?<=Content-Type:[^\n]{0,99}charset=)[\w.:-]+/i;

const HEAD_BYTES = 1 << 16;

/**
 * The encoding of a file that may declare one. Editors save UTF-8 under an old header, and text in another encoding
 * is next to never valid UTF-8, so a declaration counts only if the first bytes outside ASCII are not.
 * A pipe cannot be looked into beforehand, and gives no answer.
 */
export async function declaredEncoding(path: string, declaration: RegExp): Promise<string | undefined> {
  if (!canReread(path)) return undefined;
  let declared: string | undefined;
  for await (const bytes of readBytes(path)) {
    if (declared === undefined) {
      const marked = getBOMEncoding(bytes);
      if (marked) return marked;
      declared =
        normalizeEncoding(declaration.exec(Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1'))?.[0] ?? '') ??
        'utf-8';
      // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
      if (declared.startsWith('utf-')) return 'utf-8';
    }
    if (!isAscii(bytes))
      return isUtf8(bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1)) ? 'utf-8' : declared;
  }
  return declared ?? 'utf-8';
}
