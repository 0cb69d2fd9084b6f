import type { CorrectedTreebank } from '../treebank/corrections/apply.js';
import type { Correction } from '../treebank/corrections/correction.js';
import { PairEditor } from '../treebank/corrections/pair-editor.js';

/** A treebank as its log of corrections left it at one moment. */
export interface TreebankState extends CorrectedTreebank {
  /** Its edits face the way that the treebank does. */
  readonly log: readonly Correction[];
  readonly unreadableLines: readonly number[];
}

export function editorOf(state: TreebankState, pair: number): PairEditor {
  return state.edited.get(pair) ?? new PairEditor(state.treebank, pair);
}
