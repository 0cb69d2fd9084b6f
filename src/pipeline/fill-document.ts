import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import { formatByName, type PairOptions, type TranslateSegments } from '../formats/corpus-format.js';
import { declaredEncoding, PO_DECLARATION, XML_DECLARATION } from '../io/declared-encoding.js';
import { readBytes, readTextChunks } from '../io/text-input.js';
import { isBlank } from '../text/whitespace.js';

export { isDocument } from '../formats/corpus-format.js';

/** Gives one translation for each line. */
export type TranslateLines = (lines: string[]) => Promise<readonly string[]>;

export interface FilledDocument {
  /** The whole file, in the encoding that it came in if that can hold the translations, else in UTF-8. */
  readonly bytes: Uint8Array;
  /** Targets that were filled. */
  readonly filled: number;
}

const DECLARATION = new RegExp(`${XML_DECLARATION.source}|${PO_DECLARATION.source}`, 'i');
const BYTE_ORDER_MARK = '\ufeff';

/** Translates each distinct line once. The line ends inside a segment, and the spaces round its lines, stay. */
async function translateSegments(segments: readonly string[], translate: TranslateLines): Promise<string[]> {
  const split = segments.map((segment) => segment.split('\n'));
  const lines = [...new Set(split.flat().map((line) => line.trim()))].filter((line) => !isBlank(line));
  const translations = lines.length > 0 ? await translate(lines) : [];
  const translationOf = new Map(lines.map((line, at) => [line, translations[at]]));
  const translateLine = (line: string): string => line.replace(line.trim(), (text) => translationOf.get(text) ?? text);
  return split.map((segmentLines) => segmentLines.map(translateLine).join('\n'));
}

function encodeDocument(text: string, encoding: string, marked: boolean): Uint8Array {
  const whole = marked ? BYTE_ORDER_MARK + text : text;
  if (encoding === 'utf-16le') return Buffer.from(whole, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(whole, 'utf16le').swap16();
  const declared = DECLARATION.exec(text)?.[0];
  // The encoding standard reads ASCII as windows-1252, but other programs do not, and a template says CHARSET.
  if (encoding !== 'utf-8' && !/ascii/i.test(declared ?? '')) {
    try {
      return createSinglebyteEncoder(/8859.1$|latin.?1/i.test(declared ?? '') ? 'iso-8859-1' : encoding)(text);
    } catch {
      // The encoding lacks a character of the translations, or has several bytes to a character.
    }
  }
  if (declared === undefined) return Buffer.from(encoding === 'utf-8' ? whole : BYTE_ORDER_MARK + text);
  return Buffer.from(normalizeEncoding(declared) === 'utf-8' ? whole : whole.replace(DECLARATION, 'UTF-8'));
}

/** Fills the empty targets of an XLIFF, PO, CSV or TSV file, marks them for review, and keeps all else in it. */
export async function fillDocument(
  path: string,
  options: PairOptions,
  translate: TranslateLines,
): Promise<FilledDocument> {
  const format = await formatByName(path);
  if (!format?.fillTargets) throw new InputError('only XLIFF, PO, CSV and TSV files can be filled.', { file: path });
  const original = Buffer.concat(await collect(readBytes(path)));
  const marked = getBOMEncoding(original);
  const encoding = marked ?? options.encoding ?? (await declaredEncoding(path, DECLARATION)) ?? 'utf-8';
  const text = (await collect(readTextChunks(path, { encoding }))).join('');
  let filled = 0;
  const counting: TranslateSegments = (segments) => {
    filled += segments.length;
    return translateSegments(segments, translate);
  };
  const result = await format.fillTargets(text, path, options, counting);
  return {
    bytes: filled === 0 ? original : encodeDocument(result, normalizeEncoding(encoding) ?? encoding, marked !== null),
    filled,
  };
}
