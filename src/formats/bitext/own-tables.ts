/**
 * Tells the tables that twinbank wrote, whose guards against formulas come off on reading, from other people's, in
 * which `'+` may start a word.
 */
import { canReread, readBytes } from '../../io/text-input.js';
import { guardCell, unguardCell } from './formula-guard.js';
import type { TableRow } from './table.js';
import { headingOf, REVIEW_HEADING, type TableLayout } from './table-layout.js';

/** In a table of terms, these follow the two languages. */
export const TERM_HEADINGS: readonly string[] = [
  'count',
  'source count',
  'target count',
  'score',
  'source example',
  'target example',
  'example from',
];

/** A written corpus has only the languages for headings, so its first line must be right to the byte. */
const CORPUS_START = /^\ufeff(?:id[,\t])?[\p{L}\p{N}_@-]+[,\t][\p{L}\p{N}_@-]+\n/u;

async function startsLikeOwnCorpus(path: string): Promise<boolean> {
  if (!canReread(path)) return false;
  for await (const bytes of readBytes(path)) return CORPUS_START.test(Buffer.from(bytes.subarray(0, 200)).toString());
  return false;
}

const lacksGuard = (cell: string): boolean => !cell.startsWith("'") && guardCell(cell) !== cell;

/** Gives the function from a cell to its text. `rows` are the first rows of the table. */
export async function cellReader(
  path: string,
  rows: readonly TableRow[],
  { header }: TableLayout,
): Promise<(cell: string) => string> {
  const headings = header?.cells.map(headingOf) ?? [];
  if (TERM_HEADINGS.slice(1, 3).every((heading) => headings.includes(heading))) return unguardCell;
  if (header && !rows.some((row) => row.cells.some(lacksGuard)) && (await startsLikeOwnCorpus(path)))
    return unguardCell;
  // A filled table mixes guarded drafts with its owner's cells.
  if (headings.at(-1) === REVIEW_HEADING) return (cell) => (/^'\+[\p{L}']/u.test(cell) ? cell : unguardCell(cell));
  return (cell) => cell;
}
