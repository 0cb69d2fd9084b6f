import type { Span } from '../../core/rows.js';
import { SIDES, type Sides } from '../../corpus/corpus.js';
import type { EditAction, ListedEdit } from '../../server/api.js';
import { firstId } from '../../treebank/corrections/correction.js';
import { pairHref } from '../trees/pair-address.js';
import { type Layer, nodesOf } from '../trees/selection.js';
import { formatCount, wordsOf } from '../wording.js';

/** An edit, as the user is told of it. */
export interface NamedEdit {
  readonly action: EditAction['action'];
  /** Such as `link in pair 3: NP die Suppe ↔ NP the soup`. */
  readonly name: string;
  /** Absent, like `address`, if its sentence has left the corpus. */
  readonly pair?: number;
  /** The view that shows it. */
  readonly address?: string;
}

/** A saved edit. Its id lasts through undo and redo. */
export interface Step extends NamedEdit {
  readonly id: string;
}

type Nodes = Sides<Span & { readonly label: string }>;

/** A phrase may be a whole sentence, and a name has to fit a button. */
const WORDS_NAMED = 4;

function nodeName(tokens: readonly string[], { label, start, end }: Nodes['source']): string {
  const words = wordsOf(tokens, { start, end: Math.min(end, start + WORDS_NAMED) });
  return `${label} ${words}${end - start > WORDS_NAMED ? ' …' : ''}`;
}

function nameOf(
  action: NamedEdit['action'],
  pair: number | undefined,
  tokens: Layer['tokens'],
  nodes?: Nodes & { readonly kind?: 'word' },
): string {
  const place = pair === undefined ? 'a pair that is gone' : `pair ${formatCount(pair + 1)}`;
  if (action === 'approve' || !nodes) return `approval of ${place}`;
  const link = SIDES.map((side) => nodeName(tokens[side], nodes[side])).join(' ↔ ');
  const [added, removed] = nodes.kind ? ['word link', 'removal of a word link'] : ['link', 'removal'];
  return `${action === 'add' ? added : removed} in ${place}: ${link}`;
}

export function namedEdit(shown: Layer, edit: EditAction, address: string): NamedEdit {
  const { pair, tokens } = shown;
  const ends = edit.action === 'approve' ? undefined : { ...nodesOf(shown, edit), kind: shown.kind };
  return { action: edit.action, name: nameOf(edit.action, pair, tokens, ends), pair, address };
}

export function stepOfListed(edit: ListedEdit): Step {
  // An edit that replaces links removes them first, and adds its own last.
  const change = edit.changes.at(-1);
  const action = edit.approves || !change ? 'approve' : change.action;
  const pair = edit.pairs.at(0);
  const address = pair === undefined ? undefined : pairHref(pair);
  return { id: firstId(edit), action, name: nameOf(action, pair, edit.tokens, change), pair, address };
}
