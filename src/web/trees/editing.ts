import { useState } from 'preact/hooks';
import type { EditRequest, PairReply } from '../../server/api.js';
import { ApiError, request } from '../client.js';
import { setParams } from '../route.js';
import { isPair, type Link, linksOf, type Selection } from './selection.js';

export interface Editing {
  readonly selection: Selection;
  /** The links that the selected one would be ill-formed with, while the user decides what to do. */
  readonly conflicts: readonly Link[];
  readonly saving: boolean;
  /** How the last edit went. It says "saved" only after the server has, which is after the disk has. */
  readonly outcome?: { readonly text: string; readonly failed?: boolean };
  select(selection: Selection): void;
  /** Each of these is absent when it cannot be done. */
  readonly link?: (conflicts?: 'replace' | 'keep') => void;
  readonly remove?: () => void;
  readonly undo?: () => void;
  readonly approve?: () => void;
}

/** `onAnswered` must load the pair again. */
export function useEditing(
  pair: PairReply,
  initial: Selection,
  onAnswered: (approved: boolean) => Promise<void>,
): Editing {
  const [state, setState] = useState<Pick<Editing, 'selection' | 'outcome'> & Partial<Editing>>({ selection: initial });
  const { selection, conflicts = [], saving = false, outcome } = state;

  const save = async (text: string, send: () => Promise<unknown>, approved = false): Promise<void> => {
    if (saving) return;
    setState({ selection, saving: true });
    // An edit may move the pair in the list or out of it, and it must stay in view all the same.
    setParams({ pair: pair.pair + 1 });
    try {
      await send();
      await onAnswered(approved);
      setState((now) => ({ selection: now.selection === selection ? {} : now.selection, outcome: { text } }));
    } catch (error) {
      // A refusal may mean that another tab has changed the pair.
      if (error instanceof ApiError) await onAnswered(false);
      const found = error instanceof ApiError ? (error.details.conflicts as Link[] | undefined) : undefined;
      const failure = { text: `Not saved. ${(error as Error).message}`, failed: true };
      setState(found ? { selection, conflicts: found } : { selection, outcome: failure });
    }
  };
  const edit = (text: string, body: EditRequest): Promise<void> =>
    save(
      text,
      () => request('POST', `pairs/${pair.pair}/edits`, { ...body, fingerprint: pair.fingerprint }),
      body.action === 'approve',
    );

  const existing = linksOf(pair, selection).at(0);
  const chosen = existing ?? (isPair(selection) ? selection : undefined);
  const ends = chosen && { source: chosen.source, target: chosen.target };
  const lastEdit = pair.edits.at(-1);
  return {
    selection,
    conflicts,
    saving,
    outcome,
    select: (next) => setState({ selection: next, saving }),
    link:
      ends && !existing?.manual
        ? (choice) => edit('Link saved', { action: 'add', ...ends, conflicts: choice })
        : undefined,
    remove: ends && existing && (() => edit('Removal saved', { action: 'remove', ...ends })),
    undo:
      lastEdit === undefined
        ? undefined
        : () => save('Undo saved', () => request('DELETE', `corrections/${encodeURIComponent(lastEdit)}`)),
    approve:
      pair.status === 'approved' ? undefined : () => edit('Approval saved', { action: 'approve', edits: pair.edits }),
  };
}
