/** Refuses the edits, undos and redos that would override work which their sender has not seen. */
import { mapSides, type Sides } from '../corpus/corpus.js';
import { fits } from '../treebank/corrections/apply.js';
import {
  type Edit,
  firstId,
  isEdit,
  type LinkChange,
  standingEdits,
  undoneEdits,
} from '../treebank/corrections/correction.js';
import { findPairs, textKey } from '../treebank/corrections/find-pairs.js';
import { addressOf } from '../treebank/corrections/node-address.js';
import { type EditContent, editsBetween, inverseOf, overlaps } from '../treebank/corrections/overlap.js';
import { type PairEditor, sameLink } from '../treebank/corrections/pair-editor.js';
import type { ConflictDetails, EditAction, EditRequest, LinkAction } from './api.js';
import { Refusal } from './request.js';
import { editorOf, type TreebankState } from './treebank-state.js';

const STALE_VIEW = 'This pair was edited elsewhere meanwhile. Look at its links again.';

function wordChange(editor: PairEditor, request: LinkAction, isStale: boolean): LinkChange {
  const { action } = request;
  const addresses = mapSides(editor.nodes, (nodes, side) => {
    const node = nodes.findLastIndex(({ start }) => start === request[side]);
    if (node < 0) throw new Refusal(400, 'This pair has no such token.');
    return addressOf(nodes, node);
  });
  if (action === 'remove' && !editor.hasWordLink(request)) {
    throw new Refusal(409, isStale ? STALE_VIEW : 'These words are not linked.');
  }
  return { action, kind: 'word', ...addresses };
}

/** `isStale`: the pair has changed since the sender saw it, so its decision about conflicts no longer counts. */
function changesFor(editor: PairEditor, request: EditAction, isStale: boolean): LinkChange[] {
  const change = (action: LinkChange['action'], link: Sides<number>, keepConflicts = false): LinkChange => ({
    action,
    ...mapSides(editor.nodes, (nodes, side) => addressOf(nodes, link[side])),
    ...(keepConflicts && { keepConflicts }),
  });
  if (request.action === 'approve') return editor.links.map((link) => change('add', link, true));
  if (request.kind === 'word') return [wordChange(editor, request, isStale)];
  if (request.source >= editor.nodes.source.length || request.target >= editor.nodes.target.length) {
    throw new Refusal(400, 'This pair has no such node.');
  }
  if (request.action === 'remove') {
    if (editor.links.some((link) => sameLink(link, request))) return [change('remove', request)];
    throw new Refusal(409, isStale ? STALE_VIEW : 'These nodes are not linked.');
  }
  const conflicts = editor.conflictsOf(request);
  if (conflicts.length === 0) return [change('add', request)];
  if (!request.conflicts || isStale) {
    const message = request.conflicts
      ? STALE_VIEW
      : 'This link would be ill-formed. Set "conflicts" to "replace" or "keep".';
    throw new Refusal(409, message, { conflicts, edits: editor.edits.map(({ id }) => id) } satisfies ConflictDetails);
  }
  if (request.conflicts === 'keep') return [change('add', request, true)];
  return [...conflicts.map((link) => change('remove', link)), change('add', request)];
}

function editsNamed({ log }: TreebankState, ids: readonly string[]): Edit[] {
  const byId = new Map(log.filter(isEdit).map((edit) => [edit.id, edit]));
  const edits = ids.flatMap((id) => byId.get(id) ?? []);
  if (edits.length < ids.length) throw new Refusal(409, STALE_VIEW);
  return edits;
}

export function checkedEdit(state: TreebankState, pair: number, request: EditRequest): EditContent {
  const editor = editorOf(state, pair);
  const unseen = request.edits ? editsBetween(editsNamed(state, request.edits), editor.edits) : [];
  const edit: EditContent = {
    languages: state.treebank.languages,
    tokens: editor.tokens,
    changes: changesFor(editor, request, unseen.length > 0),
    ...(request.action === 'approve' && { approves: true }),
  };
  if (unseen.some((other) => overlaps(editor, edit, other))) throw new Refusal(409, STALE_VIEW);
  return edit;
}

/** The edit to take back. Its first id also names one that has been redone. */
export function checkedUndo(state: TreebankState, id: string, options: { readonly unlessBuiltOn: boolean }): Edit {
  const index = state.outcomes.findIndex(({ edit }) => edit.id === id || edit.redoes === id);
  if (index < 0) throw new Refusal(404, 'There is no such edit, or it is undone already.');
  const [undone, ...rest] = state.outcomes.slice(index);
  if (!fits(undone)) return undone.edit;
  const [pair] = undone.pairs;
  const later = rest.filter((outcome) => fits(outcome) && outcome.pairs[0] === pair).map(({ edit }) => edit);
  // An approval restates all of its pair's links, so taking back an edit from before it would change nothing.
  if (later.some((edit) => edit.approves)) {
    throw new Refusal(409, 'The pair was approved after this edit. Undo the approval first, under Corrections.');
  }
  if (options.unlessBuiltOn && later.some((edit) => overlaps(editorOf(state, pair), inverseOf(undone.edit), edit))) {
    throw new Refusal(409, 'A later edit of the pair builds on this one. Undo that edit first, under Corrections.');
  }
  return undone.edit;
}

/** The undone edit, if nothing that overlaps it has changed since it was made. */
export function checkedRedo(state: TreebankState, id: string): Edit {
  const { log, treebank } = state;
  const named = log.filter(isEdit).find((edit) => edit.id === id);
  if (!named || !undoneEdits(log).some((edit) => firstId(edit) === firstId(named))) {
    throw new Refusal(404, 'There is no such edit, or it is not undone.');
  }
  const [[pair]] = findPairs(treebank.corpus, [named.tokens]);
  if (pair === undefined) return named;
  const editor = editorOf(state, pair);
  const text = textKey(named.tokens);
  const before = standingEdits(log.slice(0, log.indexOf(named))).filter((edit) => textKey(edit.tokens) === text);
  if (editsBetween(before, editor.edits).some((other) => overlaps(editor, named, other))) {
    throw new Refusal(409, 'The links that this edit is about have changed since. Make it afresh in the trees.');
  }
  return named;
}
