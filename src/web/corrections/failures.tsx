import type { VNode } from 'preact';
import { useTabHistory } from './this-tab.js';

const HEADINGS = { edit: 'Not saved.', undo: 'Not undone.', redo: 'Not redone.' };

/** The writes that failed, over whichever page is open. */
export function Failures(): VNode {
  const history = useTabHistory();
  return (
    <div class="failures">
      {history.failures.map((failure) => (
        <div key={failure} class="notice problem" role="alert">
          <div>
            <p>
              <strong>{HEADINGS[failure.kind]}</strong> {failure.reason}
            </p>
            <a href={failure.edit.address}>The {failure.edit.name}</a>
          </div>
          <button type="button" onClick={() => history.dismiss(failure)}>
            Dismiss
          </button>
        </div>
      ))}
    </div>
  );
}
