/** Edits of one pair that do not overlap can be made, undone and redone in any order, with the same result. */
import type { Sides } from '../../corpus/corpus.js';
import { type Edit, firstId, type LinkChange } from './correction.js';
import { type PairEditor, sameLink } from './pair-editor.js';

export type EditContent = Omit<Edit, 'id' | 'time'>;

function locatedChanges(
  editor: PairEditor,
  edit: EditContent,
): (Sides<number> & Pick<LinkChange, 'action' | 'kind'>)[] {
  return edit.changes.flatMap((change) => {
    const link = editor.locate(change, edit.tokens);
    return link ? [{ ...link, action: change.action, kind: change.kind }] : [];
  });
}

/**
 * Whether `planned` changes a link that `other` changes, or adds a tree link that conflicts with one.
 * An approval is about the whole pair, so it overlaps every edit.
 */
export function overlaps(editor: PairEditor, planned: EditContent, other: Edit): boolean {
  if (planned.approves || other.approves) return true;
  const theirs = locatedChanges(editor, other);
  return locatedChanges(editor, planned).some((change) =>
    theirs.some((link) => {
      if (link.kind !== change.kind) return false;
      return sameLink(change, link) || (!change.kind && change.action === 'add' && editor.areInConflict(change, link));
    }),
  );
}

/** What an undo does to the links. That of an approval neither adds nor removes any. */
export function inverseOf({ languages, tokens, changes, approves }: Edit): EditContent {
  const inverted = (change: LinkChange): LinkChange => ({
    ...change,
    action: change.action === 'add' ? 'remove' : 'add',
  });
  return { languages, tokens, changes: approves ? [] : changes.map(inverted) };
}

/** The edits that were made or undone between two states of a pair. One that was undone and redone is neither. */
export function editsBetween(before: readonly Edit[], after: readonly Edit[]): Edit[] {
  const onlyIn = (edits: readonly Edit[], others: readonly Edit[]): Edit[] => {
    const known = new Set(others.map(firstId));
    return edits.filter((edit) => !known.has(firstId(edit)));
  };
  return [...onlyIn(after, before), ...onlyIn(before, after)];
}
