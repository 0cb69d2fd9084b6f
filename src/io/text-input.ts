import { isAscii } from 'node:buffer';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { InputError, UsageError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import { MAX_LINE_LENGTH } from '../core/limits.js';
import { describeBinary } from './binary-files.js';
import { encodingName } from './encodings.js';
import { explainFileError } from './file-errors.js';
import { isSingleByte, showsUtf8 } from './mistaken-encoding.js';
import { currentStep, noteInput } from './output/output-step.js';

export const STANDARD_INPUT = '-';

/** A file that is in memory, such as an upload. Its name only tells its format, and appears in messages. */
export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A path, or a file in memory. */
export type Input = string | NamedBytes;

export interface TextOptions {
  /** Overrides what the file declares. Without either, text is UTF-8. A byte-order mark outranks both. */
  readonly encoding?: string;
  /** Honours the encoding in an XML declaration. */
  readonly xml?: boolean;
}

const CHUNK_BYTES = 256 * 1024;

/** How messages name an input. */
export function inputName(path: Input): string {
  if (typeof path !== 'string') return path.name;
  return path === STANDARD_INPUT ? 'standard input' : path;
}

/** A fault in an input, at a line or in the whole of it. */
export function faultIn(path: Input, message: string, line?: number): InputError {
  return new InputError(message, { file: inputName(path), line });
}

/** Whether an input is a file on disk or in memory. Standard input and other pipes can be read only once. */
export function canReread(path: Input): boolean {
  if (typeof path !== 'string') return true;
  return path !== STANDARD_INPUT && existsSync(path) && statSync(path).isFile();
}

/** Keeps an input from being written to. The shell may have put a file behind standard input. */
export function noteReading(path: string): void {
  noteInput(path === STANDARD_INPUT ? 0 : path);
}

function openStream(input: Input): Readable {
  if (typeof input !== 'string') return Readable.from([input.bytes]);
  noteReading(input);
  return input === STANDARD_INPUT ? process.stdin : createReadStream(input, { highWaterMark: CHUNK_BYTES });
}

/** The bytes of a file or of standard input; a name that ends in `.gz` is unzipped. */
export async function* readBytes(path: Input): AsyncGenerator<Uint8Array> {
  const raw = openStream(path);
  try {
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    yield* /\.gz$/i.test(inputName(path)) ? pipeline(raw, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : raw;
  } catch (error) {
    throw explainFileError(error, inputName(path));
  }
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Decoded text, in pieces as it arrives. Bytes that are not valid in the encoding are an error. */
export async function* readTextChunks(path: Input, { encoding, xml }: TextOptions = {}): AsyncGenerator<string> {
  if (encoding !== undefined && !encodingName(encoding)) {
    throw new UsageError(`"${encoding}" is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  let isUtf8: boolean | undefined;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    // Past four bytes, the sniffer would obey a <meta charset> inside a sentence.
    const sniffing = {
      userEncoding: encoding && encodingName(encoding),
      defaultEncoding: 'utf-8',
      maxBytes: xml ? 1024 : 4,
    };
    decoder ??= new TextDecoder(getEncoding(bytes, sniffing), { fatal: true });
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      // The chunk may start inside a character, so the search for the fault skips its first three places.
      const lenient = new TextDecoder(decoder.encoding).decode(bytes, { stream });
      const before = lenient.slice(0, Math.max(0, lenient.indexOf('\uFFFD', 3)));
      throw faultIn(
        path,
        `these bytes are not valid ${decoder.encoding}. Name the file's encoding, as in --encoding windows-1252.`,
        line + countLineFeeds(before),
      );
    }
  };
  for await (const bytes of readBytes(path)) {
    const binary = !decoder && describeBinary(bytes, inputName(path), encoding);
    if (binary) throw faultIn(path, binary);
    const text = decode(bytes, true);
    if (encoding !== undefined && isUtf8 === undefined && !isAscii(bytes)) isUtf8 = showsUtf8(bytes);
    line += countLineFeeds(text);
    yield text;
  }
  if (isUtf8 && decoder && isSingleByte(decoder.encoding)) {
    currentStep()?.warnOnce(
      `${inputName(path)} is valid UTF-8, so reading it as ${decoder.encoding} garbles its letters. Leave out --encoding for this file.`,
    );
  }
  yield decode(new Uint8Array(), false);
}

/** The first piece of a file's text. It is empty for a pipe, which cannot be looked into and then read. */
export async function readHead(path: Input, options: TextOptions): Promise<string> {
  if (canReread(path)) for await (const head of readTextChunks(path, options)) return head;
  return '';
}

/** For one of several files that share an `--encoding`: a single-byte one is not meant for a file in UTF-8. */
export async function sharedEncodingFor(path: Input, encoding: string | undefined): Promise<string | undefined> {
  if (encoding === undefined || !isSingleByte(encoding) || !canReread(path)) return encoding;
  for await (const bytes of readBytes(path)) if (!isAscii(bytes)) return showsUtf8(bytes) ? 'utf-8' : encoding;
  return encoding;
}

/** Old Macintosh programs end lines in CR alone. In a text that has no LF, each CR becomes one. */
export async function* withLineFeeds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let head = '';
  let lineEnd: string | undefined;
  for await (const chunk of chunks) {
    head += chunk;
    lineEnd ??= chunk.includes('\n') ? '\n' : head.length > MAX_LINE_LENGTH ? '\r' : undefined;
    if (lineEnd === undefined) continue;
    yield lineEnd === '\n' ? head : head.replaceAll('\r', '\n');
    head = '';
  }
  yield head.replaceAll('\r', '\n');
}

/** Runs of whole lines as they arrive, with an LF between lines but none after the last. */
export async function* readLineRuns(path: string, options: TextOptions = {}): AsyncGenerator<string> {
  let rest = '';
  let line = 1;
  for await (const chunk of withLineFeeds(readTextChunks(path, options))) {
    const text = rest + chunk;
    let start = 0;
    for (let end = text.indexOf('\n', rest.length); ; end = text.indexOf('\n', start), line++) {
      if ((end < 0 ? text.length : end) - start > MAX_LINE_LENGTH) {
        if (start > 0) yield text.slice(0, start - 1);
        const message = `the line is longer than the limit of ${MAX_LINE_LENGTH} characters. Put each sentence on a line of its own.`;
        throw faultIn(path, message, line);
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
  return (await collect(readLineBatches(path, options))).flat();
}

/** The format that is named like a file's extension, in any case and before any `.gz`. */
export function formatByExtension<Format extends string>(formats: readonly Format[], path = ''): Format | undefined {
  return formats.find((format) => path.toLowerCase().replace(/\.gz$/, '').endsWith(`.${format}`));
}
