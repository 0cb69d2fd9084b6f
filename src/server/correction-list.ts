import { z } from 'zod';
import { applyCorrections, type EditOutcome, fits } from '../treebank/corrections/apply.js';
import { type Edit, firstId, isEdit, undoneEdits } from '../treebank/corrections/correction.js';
import type { CorrectionsReply, ListedEdit } from './api.js';
import { PAGING } from './request.js';
import type { TreebankState } from './treebank-state.js';

/** `unfit` lists only the edits that no longer fit, and `undone` also those that were undone. */
export const LIST = z.strictObject({ unfit: z.stringbool().optional(), undone: z.stringbool().optional(), ...PAGING });

function listed(outcome: EditOutcome, undone: boolean): ListedEdit {
  const { edit, pairs, unfit } = outcome;
  const changes = edit.changes.map((change) => ({ ...change, fits: !unfit.includes(change) }));
  return { ...edit, changes, pairs, fits: fits(outcome), undone };
}

/** Newest first. An edit keeps its place through undo and redo, so that no other moves under the user's pointer. */
export function listCorrections(state: TreebankState, query: z.infer<typeof LIST>): CorrectionsReply {
  const { log, outcomes, edited, unreadableLines } = state;
  // Playing them shows where they would apply.
  const undoneOutcomes = query.undone ? applyCorrections(state.treebank, undoneEdits(log)).outcomes : [];
  const places = new Map([...new Set(log.filter(isEdit).map(firstId))].map((id, place) => [id, place]));
  const placeOf = (edit: Edit): number => places.get(firstId(edit)) ?? 0;
  const isUndone = new Set(undoneOutcomes);
  const wanted = [...outcomes, ...undoneOutcomes].filter((outcome) => !query.unfit || !fits(outcome));
  return {
    count: outcomes.length,
    unfitCount: outcomes.filter((outcome) => !fits(outcome)).length,
    approvedPairs: [...edited.values()].filter(({ status }) => status === 'approved').length,
    unreadableLines,
    listedCount: wanted.length,
    edits: wanted
      .sort((a, b) => placeOf(b.edit) - placeOf(a.edit))
      .slice(query.offset, query.offset + query.limit)
      .map((outcome) => listed(outcome, isUndone.has(outcome))),
  };
}
