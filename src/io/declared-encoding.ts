import { isAscii, isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { InputError } from '../core/errors.js';
import { encodingName, isMultiByte } from './encodings.js';
import { canReread, type Input, inputName, readBytes } from './text-input.js';

/** Each finds an encoding's name in the head of a file. */
export const XML_DECLARATION = /(?<=^\s{0,99}<\?xml[^>]{0,99}encoding\s?=\s?["'])[\w.:-]+/;
export const PO_DECLARATION = /(?<=Content-Type:[^\n]{0,99}charset=)[\w.:-]+/i;

const HEAD_BYTES = 1 << 16;

function legacyEncoding(label: string, file: string): string {
  // A template's placeholder says nothing, and reading will name the line that is not UTF-8.
  const name = label === 'CHARSET' ? 'utf-8' : encodingName(label);
  if (name) return name;
  throw new InputError(
    `its encoding, ${label}, cannot be read. Convert it to UTF-8, or name another with --encoding.`,
    { file },
  );
}

/**
 * The encoding of a file that may declare one, unless the user has `chosen` it. Editors save UTF-8 under an old header,
 * and text in another encoding is next to never valid UTF-8, so a declaration counts only if the first bytes outside
 * ASCII are not. A pipe cannot be looked into beforehand, and gives no answer.
 */
export async function declaredEncoding(
  path: Input,
  declaration: RegExp | undefined,
  chosen?: string,
): Promise<string | undefined> {
  if (chosen !== undefined) return encodingName(chosen) ?? chosen;
  if (!declaration || !canReread(path)) return undefined;
  let label: string | undefined;
  for await (const bytes of readBytes(path)) {
    if (label === undefined) {
      const marked = getBOMEncoding(bytes);
      if (marked) return marked;
      label = declaration.exec(Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1'))?.[0];
      // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
      if (label === undefined || encodingName(label)?.startsWith('utf-')) return 'utf-8';
    }
    if (isAscii(bytes)) continue;
    const wholeCharacters = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
    // A few Chinese characters can pass for two-byte UTF-8, but in UTF-8 they would take three bytes.
    const isPlausible = !isMultiByte(encodingName(label) ?? '') || bytes.some((byte) => byte >= 0xe0);
    return isPlausible && isUtf8(wholeCharacters) ? 'utf-8' : legacyEncoding(label, inputName(path));
  }
  return encodingName(label ?? '') ?? 'utf-8';
}
