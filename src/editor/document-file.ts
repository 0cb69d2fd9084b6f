/** Takes a file apart into the editor's rows, and puts it together again. */
import { InputError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import type { TranslateSegments } from '../formats/bitext/corpus-format.js';
import { documentFormatOf } from '../formats/documents/document-format.js';
import { decodeDocument } from '../io/decode-document.js';
import type { NamedBytes } from '../io/text-input.js';
import { fillSegments, readSegments } from '../jobs/fill-document.js';
import { isBlank } from '../text/whitespace.js';
import type { RowSegment } from './rows.js';

export const MAX_ROWS = 100_000;

export interface DocumentContent {
  /** Plain text has a row for each line that is not blank, and its sources may be changed. */
  readonly plain: boolean;
  readonly languages: Sides<string>;
  readonly segments: readonly RowSegment[];
}

/** The lines are at the even places, and their ends between them. */
const linesAndEnds = (text: string): string[] => text.split(/(\r\n?|\n)/);

function lineSegments(text: string): RowSegment[] {
  return linesAndEnds(text).flatMap((piece, at) => (isBlank(piece) ? [] : { text: piece, line: at / 2 + 1 }));
}

export async function readDocument(
  file: NamedBytes,
  languages: Sides<string>,
  pasted: boolean,
): Promise<DocumentContent> {
  const plain = pasted || (await documentFormatOf(file)) === undefined;
  const found: readonly RowSegment[] = plain
    ? lineSegments((await decodeDocument(file, {})).text)
    : await readSegments(file, { languages, refillFuzzy: true });
  if (found.length === 0) {
    const cause = plain ? 'it holds no text.' : 'it holds no text that lacks a translation.';
    throw new InputError(cause, { file: file.name });
  }
  if (found.length > MAX_ROWS)
    throw new InputError(`it has ${found.length} rows, and the limit is ${MAX_ROWS}. Split it.`, { file: file.name });
  const segments = found.map(({ text, line, formats, count, context, fuzzy }) => ({
    text,
    line,
    formats,
    count,
    context,
    fuzzy,
  }));
  return { plain, languages, segments };
}

export async function writeDocument(
  file: NamedBytes,
  { plain, languages, segments }: DocumentContent,
  translate: TranslateSegments,
): Promise<Uint8Array> {
  if (plain) {
    const { text, encode } = await decodeDocument(file, {});
    const pieces = linesAndEnds(text);
    const drafts = await translate(segments);
    for (const [at, { line }] of segments.entries()) pieces[2 * (line - 1)] = drafts[at].translation;
    return encode(pieces.join(''));
  }
  return fillSegments(file, { languages, refillFuzzy: true }, (found) => {
    if (found.length === segments.length && found.every(({ text }, at) => text === segments[at].text))
      return translate(found);
    const cause = 'this release divides the file into other rows. Open it again, and what you confirmed is recalled.';
    throw new InputError(cause, { file: file.name });
  });
}
