import { isConfirmed, sourceOf } from '../../editor/rows.js';
import type { OpenDocument } from './open-document.js';
import { warningsOf } from './row-warnings.js';

export interface Filter {
  readonly show: 'all' | 'unconfirmed' | 'warnings';
  readonly text: string;
}

/** Without capitals and the marks of access keys, so that `exit` finds `E&xit`. */
const searchable = (text: string): string => text.toLowerCase().replace(/[_&]/g, '');

/** The rows that pass the filter, and `kept` in any case. */
export function listRows(document: OpenDocument, { show, text }: Filter, kept?: number): number[] {
  const wanted = searchable(text);
  const passes = (index: number): boolean => {
    const row = document.rows[index];
    if (show === 'unconfirmed' && isConfirmed(row)) return false;
    if (show === 'warnings' && warningsOf(row, document.drafter.draftOf(index)).length === 0) return false;
    return !wanted || [sourceOf(row), document.targetOf(index)].some((side) => searchable(side).includes(wanted));
  };
  return [...document.rows.keys()].filter((index) => index === kept || passes(index));
}
