/** Finds a table's header, and the columns that hold the two languages. */
import { InputError } from '../../core/errors.js';
import { mapSides, type Sides, swapSides } from '../../corpus/corpus.js';
import { languageRecogniser } from '../../text/language-names.js';
import { baseLanguage, languageMatch } from '../../text/languages.js';
import { isBlank } from '../../text/whitespace.js';
import type { FileOptions, PairOptions } from './corpus-format.js';
import { isBlankRow, type TableRow, usualWidth } from './table.js';

/** The column that marks drafts, and its mark. */
export const REVIEW_HEADING = 'review';
export const NEEDS_REVIEW = 'needs review';

/** Columns count from 0. */
export interface TableLayout {
  readonly header: TableRow | undefined;
  /** Rows above this line are titles or the header. */
  readonly firstLine: number;
  /** With no header, the rows above this line have only their first cell: titles, or sentences not yet translated. */
  readonly firstPairLine: number;
  readonly width: number;
  readonly columns: Sides<number>;
  readonly idColumn: number | undefined;
}

/** Rows in which a header is looked for, since titles and notes may come first. */
const HEADER_ROWS = 10;
/** The most rows that are taken for titles in a table with no header. */
const TITLE_ROWS = 3;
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

function headerCandidates(rows: readonly TableRow[]): TableRow[] {
  return rows.filter((row) => filledCount(row) > 1).slice(0, HEADER_ROWS);
}

/** For each cell of a row, the language that it names as a heading. */
function headingLanguages(expected: readonly string[]): (row: TableRow) => (string | undefined)[] {
  const recognise = languageRecogniser(expected);
  return (row) => {
    const languages = row.cells.map((cell) => (ID_HEADING.test(headingOf(cell)) ? undefined : recognise(cell)));
    const lacksOne = (code: string): boolean =>
      expected.includes(code) && !languages.some((found) => found && languageMatch(code, found));
    const headings = row.cells.map(headingOf);
    return headings.map(
      (code, at) => languages[at] ?? (lacksOne(code) && !headings.includes(code, at + 1) ? code : undefined),
    );
  };
}

const distinct = (codes: readonly (string | undefined)[]): string[] =>
  [...new Set(codes)].filter((code) => code !== undefined);

/** The languages in the header, from left to right. */
export function headerLanguages(rows: readonly TableRow[], { columns }: FileOptions): string[] {
  const languagesIn = headingLanguages([]);
  const header = headerCandidates(rows).find((row) => distinct(languagesIn(row)).length > 1);
  if (!header) return [];
  const found = languagesIn(header);
  return distinct(columns ? [columns.source, columns.target].map((name) => found[columnIndex(name, header)]) : found);
}

/** A column by heading, or else by number; -1 if there is none. */
function columnIndex(name: string, header: TableRow | undefined): number {
  const at = header?.cells.findIndex((cell) => headingOf(cell) === headingOf(name)) ?? -1;
  return at < 0 && isNumber(name) ? Number(name) - 1 : at;
}

/** Reads a row as a header for one pair of languages. */
class Headings {
  private readonly languagesIn: (row: TableRow) => (string | undefined)[];

  constructor(private readonly languages: Sides<string>) {
    this.languagesIn = headingLanguages([languages.source, languages.target]);
  }

  languageCount(row: TableRow): number {
    return distinct(this.languagesIn(row)).length;
  }

  /** For each side, the columns that name its language best, or else its role. */
  columnsIn(row: TableRow): Sides<number[]> {
    const found = this.languagesIn(row);
    const places = [...row.cells.keys()];
    return mapSides(this.languages, (asked, side) => {
      const other = swapSides(this.languages)[side];
      const matches = found.map((code) => (code && languageMatch(other, code) < 2 ? languageMatch(asked, code) : 0));
      const best = matches.includes(2) ? 2 : 1;
      if (matches.includes(best)) return places.filter((at) => matches[at] === best);
      return places.filter((at) => !found[at] && ROLES[side].test(headingOf(row.cells[at])));
    });
  }

  /** A row that names both sides; or else the first row, if it names one of them or some other languages. */
  findHeader(candidates: readonly TableRow[]): TableRow | undefined {
    const sidesIn = (row: TableRow): number =>
      Object.values(this.columnsIn(row)).filter((found) => found.length > 0).length;
    return (
      candidates.find((row) => sidesIn(row) === 2) ??
      candidates.slice(0, 1).find((row) => this.languageCount(row) > (sidesIn(row) === 1 ? 0 : 1))
    );
  }
}

/** The columns that are not ids, numbers or review marks. An empty one counts only if it is needed as the second. */
function textColumns(body: readonly TableRow[], { header, width, idColumn }: Omit<TableLayout, 'columns'>): number[] {
  const places = Array.from({ length: width }, (_, at) => at).filter(
    (at) => at !== idColumn && !ID_HEADING.test(headingOf(header?.cells[at] ?? '')),
  );
  const holds = (at: number, content: RegExp): boolean =>
    body.some(({ cells }) => cells[at] !== NEEDS_REVIEW && content.test(cells[at] ?? ''));
  const texts = places.filter((at) => holds(at, /\p{L}/u));
  return texts.length > 1 ? texts : places.filter((at) => texts.includes(at) || !holds(at, /\S/));
}

/** A title is certain if it has no separator, or if a gap sets it off: the only gap, or one just above the first pair. */
function startWithoutHeader(rows: readonly TableRow[]): Pick<TableLayout, 'firstLine' | 'firstPairLine'> {
  const start = Math.max(
    0,
    rows.findIndex((row) => row.cells.length > 1),
  );
  const mayBeTitle = ({ cells }: TableRow): boolean => cells.slice(1).every(isBlank);
  const afterGaps = rows.filter((row, at) => at > start && !isBlankRow(row) && isBlankRow(rows[at - 1]));
  const titlesEndAt = (row: TableRow | undefined): number => {
    const above = row ? rows.slice(start, rows.indexOf(row)) : [];
    return row && above.filter(filledCount).length <= TITLE_ROWS && above.every(mayBeTitle) ? row.line : 0;
  };
  const firstPairLine = titlesEndAt(rows.find((row) => !mayBeTitle(row)));
  const setOff = afterGaps.length === 1 || afterGaps[0]?.line === firstPairLine ? titlesEndAt(afterGaps[0]) : 0;
  return { firstLine: Math.max(rows[start].line, setOff), firstPairLine };
}

function unclearColumns(
  problem: string,
  row: TableRow | undefined,
  file: string,
  { languages, isGlossary }: PairOptions,
): InputError {
  const cells = row?.cells.slice(0, 20).map((cell, at) => `${at + 1} "${cell.trim().slice(0, 30)}"`) ?? [];
  const remedy = `Head two columns "${languages.source}" and "${languages.target}"${isGlossary ? '' : ', or choose two by heading or number, as in --columns 1,2'}.`;
  return new InputError(`${problem} The columns are ${cells.join(', ')}. ${remedy}`, { file, line: row?.line });
}

/** `rows` are the first rows of the table. */
export function findLayout(
  rows: readonly TableRow[],
  options: PairOptions,
  file: string,
  delimiter: string,
): TableLayout {
  const { languages, columns, idColumn } = options;
  const candidates = headerCandidates(rows);
  const headings = new Headings(languages);
  const names = [columns?.source, columns?.target, idColumn].flatMap((name) => (name && !isNumber(name) ? [name] : []));
  const hasNames = (row: TableRow): boolean => names.every((name) => columnIndex(name, row) >= 0);
  const header = names.length > 0 ? candidates.find(hasNames) : headings.findHeader(candidates);
  const refuse = (problem: string): InputError =>
    unclearColumns(problem, header ?? candidates[0] ?? rows.find(filledCount), file, options);
  if (names.length > 0 && !header) throw refuse(`no row has the headings "${names.join('" and "')}".`);

  const width = header?.cells.length ?? usualWidth(rows.map((row) => row.cells));
  const { firstLine, firstPairLine } = header
    ? { firstLine: header.line + header.lineCount, firstPairLine: 0 }
    : startWithoutHeader(rows);
  const chosen = (name: string): number => {
    const at = columnIndex(name, header);
    if (at < 0 || at >= width) throw refuse(`there is no column ${name}.`);
    return at;
  };
  const layout = {
    header,
    firstLine,
    firstPairLine,
    width,
    idColumn: idColumn === undefined ? undefined : chosen(idColumn),
  };
  if (columns) return { ...layout, columns: mapSides(columns, chosen) };

  const named = header ? headings.columnsIn(header) : { source: [], target: [] };
  if (named.source.length === 1 && named.target.length === 1)
    return { ...layout, columns: mapSides(named, ([at]) => at) };
  const wanted = `${languages.source} and ${languages.target}`;
  if (header && headings.languageCount(header) > 1)
    throw refuse(`the header does not name one column each for ${wanted}.`);
  const texts = textColumns(
    rows.filter((row) => row.line >= Math.max(firstLine, firstPairLine)),
    layout,
  );
  if (options.isGlossary && delimiter === '\t' && !header && texts.length > 1)
    return { ...layout, width: Number.POSITIVE_INFINITY, columns: { source: texts[0], target: texts[1] } };
  // A single column of sentences has commas too, but not in most rows alike.
  const filled = rows.filter((row) => row.line >= firstLine && filledCount(row) > 0);
  const isRegular = 2 * filled.filter((row) => row.cells.length === width).length > filled.length;
  if (texts.length !== 2 || !isRegular) throw refuse(`it is not clear which columns hold ${wanted}.`);
  const isReversed = named.source[0] === texts[1] || named.target[0] === texts[0];
  // A code of three letters may as well be a word, as "cat" and "eng" are.
  const lone = headingOf(header?.cells[named.source[0] ?? named.target[0]] ?? '');
  if (isReversed && /^[a-z]{3}$/.test(lone) && baseLanguage(lone) !== lone && !Object.values(languages).includes(lone))
    throw refuse(`it is not clear whether "${lone}" is a heading or a word.`);
  const [source, target] = isReversed ? texts.toReversed() : texts;
  return { ...layout, columns: { source, target } };
}
