/** Finds a table's header, and the columns that hold the two languages. */
import { InputError } from '../core/errors.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { baseLanguage, languageMatch, languageRecogniser } from '../text/languages.js';
import type { FileOptions } from './corpus-format.js';
import { type TableRow, usualWidth } from './table.js';

/** The column that marks drafts, and its mark. */
export const REVIEW_HEADING = 'review';
export const NEEDS_REVIEW = 'needs review';

/** Columns count from 0. */
export interface TableLayout {
  readonly header: TableRow | undefined;
  /** Rows above this line are titles or the header. */
  readonly firstLine: number;
  readonly width: number;
  readonly columns: Sides<number>;
  readonly idColumn: number | undefined;
}

/** Rows in which a header is looked for, since titles and notes may come first. */
const HEADER_ROWS = 10;
const ROLES: Sides<RegExp> = {
  source:
    /^(?:source|src|original|msgid|quelle|quelltext|ausgangstext|origen)(?:[ _-]?(?:text|string|segment|term|sentence))?(?: ?\(.*\))?$/,
  target:
    /^(?:target|tgt|trg|translation|translated|msgstr|ziel|zieltext|übersetzung|traducción|destino|traduction|cible)(?:[ _-]?(?:text|string|segment|term|sentence))?(?: ?\(.*\))?$/,
};
/** As headings, these are far more often a row's number than Indonesian and Norwegian. */
const ID_HEADING = /^(?:id|no)$/;

export const headingOf = (cell: string): string => cell.normalize().trim().toLowerCase().replace(/\s+/g, ' ');
const filledCount = (row: TableRow): number => row.cells.filter((cell) => cell.trim() !== '').length;
const isNumber = (column: string): boolean => /^\d+$/.test(column);

/** For each cell of a row, the language that it names as a heading. */
function headingLanguages(expected: readonly string[]): (row: TableRow) => (string | undefined)[] {
  const recognise = languageRecogniser(expected);
  return (row) => {
    const languages = row.cells.map((cell) => (ID_HEADING.test(headingOf(cell)) ? undefined : recognise(cell)));
    const lacksOne = (code: string): boolean =>
      expected.includes(code) && !languages.some((found) => found && languageMatch(code, found));
    return row.cells.map((cell, at) => languages[at] ?? (lacksOne(headingOf(cell)) ? headingOf(cell) : undefined));
  };
}

const distinct = (codes: readonly (string | undefined)[]): string[] =>
  [...new Set(codes)].filter((code) => code !== undefined);

/** The languages in the header, from left to right. */
export function headerLanguages(rows: readonly TableRow[], { columns }: FileOptions): string[] {
  const languagesIn = headingLanguages([]);
  const header = rows
    .filter((row) => filledCount(row) > 1)
    .slice(0, HEADER_ROWS)
    .find((row) => distinct(languagesIn(row)).length > 1);
  if (!header) return [];
  const found = languagesIn(header);
  return distinct(columns ? [columns.source, columns.target].map((name) => found[columnIndex(name, header)]) : found);
}

/** A column by heading, or else by number; -1 if there is none. */
function columnIndex(name: string, header: TableRow | undefined): number {
  const at = header?.cells.findIndex((cell) => headingOf(cell) === headingOf(name)) ?? -1;
  return at < 0 && isNumber(name) ? Number(name) - 1 : at;
}

/** `rows` are the first rows of the table. */
export function findLayout(
  rows: readonly TableRow[],
  options: FileOptions & { languages: Sides<string> },
  file: string,
): TableLayout {
  const { languages, columns, idColumn } = options;
  const candidates = rows.filter((row) => filledCount(row) > 1).slice(0, HEADER_ROWS);
  const languagesIn = headingLanguages([languages.source, languages.target]);
  const refuse = (problem: string, row = candidates[0] ?? rows.find(filledCount)): InputError => {
    const cells = row?.cells.slice(0, 20).map((cell, at) => `${at + 1} "${cell.trim().slice(0, 30)}"`) ?? [];
    return new InputError(
      `${problem} The columns are ${cells.join(', ')}. Choose two by heading or number, as in --columns 1,2.`,
      { file, line: row?.line },
    );
  };
  const languageColumns = (row: TableRow, side: keyof Sides<string>): number[] => {
    const other = languages[side === 'source' ? 'target' : 'source'];
    const matches = languagesIn(row).map((code) =>
      code && languageMatch(other, code) < 2 ? languageMatch(languages[side], code) : 0,
    );
    const best = matches.reduce((most, match) => Math.max(most, match), 1);
    return matches.flatMap((match, at) => (match === best ? [at] : []));
  };
  const roleColumns = (row: TableRow, side: keyof Sides<string>): number[] =>
    row.cells.flatMap((cell, at) => (ROLES[side].test(headingOf(cell)) ? [at] : []));
  const namedColumns = (row: TableRow): Sides<number[]> => {
    const byLanguage = mapSides(languages, (_, side) => languageColumns(row, side));
    return mapSides(byLanguage, (found, side) =>
      found.length > 0 ? found : roleColumns(row, side).filter((at) => !languagesIn(row)[at]),
    );
  };

  const headings = [columns?.source, columns?.target, idColumn].filter(
    (name) => name !== undefined && !isNumber(name),
  ) as string[];
  const namesBoth = (row: TableRow): boolean => Object.values(namedColumns(row)).every((found) => found.length > 0);
  const looksLikeHeader = (row: TableRow): boolean =>
    distinct(languagesIn(row)).length > 1 ||
    distinct(languagesIn(row)).some(
      (code) =>
        baseLanguage(code) === baseLanguage(languages.source) || baseLanguage(code) === baseLanguage(languages.target),
    );
  const header =
    headings.length > 0
      ? candidates.find((row) => headings.every((name) => columnIndex(name, row) >= 0))
      : (candidates.find(namesBoth) ?? candidates.slice(0, 1).find(looksLikeHeader));
  if (headings.length > 0 && !header)
    throw refuse(`no row has the headings ${headings.map((name) => `"${name}"`).join(' and ')}.`);

  const width = header?.cells.length ?? usualWidth(rows.map((row) => row.cells));
  const firstLine = header ? header.line + header.lineCount : (rows.find((row) => row.cells.length > 1)?.line ?? 1);
  const numbered = (name: string): number => {
    const at = columnIndex(name, header);
    if (at < 0 || at >= width) throw refuse(`there is no column ${name}.`, header);
    return at;
  };
  const layout = { header, firstLine, width, idColumn: idColumn === undefined ? undefined : numbered(idColumn) };
  if (columns) return { ...layout, columns: mapSides(columns, numbered) };

  const named = header ? namedColumns(header) : { source: [], target: [] };
  if (named.source.length === 1 && named.target.length === 1)
    return { ...layout, columns: mapSides(named, ([at]) => at) };
  const wanted = `${languages.source} and ${languages.target}`;
  if (header && distinct(languagesIn(header)).length > 1)
    throw refuse(`the header does not name one column each for ${wanted}.`, header);
  // Without two names, there must be just two columns of text. Columns of numbers or of one repeated mark are not.
  const body = rows.filter((row) => row.line >= firstLine);
  const texts = Array.from({ length: width }, (_, at) => at).filter((at) => {
    const isText = (cell = ''): boolean => /\p{L}/u.test(cell) && cell !== NEEDS_REVIEW;
    return width === 2 || (at !== layout.idColumn && body.some((row) => isText(row.cells[at])));
  });
  if (texts.length !== 2) throw refuse(`it is not clear which columns hold ${wanted}.`, header);
  const [source, target] = named.source[0] === texts[1] || named.target[0] === texts[0] ? texts.toReversed() : texts;
  return { ...layout, columns: { source, target } };
}
