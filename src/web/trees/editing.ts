import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ConflictDetails, EditAction } from '../../server/api.js';
import { namedEdit } from '../corrections/step.js';
import { useTabHistory } from '../corrections/this-tab.js';
import { hrefWith, setParams } from '../route.js';
import { spansParam } from './pair-address.js';
import { isEmpty, isPair, type Layer, nodesOf, type Selection, selectedLink } from './selection.js';

export interface Warning extends ConflictDetails {
  /** The user had decided, but the pair had changed by then. */
  readonly isRenewed: boolean;
}

export interface Editing {
  readonly selection: Selection;
  /** Why the selected link would be ill-formed, while the user decides what to do. */
  readonly warning?: Warning;
  select(selection: Selection): void;
  /** Each of these is absent when it cannot be done. */
  readonly link?: () => void;
  readonly decide?: (conflicts: 'replace' | 'keep') => void;
  readonly remove?: () => void;
  readonly approve?: () => void;
}

/** Its numbers hold only in the layer of its `kind`. */
type Picked = Pick<Editing, 'selection' | 'warning'> & Pick<Layer, 'kind'>;
const NOTHING: Picked = { selection: {} };

interface Showing {
  /** Another pair is on its way. */
  readonly leaving: boolean;
  /** False behind the list in a narrow window. */
  readonly isDrawn: boolean;
}

/** What the user has picked in a pair, and the edits that this allows. */
export function useEditing(pair: Layer, { leaving, isDrawn }: Showing): Editing {
  const history = useTabHistory();
  const [picked, setPicked] = useState(NOTHING);
  const { kind } = pair;
  const { selection, warning } = isDrawn && picked.kind === kind ? picked : NOTHING;
  // Whether the user is still looking at this pair's trees, and has picked nothing new in them.
  const isAwaited = useRef(false);
  useLayoutEffect(() => {
    isAwaited.current = !leaving && isDrawn && isEmpty(selection);
    return () => {
      isAwaited.current = false;
    };
  });

  const save = async (action: EditAction): Promise<void> => {
    // An edit may move the pair in the list or out of it, and it must stay in view all the same.
    setParams({ pair: pair.pair + 1, list: undefined });
    setPicked(NOTHING);
    // A decision is about the conflicts that were named, even if the pair has been loaded again since.
    const isDecision = action.action === 'add' && action.conflicts !== undefined;
    const { edits } = (isDecision && warning) || pair;
    const body = { ...action, edits, fingerprint: pair.fingerprint };
    // An undo from elsewhere returns to this view, with the link's words marked.
    const spans = action.action === 'approve' ? undefined : spansParam(nodesOf(pair, action));
    const isSaved = await history.save(namedEdit(pair, action, hrefWith({ spans })), body, (details) => {
      if (isAwaited.current) setPicked({ selection, warning: { ...details, isRenewed: isDecision } });
      return isAwaited.current;
    });
    // The user can try again without picking again.
    if (!isSaved) setPicked((now) => (isEmpty(now.selection) ? { selection, kind } : now));
  };

  const editing = { selection, warning, select: (next: Selection) => setPicked({ selection: next, kind }) };
  if (leaving) return editing;
  const existing = selectedLink(pair, selection);
  const chosen = existing ?? (isPair(selection) ? selection : undefined);
  const ends = chosen && { source: chosen.source, target: chosen.target, kind };
  if (ends && warning) return { ...editing, decide: (conflicts) => save({ action: 'add', ...ends, conflicts }) };
  return {
    ...editing,
    link: ends && !existing?.manual ? () => save({ action: 'add', ...ends }) : undefined,
    remove: ends && existing && (() => save({ action: 'remove', ...ends })),
    // An approval vouches for the links on the screen, which a write under way is about to change.
    approve: pair.status === 'approved' || history.pending > 0 ? undefined : () => save({ action: 'approve' }),
  };
}
