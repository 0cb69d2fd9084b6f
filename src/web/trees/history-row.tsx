import type { ComponentChildren, VNode } from 'preact';
import type { Outcome } from '../corrections/history.js';
import type { Step } from '../corrections/step.js';
import { useTabHistory } from '../corrections/this-tab.js';
import { SaveButton } from '../parts/save-button.js';
import { formatCount } from '../wording.js';

const NOUNS = { add: 'Link', remove: 'Removal', approve: 'Approval' };

function report({ kind, step }: Outcome, shownPair: number): ComponentChildren {
  if (kind === 'undo') return `Undo saved. It took back the ${step.name}`;
  if (kind === 'redo') return `Redo saved. It brought back the ${step.name}`;
  if (step.pair === undefined || step.pair === shownPair) return `${NOUNS[step.action]} saved`;
  const place = `${step.action === 'approve' ? 'of' : 'in'} pair ${formatCount(step.pair + 1)}`;
  return [`${NOUNS[step.action]} ${place} saved. `, <a href={step.address}>Back to it</a>];
}

/** How this tab's last write went, and what Undo and Redo would do. It says "saved" only once the disk has. */
export function HistoryRow({ shownPair }: { readonly shownPair: number }): VNode {
  const history = useTabHistory();
  const { stacks, outcome, pending } = history;
  const button = (verb: string, key: string, step: Step | undefined, action: () => unknown): VNode => (
    <SaveButton action={step && action} title={step && `${verb} ${step.name}`}>
      {verb} {step && <span>{step.name}</span>} <kbd>{key}</kbd>
    </SaveButton>
  );
  return (
    <div class="history">
      <output>{pending > 0 ? 'Saving…' : outcome && report(outcome, shownPair)}</output>
      <div class="actions">
        {button('Undo', 'U', stacks.done.at(-1), () => history.undo())}
        {button('Redo', 'Y', stacks.undone.at(-1), () => history.redo())}
      </div>
    </div>
  );
}
