/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */

/** Apostrophes that the text has already are matched too, so that the guard can be told from them. */
const FORMULA = /^'*(?:[\t\r\n]| *[=+\-@＝＋－＠])/;

export function guardCell(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
