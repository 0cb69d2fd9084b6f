/** A document's rows, as its log of edits leaves them. The server and the page both play the log with this. */
import type { Sides } from '../corpus/corpus.js';
import type { Segment } from '../translate/segment.js';
import type { RowEdit } from './row-edit.js';

export interface RowSegment extends Segment {
  /** Where it starts in its file, from 1. */
  readonly line: number;
  /** The file's own unchecked translation. It may be a person's, so the row starts with it and not with a draft. */
  readonly fuzzy?: string;
}

export interface Cell {
  /** Null for a target that nobody has touched. */
  readonly text: string | null;
  /** The edit that gave the text. */
  readonly edit?: RowEdit;
  /** The text before that edit. */
  readonly before?: string | null;
  /** Wordings that were replaced, or that lost to another tab's, newest first. */
  readonly earlier: readonly string[];
}

export interface Row extends Sides<Cell> {
  readonly segment: RowSegment;
  /** What was last confirmed here, even if the row has changed since. */
  readonly lastConfirmed?: Sides<string>;
}

export function untouchedRow(segment: RowSegment): Row {
  return { segment, source: { text: segment.text, earlier: [] }, target: { text: segment.fuzzy ?? null, earlier: [] } };
}

export const sourceOf = (row: Row): string => row.source.text ?? row.segment.text;

export const isConfirmed = (row: Row): boolean => row.target.edit?.confirms === sourceOf(row);

/** A wording that the winner starts with is not lost, and so needs no keeping. */
function keeping(earlier: readonly string[], loser: string | null, winner: string | null): readonly string[] {
  return !loser || winner?.startsWith(loser) ? earlier : [...new Set([loser, ...earlier])];
}

/** Of two edits that did not know of each other, the later one stands and the other's text is kept. */
export function withEdit(row: Row, edit: RowEdit): Row {
  const cell = row[edit.side];
  const collides = edit.follows !== cell.edit?.id;
  if (collides && cell.edit && edit.time < cell.edit.time)
    return { ...row, [edit.side]: { ...cell, earlier: keeping(cell.earlier, edit.text, cell.text) } };
  const earlier = collides || edit.replaces ? keeping(cell.earlier, cell.text, edit.text) : cell.earlier;
  const { confirms, text } = edit;
  return {
    ...row,
    [edit.side]: { text, edit, before: cell.text, earlier },
    ...(confirms !== undefined && text !== null && { lastConfirmed: { source: confirms, target: text } }),
  };
}

export class Rows {
  readonly rows: Row[];
  private readonly played = new Set<string>();

  constructor(segments: readonly RowSegment[]) {
    this.rows = segments.map(untouchedRow);
  }

  has(edit: RowEdit): boolean {
    return this.played.has(edit.id);
  }

  /** An edit whose answer was lost is sent again, so it may be in the log twice. */
  play(edits: readonly RowEdit[]): this {
    for (const edit of edits) {
      if (this.has(edit) || edit.row >= this.rows.length) continue;
      this.played.add(edit.id);
      this.rows[edit.row] = withEdit(this.rows[edit.row], edit);
    }
    return this;
  }
}
