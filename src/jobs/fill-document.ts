import { InputError, UsageError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import {
  oneLine,
  type PairOptions,
  type PlacedSegment,
  type TranslateSegments,
} from '../formats/bitext/corpus-format.js';
import { type DocumentFormat, documentFormatOf, type FormatOptions } from '../formats/documents/document-format.js';
import { isOverlongSource, OVERLONG_SOURCE } from '../inputs/source-lines.js';
import { decodeDocument, readWholeFile } from '../io/decode-document.js';
import { faultIn, type Input, inputName, sharedEncodingFor } from '../io/text-input.js';
import type { Warning } from '../meaning/warnings.js';
import type { Draft, Segment } from '../translate/segment.js';

export interface DocumentOptions extends PairOptions, FormatOptions {
  /** For a JSON or Android file: its translation so far. The result is that file, with drafts for its missing keys. */
  readonly existing?: Input;
  /** For a PO file: drafts its fuzzy entries afresh too. */
  readonly refillFuzzy?: boolean;
}

/** Gives one translation or draft for each text. `segments` holds the same texts, with what else the file says of them. */
export type TranslateTexts = (texts: string[], segments: readonly Segment[]) => Promise<readonly (string | Draft)[]>;

/** A draft's warning, with the line of its source in the file as it was given. */
export interface PlacedWarning extends Warning {
  readonly line: number;
}

/** A document with its drafts in place. */
export interface FilledDocument {
  /** The whole file, in the encoding that it came in if that can hold the translations, else in UTF-8. */
  readonly bytes: Uint8Array;
  /** Segments that were translated. */
  readonly filled: number;
  /** PO and XLIFF files also hold these, as comments and notes. */
  readonly warnings: readonly PlacedWarning[];
}

/** Translates each distinct segment once. */
async function draftSegments(segments: readonly PlacedSegment[], translate: TranslateTexts): Promise<Draft[]> {
  const plain = segments.map(({ text, formats, count, context }) => ({ text, formats, count, context }));
  const keys = plain.map((segment) => JSON.stringify(segment));
  const byKey = new Map(keys.map((key, at) => [key, plain[at]]));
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

function refuseOverlong(segments: readonly PlacedSegment[], language: string, file: string): void {
  const overlong = segments.find((segment) => isOverlongSource(segment.text, language));
  if (overlong) throw new InputError(OVERLONG_SOURCE, { file, line: overlong.line });
}

/** The file's format, if the file can be filled with these options. */
async function fillableFormat(input: Input, options: DocumentOptions): Promise<DocumentFormat> {
  const format = await documentFormatOf(input, options);
  if (options.existing !== undefined && !format?.keyed)
    throw new UsageError('--existing is for JSON and Android files.');
  if (format?.fillTargets || format?.fillBytes) return format;
  const formats = 'XLIFF, PO, CSV, TSV, JSON, Android, Markdown, HTML, subtitle and Word';
  throw faultIn(input, `only ${formats} files can be filled.`);
}

/**
 * The step under `fillDocument`. `translate` is called once, with every segment in order and its line, so that equal
 * segments can be given different translations.
 */
export async function fillSegments(
  input: Input,
  options: DocumentOptions,
  translate: TranslateSegments,
): Promise<Uint8Array> {
  const format = await fillableFormat(input, options);
  const file = inputName(input);
  let count = 0;
  const checked: TranslateSegments = (segments) => {
    refuseOverlong(segments, options.languages.source, file);
    count += segments.length;
    return translate(segments);
  };
  if (format.fillBytes) return format.fillBytes(await readWholeFile(input), file, checked);
  const { text, encoding, encode } = await decodeDocument(input, format, options.encoding);
  const existing =
    options.existing === undefined
      ? undefined
      : await decodeDocument(options.existing, format, await sharedEncodingFor(options.existing, options.encoding));
  const result = (await format.fillTargets?.(text, file, { ...options, encoding, existing }, checked)) ?? text;
  return existing ? existing.encode(result) : encode(count === 0 ? text : result);
}

/**
 * Fills the empty targets of an XLIFF, PO, CSV or TSV file and marks them for review, or translates a JSON, Android,
 * Markdown, HTML, subtitle or Word file. All else in it is kept. `input` is a path, or `{ name, bytes }`.
 */
export async function fillDocument(
  input: Input,
  options: DocumentOptions,
  translate: TranslateTexts,
): Promise<FilledDocument> {
  let filled = 0;
  const warnings: PlacedWarning[] = [];
  const bytes = await fillSegments(input, options, async (segments) => {
    const drafts = await draftSegments(segments, translate);
    filled += drafts.length;
    drafts.forEach((draft, at) => {
      for (const warning of draft.warnings) warnings.push({ ...warning, line: segments[at].line });
    });
    return drafts;
  });
  return { bytes, filled, warnings };
}

/** Translates a page or a fragment of HTML. */
export async function translateHtml(
  html: string,
  languages: Sides<string>,
  translate: TranslateTexts,
): Promise<string> {
  const { fillTargets } = await import('../formats/documents/html.js');
  const file = 'the HTML';
  return fillTargets(html, file, { languages }, (segments) => {
    refuseOverlong(segments, languages.source, file);
    return draftSegments(segments, translate);
  });
}

/** The segments that `fillDocument` would translate, in order. */
export async function readSegments(input: Input, options: DocumentOptions): Promise<readonly PlacedSegment[]> {
  let found: readonly PlacedSegment[] = [];
  await fillSegments(input, options, async (segments) => {
    found = segments;
    return segments.map(({ text }) => ({ translation: text, warnings: [] }));
  });
  return found;
}

/** A document's paragraphs, cells, cues or strings in order, each as one line with no markup. */
export async function readProse(
  input: Input,
  language: string,
  options: FormatOptions = {},
): Promise<{ text: string; line: number }[]> {
  const segments = await readSegments(input, { ...options, languages: { source: language, target: language } });
  return segments
    .map(({ text, prose = oneLine(text), line }) => ({ text: prose, line }))
    .filter(({ text }) => text !== '');
}
