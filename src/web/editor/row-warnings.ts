import { oncePer } from '../../core/maps.js';
import { type Row, sourceOf } from '../../editor/rows.js';
import { faultOf } from '../../learning/learnt-pair.js';
import type { Warning } from '../../meaning/warnings.js';
import type { RowDraft } from './drafter.js';
import { pairOf } from './open-document.js';

const NONE: readonly Warning[] = [];

export function faultWarnings(row: Row, target: string): readonly Warning[] {
  const fault = faultOf(pairOf(row, { source: sourceOf(row), target }));
  return fault ? [{ kind: 'pair', message: fault[0].toUpperCase() + fault.slice(1) }] : NONE;
}

/** A row never changes, and every row is asked about at each keystroke. */
const faultsOfText = oncePer((row: Row) => faultWarnings(row, row.target.text ?? ''));

/** The model's warnings about its own draft, or what would keep a person's text from being learnt. */
export function warningsOf(row: Row, draft: RowDraft | undefined): readonly Warning[] {
  if (row.target.text === null) return draft?.warnings ?? NONE;
  return faultsOfText(row);
}
