import type { Correction, Edit } from './schemas.js';

export type { Correction, Edit, LinkChange } from './schemas.js';

export const isEdit = (entry: Correction): entry is Edit => !('undoes' in entry);

/** The same for an edit and for every redo of it. */
export const firstId = (edit: Edit): string => edit.redoes ?? edit.id;

/** The edits that were not taken back, oldest first. Of those that share an id, as merged logs may, the first counts. */
export function standingEdits(log: readonly Correction[]): Edit[] {
  const spent = new Set(log.flatMap((entry) => (isEdit(entry) ? [] : [entry.undoes])));
  const edits: Edit[] = [];
  for (const entry of log) {
    if (!isEdit(entry) || spent.has(entry.id)) continue;
    spent.add(entry.id);
    edits.push(entry);
  }
  return edits;
}

/** The edits that were taken back and not redone, each in its latest form. */
export function undoneEdits(log: readonly Correction[]): Edit[] {
  const latest = new Map(log.filter(isEdit).map((edit) => [firstId(edit), edit]));
  for (const edit of standingEdits(log)) latest.delete(firstId(edit));
  return [...latest.values()];
}
