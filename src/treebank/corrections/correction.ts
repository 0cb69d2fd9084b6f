import type { Sides } from '../../corpus/corpus.js';
import type { NodeAddress } from './node-address.js';

export interface LinkChange extends Sides<NodeAddress> {
  /** Adding a link that is already there confirms it. */
  readonly action: 'add' | 'remove';
  /** It changes a word link, whose tokens are named by their word nodes. Default: a tree link. */
  readonly kind?: 'word';
  /** An added link displaces the automatic links that conflict with it, unless this is set. */
  readonly keepConflicts?: boolean;
}

/**
 * One step of a person's work on one sentence pair. It names the pair by its text and nodes by their spans,
 * because pair and node numbers change when a treebank is built again.
 */
export interface Edit {
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly languages: Sides<string>;
  readonly tokens: Sides<readonly string[]>;
  readonly changes: readonly LinkChange[];
  /** The person has checked the pair, so no automatic tree link stays but those that this edit adds. */
  readonly approves?: boolean;
  /** A redo is a new edit, since an undo is for good. This is the id under which the edit was first made. */
  readonly redoes?: string;
}

/** Takes back the edit whose id is `undoes`. */
export interface Undo {
  readonly undoes: string;
  readonly time: string;
}

export type Correction = Edit | Undo;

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
