import type { Sides } from '../corpus/corpus.js';
import type { NodeAddress } from './node-address.js';

export interface LinkChange extends Sides<NodeAddress> {
  /** Adding a link that is already there confirms it. */
  readonly action: 'add' | 'remove';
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
  /** The person has checked the pair, so no automatic link stays but those that this edit adds. */
  readonly approves?: boolean;
}

/** Takes back the edit whose id is `undoes`. */
export interface Undo {
  readonly undoes: string;
  readonly time: string;
}

export type Correction = Edit | Undo;

/** The edits that were not taken back, oldest first. Of those that share an id, as merged logs may, the first counts. */
export function standingEdits(log: readonly Correction[]): Edit[] {
  const spent = new Set(log.flatMap((entry) => ('undoes' in entry ? [entry.undoes] : [])));
  const edits: Edit[] = [];
  for (const entry of log) {
    if ('undoes' in entry || spent.has(entry.id)) continue;
    spent.add(entry.id);
    edits.push(entry);
  }
  return edits;
}
