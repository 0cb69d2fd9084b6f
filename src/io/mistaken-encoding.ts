/** Any bytes are valid in a single-byte encoding, so reading UTF-8 in one garbles it without an error. */
import { encodingName, isMultiByte } from './encodings.js';

export function isSingleByte(encoding: string): boolean {
  const name = encodingName(encoding);
  return name !== undefined && !name.startsWith('utf-') && !isMultiByte(name);
}

/** Whether bytes are valid UTF-8 with more than ASCII in it. They may end inside a character. */
export function showsUtf8(bytes: Uint8Array): boolean {
  try {
    return /\P{ASCII}/u.test(
      new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes, { stream: true }),
    );
  } catch {
    return false;
  }
}
