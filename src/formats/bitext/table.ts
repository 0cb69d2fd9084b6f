/** CSV and TSV as rows of cells. The separator and the manner of quoting are learnt from the head of the file. */
import { pipeline } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll, CsvError as SampleError } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { mostFrequent } from '../../core/counts.js';
import { InputError } from '../../core/errors.js';
import { MAX_LINE_LENGTH } from '../../core/limits.js';
import { readAhead, rejoined } from '../../core/read-ahead.js';
import { isBlank } from '../../text/whitespace.js';
import { guardCell } from './formula-guard.js';

export interface Dialect {
  readonly delimiter: string;
  /** Whether quotation marks enclose cells. In corpus TSV they are ordinary text. */
  readonly quoted: boolean;
  /** Whether spaces follow closing marks, as where the columns were lined up by hand. */
  readonly padded?: boolean;
}

export interface TableRow {
  readonly cells: readonly string[];
  /** From 1. */
  readonly line: number;
  /** More than 1 if a cell holds line feeds. */
  readonly lineCount: number;
}

/** An LF may follow a CR. */
type RowEnd = '\n' | '\r';

export interface Table {
  readonly dialect: Dialect;
  readonly rowEnd: RowEnd;
  /** Every row, blank ones too, in batches. The first batch is long enough to judge the table by. */
  readonly rows: AsyncIterable<TableRow[]>;
}

/** In the order that breaks a tie. */
const DELIMITERS = ['\t', ';', ',', '|'];
const HEAD_LENGTH = 1 << 18;
const SNIFFED_LINES = 200;
const BATCH_ROWS = 1000;
const MAX_ROW_BYTES = 4 * MAX_LINE_LENGTH;
const UNCLOSED = 'a cell opens with a quotation mark that is never closed. Write such a cell as """text".';
const TOO_LONG = `the row is longer than the limit of ${MAX_ROW_BYTES} bytes. Check its quotation marks.`;
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?(?=[\r\n])/;

/** A Markdown fence, which comes along when a table is copied from a page, is no row either. */
export const isBlankRow = ({ cells }: TableRow): boolean =>
  cells.every(isBlank) || (cells.length === 1 && /^```\w*$/.test(cells[0]));

/** Old Macintosh spreadsheets end rows in CR alone, though a quoted cell may hold an LF. */
function rowEndOf(head: string): RowEnd {
  const unquoted = head.includes('\n') ? head.replace(/"[^"]*(?:"|$)/g, '') : head;
  return unquoted.includes('\r') && !unquoted.includes('\n') ? '\r' : '\n';
}

function parserOptions({ delimiter, quoted, padded }: Dialect, rowEnd: RowEnd): Options {
  return {
    delimiter,
    quote: quoted ? '"' : false,
    record_delimiter: rowEnd === '\n' ? ['\r\n', '\n'] : '\r',
    relax_column_count: true,
    relax_quotes: true,
    // People type a space after a comma, even before a quoted cell.
    ltrim: quoted && delimiter !== '\t',
    rtrim: padded,
    max_record_size: MAX_ROW_BYTES,
  };
}

/** The number of cells that most rows have, among rows that have several. */
export function usualWidth(rows: readonly (readonly string[])[]): number {
  const widths = rows.map((cells) => cells.length).filter((width) => width > 1);
  return mostFrequent(widths)[0] ?? 1;
}

/** The share of rows that have the usual number of cells; 0 if the sample cannot be read in this dialect. */
function regularity(sample: string, dialect: Dialect, options: Options = {}): number {
  try {
    const rows: string[][] = parseAll(sample, {
      ...parserOptions(dialect, '\n'),
      skip_empty_lines: true,
      ...options,
    });
    const width = usualWidth(rows);
    return width === 1 ? 0 : rows.filter((cells) => cells.length === width).length / rows.length;
  } catch (error) {
    // Under `require`, each of the library's entry points has an error class of its own.
    if (error instanceof SampleError) return 0;
    throw error;
  }
}

/** The first lines of a file. If more follow, they end outside quotation marks where that is possible. */
function sampleOf(head: string): string {
  const lines = head.split('\n', SNIFFED_LINES);
  if (lines.length < SNIFFED_LINES && head.length < HEAD_LENGTH) return head;
  let quotes = 0;
  const isOutside = lines.slice(0, -1).map((line) => {
    quotes += line.split('"').length - 1;
    return quotes % 2 === 0;
  });
  return `${lines.slice(0, isOutside.lastIndexOf(true) + 1 || lines.length).join('\n')}\n`;
}

/** Whether a spreadsheet wrote the quotation marks of a TSV file: it doubles inner ones, or quotes by a rule. */
function hasSpreadsheetQuotes(head: string): boolean {
  const cells = head
    .split(/[\t\r\n]/)
    .slice(0, -1)
    .filter((cell) => /\D/.test(cell));
  const isQuoted = (cell: string): boolean => /^".*"$/s.test(cell);
  if (cells.some((cell) => isQuoted(cell) && cell.includes('""'))) return true;
  return (
    cells.every(isQuoted) || (cells.some(isQuoted) && cells.every((cell) => isQuoted(cell) === cell.includes(',')))
  );
}

/** Whether the sample is flawless CSV that has its tabs inside quoted cells. */
function hasQuotedTabs(sample: string): boolean {
  const isFlawless = (delimiter: string): boolean =>
    regularity(sample, { delimiter, quoted: true }, { relax_quotes: false }) === 1;
  return !sample.replace(/"[^"]*"/g, '').includes('\t') && [',', ';'].some(isFlawless);
}

function sniffDialect(head: string): Dialect {
  const named = SEPARATOR_LINE.exec(head)?.[1];
  const sample = sampleOf(head);
  const judged = (named ? [named] : DELIMITERS).map((delimiter) => {
    const literal = regularity(sample, { delimiter, quoted: false });
    const strict = regularity(sample, { delimiter, quoted: true }, { relax_quotes: false });
    if (delimiter === '\t') {
      const quoted = strict > literal || (strict > 0 && hasSpreadsheetQuotes(head));
      // Sentences are full of commas but hold no tabs, so tabs win even in a ragged file.
      return { delimiter, quoted, score: (hasQuotedTabs(sample) ? 0 : 2) * Math.max(strict, literal) };
    }
    const padded = { delimiter, quoted: true, padded: true };
    const whenPadded = strict === 0 ? regularity(sample, padded, { relax_quotes: false }) : 0;
    if (whenPadded > 0) return { ...padded, score: whenPadded };
    const relaxed = strict || regularity(sample, { delimiter, quoted: true });
    const quoted = strict > 0 || relaxed > literal;
    return { delimiter, quoted, score: quoted ? relaxed : literal };
  });
  return judged.reduce((best, next) => (next.score > best.score ? next : best));
}

/** The parser gives an opening mark back when it finds no proper end, by which time it has swallowed other rows. */
function hasSwallowedRows(cell: string, delimiter: string): boolean {
  return /^"([^"\n]*)\n/.exec(cell)?.[1].includes(delimiter) ?? false;
}

/** A spreadsheet's first quoted cell may come long after the head of a TSV file. No sentence doubles its marks. */
function withoutDoubledQuotes(cell: string): string {
  if (!cell.startsWith('"') || !cell.endsWith('"')) return cell;
  const pieces = cell.slice(1, -1).split('""');
  return pieces.length > 1 && !pieces.some((piece) => piece.includes('"')) ? pieces.join('"') : cell;
}

async function* parseRows(
  chunks: AsyncIterable<string>,
  dialect: Dialect,
  rowEnd: RowEnd,
  file: string,
): AsyncGenerator<TableRow[]> {
  const rows: TableRow[] = [];
  let line = 1;
  const refuse = (message: string): InputError => new InputError(message, { file, line });
  // Lines are counted as the parser goes, so that a failure names the row at which it happened.
  const takeRow = (cells: string[]): string[] => {
    if (cells.some((cell) => hasSwallowedRows(cell, dialect.delimiter))) throw refuse(UNCLOSED);
    const lineCount = cells.join('').split(rowEnd).length;
    rows.push({ cells: dialect.quoted ? cells : cells.map(withoutDoubledQuotes), line, lineCount });
    line += lineCount;
    return cells;
  };
  try {
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    for await (const _ of pipeline(
      chunks,
      parse({ ...parserOptions(dialect, rowEnd), on_record: takeRow }),
      () => {},
    )) {
      if (rows.length >= BATCH_ROWS) yield rows.splice(0);
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw refuse(error.code === 'CSV_MAX_RECORD_SIZE' ? TOO_LONG : UNCLOSED);
  }
  yield rows;
}

export async function openTable(chunks: AsyncIterable<string> | Iterable<string>, file: string): Promise<Table> {
  const { head: pieces, rest } = await readAhead(chunks, HEAD_LENGTH, (chunk) => chunk.length);
  const head = pieces.join('');
  const rowEnd = rowEndOf(head);
  const dialect = sniffDialect(head.slice(0, HEAD_LENGTH).replaceAll(rowEnd, '\n'));
  const whole = rejoined([head.replace(SEPARATOR_LINE, '')], rest);
  return { dialect, rowEnd, rows: parseRows(whole, dialect, rowEnd, file) };
}

/** The cells of one row as they are written, with their quotation marks and the spaces round them. */
export function writtenCells(row: string, { delimiter, quoted }: Dialect): string[] {
  if (!quoted) return row.split(delimiter);
  const opening = delimiter === '\t' ? /"[^"]*(?:""[^"]*)*"/y : /\s*"[^"]*(?:""[^"]*)*"/y;
  const cells: string[] = [];
  for (let start = 0; start <= row.length; start += cells[cells.length - 1].length + 1) {
    opening.lastIndex = start;
    const end = row.indexOf(delimiter, opening.test(row) ? opening.lastIndex : start);
    cells.push(row.slice(start, end < 0 ? undefined : end));
  }
  return cells;
}

/** One row without its line end. A text that a spreadsheet would run as a formula gets a guard. */
export function formatRow(
  cells: readonly (string | number)[],
  { delimiter, quoted }: Dialect,
  quoteAll = false,
): string {
  const guarded = cells.map((cell) => (typeof cell === 'string' ? guardCell(cell) : cell));
  if (!quoted) return guarded.map((cell) => String(cell).replaceAll(delimiter, ' ')).join(delimiter);
  // A spreadsheet may split CSV at any of the usual separators, which would start a cell that has no guard.
  const needsQuotes = delimiter === '\t' ? /[\r\n]|^\s/ : /[\r\n\t;,]|^\s/;
  return stringify([guarded], { delimiter, eof: false, quoted: quoteAll, quoted_match: needsQuotes });
}

/** The lines of a CSV or TSV file whose text cells stay text in a spreadsheet. */
export function* tableLines(rows: Iterable<readonly (string | number)[]>, format: 'csv' | 'tsv'): Generator<string> {
  const dialect = { delimiter: format === 'csv' ? ',' : '\t', quoted: true };
  for (const cells of rows) yield `${formatRow(cells, dialect)}\n`;
}
