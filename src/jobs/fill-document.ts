import { getBOMEncoding } from '@exodus/bytes/encoding.js';
import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import {
  formatOfFile,
  type PairOptions,
  type PlacedSegment,
  type TranslateSegments,
} from '../formats/bitext/corpus-format.js';
import { isOverlongSource, OVERLONG_SOURCE } from '../inputs/source-lines.js';
import { declaredEncoding } from '../io/declared-encoding.js';
import { encodeDocument } from '../io/encode-document.js';
import { readBytes, readTextChunks } from '../io/text-input.js';
import type { Warning } from '../meaning/warnings.js';
import type { Draft, Segment } from '../translate/segment.js';

export { isDocument } from '../formats/bitext/corpus-format.js';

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

/** Translates each distinct segment once. */
async function draftSegments(segments: readonly PlacedSegment[], translate: TranslateTexts): Promise<Draft[]> {
  const keys = segments.map(({ text, formats, count }) => JSON.stringify([text, formats, count]));
  const byKey = new Map(segments.map(({ text, formats, count }, at) => [keys[at], { text, formats, count }]));
  const distinct = [...byKey.values()];
  const texts = distinct.map((segment) => segment.text);
  const results = texts.length > 0 ? await translate(texts, distinct) : [];
  const resultOf = new Map([...byKey.keys()].map((key, at) => [key, results[at]]));
  return keys.map((key, at) => {
    const result = resultOf.get(key) ?? segments[at].text;
    const { translation, warnings } = typeof result === 'string' ? { translation: result, warnings: [] } : result;
    return { translation, warnings: [...warnings, ...(segments[at].check?.(translation) ?? [])] };
  });
}

/** Fills the empty targets of an XLIFF, PO, CSV or TSV file, marks them for review, and keeps all else in it. */
export async function fillDocument(
  path: string,
  options: PairOptions,
  translate: TranslateTexts,
): Promise<FilledDocument> {
  const format = await formatOfFile(path, options);
  if (!format?.fillTargets) throw new InputError('only XLIFF, PO, CSV and TSV files can be filled.', { file: path });
  const original = Buffer.concat(await collect(readBytes(path)));
  const marked = getBOMEncoding(original);
  const encoding = marked ?? (await declaredEncoding(path, format.declaration, options.encoding)) ?? 'utf-8';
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
  const result = await format.fillTargets(text, path, { ...options, encoding }, recording);
  const form = { ...format, encoding, hasByteOrderMark: marked !== null, original: text };
  return { bytes: filled === 0 ? original : encodeDocument(result, form), filled, warnings };
}
