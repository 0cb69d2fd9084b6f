import type { VNode } from 'preact';
import { mapSides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { Badge } from '../parts/controls.js';
import { LinkName } from '../parts/link-name.js';
import { counted } from '../wording.js';
import type { Editing } from './editing.js';
import { linksOf, type Selection, toneOf } from './selection.js';

interface Props {
  readonly pair: PairReply;
  readonly editing: Editing;
}

const CONFLICTS_NAMED = 3;

function nameOf({ tokens, nodes }: PairReply, selection: Selection): VNode {
  return <LinkName tokens={tokens} nodes={mapSides(nodes, (its, side) => its[selection[side] ?? -1])} />;
}

function ConflictWarning({ pair, editing: { conflicts, link, select } }: Props): VNode {
  return (
    <div class="edit-bar warning" role="alert">
      <div class="subject">
        <p>
          <strong>This link would be ill-formed.</strong> A node has one partner, and what lies below it links only
          below that partner. It conflicts with {counted(conflicts.length, 'link')}:
        </p>
        {conflicts.slice(0, CONFLICTS_NAMED).map((conflict) => nameOf(pair, conflict))}
        {conflicts.length > CONFLICTS_NAMED && <span class="quiet">and the others drawn in red</span>}
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={() => link?.('replace')}>
          Replace <kbd>R</kbd>
        </button>
        <button type="button" onClick={() => link?.('keep')}>
          Keep both <kbd>B</kbd>
        </button>
        <button type="button" onClick={() => select({})}>
          Cancel
        </button>
      </div>
    </div>
  );
}

/** Names what is selected, and offers what can be done with it. */
export function EditBar({ pair, editing }: Props): VNode {
  if (editing.conflicts.length > 0) return <ConflictWarning pair={pair} editing={editing} />;
  const { selection, outcome, saving, link, remove, undo } = editing;
  const existing = linksOf(pair, selection).at(0);
  const selected = (selection.source ?? selection.target) !== undefined;
  return (
    <div class={`edit-bar ${selected || outcome || saving ? '' : 'idle'}`}>
      <div class="subject">
        {selected && nameOf(pair, existing ?? selection)}
        {existing && (
          <Badge tone={toneOf(existing)}>{existing.manual ? 'yours' : existing.confidence.toFixed(2)}</Badge>
        )}
        {existing?.illFormed && <Badge tone="low">ill-formed</Badge>}
        {selected && !existing && !link && <span class="quiet">Now pick its partner in the other tree.</span>}
        {!selected && !outcome && (
          <span class="quiet">Pick a node in each tree to link them, or a link to remove it.</span>
        )}
        <output class={outcome?.failed ? 'failed' : 'saved'}>{saving ? 'Saving…' : outcome?.text}</output>
      </div>
      <div class="actions">
        {link && (
          <button type="button" class={existing ? '' : 'primary'} onClick={() => link()}>
            {existing ? 'Confirm' : 'Link'} <kbd>L</kbd>
          </button>
        )}
        {remove && (
          <button type="button" onClick={remove}>
            Remove <kbd>Del</kbd>
          </button>
        )}
        <button type="button" disabled={!undo} onClick={undo}>
          Undo <kbd>U</kbd>
        </button>
      </div>
    </div>
  );
}
