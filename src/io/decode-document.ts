/** Reads a whole document, in a way that lets it be written back as it came. */
import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { collect } from '../core/executor.js';
import { MAX_DOCUMENT_BYTES } from '../core/limits.js';
import { declaredEncoding } from './declared-encoding.js';
import { type DocumentEncoding, encodeDocument } from './encode-document.js';
import { faultIn, type Input, inputName, readBytes, readTextChunks } from './text-input.js';

export interface DecodedDocument {
  /** As messages name it. */
  readonly file: string;
  readonly text: string;
  readonly encoding: string;
  /** The bytes of an edited text. An unchanged one gives the bytes that were read. */
  encode(edited: string): Buffer;
}

export async function readWholeFile(input: Input): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of readBytes(input)) {
    length += chunk.length;
    if (length > MAX_DOCUMENT_BYTES)
      throw faultIn(input, `it is larger than the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB. Split it.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `chosen` overrides the encoding that the file declares. */
export async function decodeDocument(
  input: Input,
  format: Pick<DocumentEncoding, 'declaration' | 'escapeCharacter'>,
  chosen?: string,
): Promise<DecodedDocument> {
  const bytes = await readWholeFile(input);
  // The bytes are unzipped already.
  const held = { name: inputName(input).replace(/\.gz$/i, ''), bytes };
  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? (await declaredEncoding(held, format.declaration, chosen)) ?? 'utf-8';
  const text = (await collect(readTextChunks(held, { encoding }))).join('');
  const form = { ...format, encoding, hasByteOrderMark: marked !== null, original: text };
  const encode = (edited: string): Buffer => (edited === text ? bytes : Buffer.from(encodeDocument(edited, form)));
  return { file: inputName(input), text, encoding, encode };
}
