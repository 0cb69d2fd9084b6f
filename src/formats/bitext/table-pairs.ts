/** CSV and TSV files, as a corpus and as a document to fill. */
import { InputError } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import type { TextPair } from '../../corpus/text-pair.js';
import { readTextChunks } from '../../io/text-input.js';
import { isBlank } from '../../text/whitespace.js';
import { type FileOptions, type FillTargets, type NamedLanguages, oneLine, type ReadPairs } from './corpus-format.js';
import { cellReader } from './own-tables.js';
import { formatRow, isBlankRow, openTable, type TableRow, writtenCells } from './table.js';
import {
  findLayout,
  headerLanguages,
  headingOf,
  NEEDS_REVIEW,
  REVIEW_HEADING,
  type TableLayout,
} from './table-layout.js';

export async function findLanguages(path: string, options: FileOptions): Promise<NamedLanguages> {
  for await (const rows of (await openTable(readTextChunks(path, options), path)).rows) {
    const all = headerLanguages(rows, options);
    return { all, source: all.length === 2 ? all[0] : undefined };
  }
  return { all: [] };
}

/** The rows that hold data: not titles, blank rows, or the header, which files that were joined repeat. */
function dataRows(rows: readonly TableRow[], { firstLine, width, header }: TableLayout, file: string): TableRow[] {
  return rows.filter((row) => {
    if (row.line < firstLine || isBlankRow(row) || header?.cells.every((cell, at) => cell === row.cells[at]))
      return false;
    if (row.cells.slice(width).every(isBlank)) return true;
    const message = `this row has ${row.cells.length} cells, but the table has ${width} columns. Put a cell that holds the separator in quotation marks.`;
    throw new InputError(message, { file, line: row.line });
  });
}

export const readPairs: ReadPairs = async function* (path, options, skip) {
  let layout: TableLayout | undefined;
  let textOf: ((cell: string) => string) | undefined;
  const table = await openTable(readTextChunks(path, options), path);
  for await (const rows of table.rows) {
    if (!layout && rows.every(isBlankRow)) continue;
    layout ??= findLayout(rows, options, path, table.dialect.delimiter);
    textOf ??= await cellReader(path, rows, layout);
    const { columns, idColumn, firstPairLine } = layout;
    const pairs: TextPair[] = [];
    for (const row of dataRows(rows, layout, path)) {
      const [cells, line] = [row.cells.map(textOf), row.line];
      const text = (column: number): string => oneLine(cells[column] ?? '');
      const isMarked = cells.at(-1) === NEEDS_REVIEW && cells.length - 1 > Math.max(columns.source, columns.target);
      const id = idColumn === undefined ? undefined : text(idColumn);
      if (line < firstPairLine) skip('taken for a title');
      else if (isMarked) skip('awaiting review');
      else pairs.push({ source: text(columns.source), target: text(columns.target), file: path, line, id });
    }
    yield pairs;
  }
};

/** Drafts are marked in a last column, which is added unless an earlier run did so. */
export const fillTargets: FillTargets = async (text, file, options, translate) => {
  const { dialect, rowEnd, rows: batches } = await openTable([text], file);
  const rows = (await collect(batches)).flat();
  if (rows.every(isBlankRow)) return text;
  const layout = findLayout(rows, options, file, dialect.delimiter);
  const { header, columns, width } = layout;
  const body = dataRows(rows, layout, file);
  const gaps = body.filter(
    ({ cells }) => !isBlank(cells[columns.source] ?? '') && isBlank(cells[columns.target] ?? ''),
  );
  if (gaps.length === 0) return text;
  const textOf = await cellReader(file, rows, layout);
  const translations = await translate(gaps.map(({ cells, line }) => ({ text: textOf(cells[columns.source]), line })));
  const drafts = new Map(gaps.map((row, at) => [row, translations[at]]));

  const isMarkOrBlank = ({ cells }: TableRow): boolean => [NEEDS_REVIEW, ''].includes(cells[width - 1] ?? '');
  const hasReview =
    width > 2 &&
    body.every(isMarkOrBlank) &&
    (header ? headingOf(header.cells[width - 1]) === REVIEW_HEADING : body.some(({ cells }) => cells[width - 1]));
  const reviewColumn = hasReview ? width - 1 : width;
  const lines = text.split(rowEnd === '\r' ? /(?<=\r)/ : /(?<=\n)/);
  for (const row of header ? [header, ...body] : body) {
    const [start, end] = [row.line - 1, row.line - 1 + row.lineCount];
    const [, raw, lineEnd] = /^(.*?)(\r?\n?)$/s.exec(lines.slice(start, end).join('')) ?? [];
    const draft = drafts.get(row);
    let written = raw + dialect.delimiter.repeat(Math.max(0, reviewColumn + 1 - row.cells.length));
    if (row === header && !hasReview) written += REVIEW_HEADING;
    if (draft !== undefined) {
      const cells = writtenCells(written, dialect);
      const quoteAll = raw.startsWith('"') && !formatRow([row.cells[0]], dialect).startsWith('"');
      cells[columns.target] = formatRow([draft.translation], dialect, quoteAll);
      cells[reviewColumn] = draft.confirmed ? '' : formatRow([NEEDS_REVIEW], dialect, quoteAll);
      written = cells.slice(0, reviewColumn + 1).join(dialect.delimiter);
    }
    lines.fill('', start, end);
    lines[start] = written + lineEnd;
  }
  return lines.join('');
};
