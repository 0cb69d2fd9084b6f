import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import {
  formatByName,
  type PairOptions,
  type PlacedSegment,
  type TranslateSegments,
} from '../formats/corpus-format.js';
import { declaredEncoding, PO_DECLARATION, XML_DECLARATION } from '../io/declared-encoding.js';
import { readBytes, readTextChunks } from '../io/text-input.js';
import type { Draft, Segment, Warning } from '../translate/segment.js';
import { isOverlongSource, OVERLONG_SOURCE } from './inputs/source-lines.js';

export { isDocument } from '../formats/corpus-format.js';

/** Gives one translation or draft for each text. `segments` holds the same texts, with what else the file says of them. */
export type TranslateTexts = (texts: string[], segments: readonly Segment[]) => Promise<readonly (string | Draft)[]>;

/** A draft's warning, with the line of its source in the file as it was given. */
export interface PlacedWarning extends Warning {
  readonly line: number;
}

export interface FilledDocument {
  /** The whole file, in the encoding that it came in if that can hold the translations, else in UTF-8. */
  readonly bytes: Uint8Array;
  /** Targets that were filled. */
  readonly filled: number;
  /** PO and XLIFF files also hold these, as comments and notes. */
  readonly warnings: readonly PlacedWarning[];
}

const DECLARATION = new RegExp(`${XML_DECLARATION.source}|${PO_DECLARATION.source}`, 'i');
const BYTE_ORDER_MARK = '\ufeff';

/** Translates each distinct segment once. */
async function draftSegments(segments: readonly PlacedSegment[], translate: TranslateTexts): Promise<Draft[]> {
  const keys = segments.map(({ text, formats, count }) => JSON.stringify([text, formats, count]));
  const byKey = new Map(segments.map(({ line: _, ...segment }, at) => [keys[at], segment]));
  const distinct = [...byKey.values()];
  const texts = distinct.map((segment) => segment.text);
  const results = texts.length > 0 ? await translate(texts, distinct) : [];
  const resultOf = new Map([...byKey.keys()].map((key, at) => [key, results[at]]));
  return keys.map((key, at) => {
    const result = resultOf.get(key) ?? segments[at].text;
    return typeof result === 'string' ? { translation: result, warnings: [] } : result;
  });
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
  translate: TranslateTexts,
): Promise<FilledDocument> {
  const format = await formatByName(path);
  if (!format?.fillTargets) throw new InputError('only XLIFF, PO, CSV and TSV files can be filled.', { file: path });
  const original = Buffer.concat(await collect(readBytes(path)));
  const marked = getBOMEncoding(original);
  const encoding = marked ?? options.encoding ?? (await declaredEncoding(path, DECLARATION)) ?? 'utf-8';
  const text = (await collect(readTextChunks(path, { encoding }))).join('');
  let filled = 0;
  const warnings: PlacedWarning[] = [];
  const recording: TranslateSegments = async (segments) => {
    const overlong = segments.find((segment) => isOverlongSource(segment.text, options.languages.source));
    if (overlong) throw new InputError(OVERLONG_SOURCE, { file: path, line: overlong.line });
    const drafts = await draftSegments(segments, translate);
    filled += drafts.length;
    drafts.forEach((draft, at) => {
      for (const warning of draft.warnings) warnings.push({ ...warning, line: segments[at].line });
    });
    return drafts;
  };
  const result = await format.fillTargets(text, path, options, recording);
  return {
    bytes: filled === 0 ? original : encodeDocument(result, normalizeEncoding(encoding) ?? encoding, marked !== null),
    filled,
    warnings,
  };
}
