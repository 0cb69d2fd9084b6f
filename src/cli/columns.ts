/** Lines up rows of cells for a terminal. Columns are flush left unless `flushRight` says otherwise. */
export function formatColumns(
  rows: readonly (readonly string[])[],
  flushRight: (column: number) => boolean = () => false,
): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    flushRight(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => `${row.map(pad).join('  ').trimEnd()}\n`).join('');
}
