import { createReadStream, existsSync, statSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { InputError, UsageError } from '../core/errors.js';
import { MAX_LINE_LENGTH } from '../core/limits.js';
import { explainFileError } from './file-errors.js';
import { noteInput } from './output/output-step.js';

export const STANDARD_INPUT = '-';

export interface TextOptions {
  /** Overrides what the file declares. Without either, text is UTF-8. A byte-order mark outranks both. */
  readonly encoding?: string;
  /** Honours the encoding in an XML declaration. */
  readonly xml?: boolean;
}

const CHUNK_BYTES = 256 * 1024;

/** How messages name an input. */
export function inputName(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

/** Whether an input is a file on disk. Standard input and other pipes can be read only once. */
export function canReread(path: string): boolean {
  return path !== STANDARD_INPUT && existsSync(path) && statSync(path).isFile();
}

/** Keeps an input from being written to. The shell may have put a file behind standard input. */
export function noteReading(path: string): void {
  noteInput(path === STANDARD_INPUT ? 0 : path);
}

/** The bytes of a file or of standard input; a name that ends in `.gz` is unzipped. */
export async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  noteReading(path);
  const raw: Readable =
    path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  try {
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    yield* /\.gz$/i.test(path) ? pipeline(raw, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : raw;
  } catch (error) {
    throw explainFileError(error, inputName(path));
  }
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Refuses the files that are most often mistaken for text, by their first bytes. */
function checkIsText(bytes: Uint8Array, path: string, encoding: string | undefined): void {
  const head = Buffer.from(bytes.subarray(0, 8)).toString('hex');
  const refuse = (message: string) => new InputError(message, { file: inputName(path) });
  if (/^(?:504b0304|d0cf11e0)/.test(head))
    throw refuse('this is a workbook, Word file or zip archive. Save it as CSV or plain text, or unpack the archive.');
  if (head.startsWith('1f8b08')) throw refuse('this is gzipped. Unzip it, or give a file whose name ends in .gz.');
  // The zero bytes would pass for spaces between the letters.
  if (encoding === undefined && /^(?:(?!00)..00){4}|^(?:00(?!00)..){4}/.test(head))
    throw refuse(`this looks like UTF-16 with no byte-order mark. Try --encoding utf-16${bytes[0] ? 'le' : 'be'}.`);
}

/** Decoded text, in pieces as it arrives. Bytes that are not valid in the encoding are an error. */
export async function* readTextChunks(path: string, { encoding, xml }: TextOptions = {}): AsyncGenerator<string> {
  if (encoding !== undefined && !normalizeEncoding(encoding)) {
    throw new UsageError(`"${encoding}" is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    // Past four bytes, the sniffer would obey a <meta charset> inside a sentence.
    const sniffing = { userEncoding: encoding, defaultEncoding: 'utf-8', maxBytes: xml ? 1024 : 4 };
    decoder ??= new TextDecoder(getEncoding(bytes, sniffing), { fatal: true });
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      // The chunk may start inside a character, so the search for the fault skips its first three places.
      const lenient = new TextDecoder(decoder.encoding).decode(bytes, { stream });
      const before = lenient.slice(0, Math.max(0, lenient.indexOf('\uFFFD', 3)));
      throw new InputError(
        `these bytes are not valid ${decoder.encoding}. Name the file's encoding, as in --encoding windows-1252.`,
        { file: inputName(path), line: line + countLineFeeds(before) },
      );
    }
  };
  for await (const bytes of readBytes(path)) {
    if (!decoder) checkIsText(bytes, path, encoding);
    const text = decode(bytes, true);
    line += countLineFeeds(text);
    yield text;
  }
  yield decode(new Uint8Array(), false);
}

/** Runs of whole lines as they arrive, with an LF between lines but none after the last. Only LF ends a line. */
export async function* readLineRuns(path: string, options: TextOptions = {}): AsyncGenerator<string> {
  let rest = '';
  let line = 1;
  for await (const chunk of readTextChunks(path, options)) {
    const text = rest + chunk;
    let start = 0;
    for (let end = text.indexOf('\n', rest.length); ; end = text.indexOf('\n', start), line++) {
      if ((end < 0 ? text.length : end) - start > MAX_LINE_LENGTH) {
        throw new InputError(
          `the line is longer than the limit of ${MAX_LINE_LENGTH} characters. Lines must end in LF or CRLF.`,
          { file: inputName(path), line },
        );
      }
      if (end < 0) break;
      start = end + 1;
    }
    rest = text.slice(start);
    if (start > 0) yield text.slice(0, start - 1);
  }
  if (rest !== '') yield rest;
}

/** Lines without their ends, in batches as they arrive. A CR before the LF is dropped. */
export async function* readLineBatches(path: string, options: TextOptions = {}): AsyncGenerator<string[]> {
  const withoutReturn = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : line);
  for await (const run of readLineRuns(path, options)) yield run.split('\n').map(withoutReturn);
}

/** Every line of a file that fits in memory. */
export async function readLines(path: string, options: TextOptions = {}): Promise<string[]> {
  const batches: string[][] = [];
  for await (const batch of readLineBatches(path, options)) batches.push(batch);
  return batches.flat();
}
