import type { VNode } from 'preact';
import { mapSides, SIDES } from '../../corpus/corpus.js';
import { useTabHistory } from '../corrections/this-tab.js';
import { Badge } from '../parts/controls.js';
import { LinkName } from '../parts/link-name.js';
import { SaveButton } from '../parts/save-button.js';
import { counted, describeWord } from '../wording.js';
import type { Editing, Warning } from './editing.js';
import { HistoryRow } from './history-row.js';
import { isEmpty, type Layer, type Selection, selectedLink, toneOf } from './selection.js';

interface Props {
  readonly pair: Layer;
  readonly editing: Editing;
}

const AUTOMATIC_CONFLICTS_NAMED = 3;

function nameOf({ tokens, nodes }: Layer, selection: Selection): VNode {
  return <LinkName tokens={tokens} nodes={mapSides(nodes, (its, side) => its[selection[side] ?? -1])} />;
}

/** It names every link that a person made, since Replace would remove those too. */
function ConflictWarning({ pair, editing: { decide, select }, warning }: Props & { readonly warning: Warning }): VNode {
  const { conflicts, isRenewed } = warning;
  const named = [
    ...conflicts.filter((link) => link.manual),
    ...conflicts.filter((link) => !link.manual).slice(0, AUTOMATIC_CONFLICTS_NAMED),
  ];
  return (
    <div class="edit-bar warning" role="alert">
      <div class="subject">
        {isRenewed && <strong>Not saved. This pair was edited elsewhere meanwhile, so decide again.</strong>}
        <p>
          <strong>This link would be ill-formed.</strong> A node has one partner, and what lies below it links only
          below that partner. It conflicts with {counted(conflicts.length, 'link')}:
        </p>
        {named.map((link) => (
          <p key={link} class="conflict">
            {nameOf(pair, link)}
            {link.manual && <Badge tone="manual">made by hand</Badge>}
          </p>
        ))}
        {conflicts.length > named.length && <span class="quiet">and the others drawn in red</span>}
      </div>
      <div class="actions">
        <SaveButton class="primary" action={decide && (() => decide('replace'))}>
          Replace <kbd>R</kbd>
        </SaveButton>
        <SaveButton action={decide && (() => decide('keep'))}>
          Keep both <kbd>B</kbd>
        </SaveButton>
        <button type="button" onClick={() => select({})}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function SelectionRow({ pair, editing: { selection, link, remove } }: Props): VNode {
  const existing = selectedLink(pair, selection);
  const details = SIDES.flatMap((side) => {
    const node = pair.nodes[side][selection[side] ?? -1];
    return (node?.children.length === 0 && describeWord(pair.words[side][node.start])) || [];
  }).join(' ↔ ');
  return (
    <>
      <div class="subject">
        {nameOf(pair, existing ?? selection)}
        {existing && (
          <Badge tone={toneOf(existing)}>
            {existing.manual ? 'yours' : (existing.confidence?.toFixed(2) ?? 'word link')}
          </Badge>
        )}
        {existing?.illFormed && <Badge tone="low">ill-formed</Badge>}
        {!existing && !link && (
          <span class="quiet">Now pick its partner in the other {pair.kind ? 'sentence' : 'tree'}.</span>
        )}
        {details && <bdi class="quiet">{details}</bdi>}
      </div>
      <div class="actions">
        {link && (
          <SaveButton class={existing ? '' : 'primary'} action={link}>
            {existing ? 'Confirm' : 'Link'} <kbd>L</kbd>
          </SaveButton>
        )}
        {remove && (
          <SaveButton action={remove}>
            Remove <kbd>Del</kbd>
          </SaveButton>
        )}
      </div>
    </>
  );
}

/** Names what is selected, and offers what can be done with it. */
export function EditBar({ pair, editing, isDrawn }: Props & { readonly isDrawn: boolean }): VNode | null {
  const { isBlank } = useTabHistory();
  if (editing.warning) return <ConflictWarning pair={pair} editing={editing} warning={editing.warning} />;
  const hasPicked = !isEmpty(editing.selection);
  if (hasPicked || !isBlank) {
    return (
      <div class="edit-bar">
        {hasPicked && <SelectionRow pair={pair} editing={editing} />}
        {!isBlank && <HistoryRow shownPair={pair.pair} />}
      </div>
    );
  }
  return isDrawn ? (
    <p class="hint">
      Pick a {pair.kind ? 'word in each sentence' : 'node in each tree'} to link them, or a link to remove it.{' '}
      <kbd>T</kbd> goes to the {pair.kind ? 'words' : 'trees'}.
    </p>
  ) : null;
}
