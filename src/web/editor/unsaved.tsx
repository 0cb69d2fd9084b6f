import type { VNode } from 'preact';
import { useChanges } from '../changes.js';
import { useWindowEvent } from '../hooks.js';
import { saveFile } from '../save-file.js';
import { counted } from '../wording.js';
import { type Outbox, outboxChanges, outboxes, resendStored } from './outbox.js';

/** A browser keeps each port's storage apart, so unsaved edits reach a server at another address in such a file. */
export const EDITS_EXTENSION = '.twinbank-edits';

resendStored();

function UnsavedNotice({ outbox }: { readonly outbox: Outbox }): VNode {
  const { entries, error, isStored } = outbox;
  const [{ name }] = entries;
  const rows = counted(new Set(entries.map(({ edit }) => edit.row)).size, 'row');
  const keep = (): void => saveFile(new Blob([JSON.stringify(entries, null, 2)]), name + EDITS_EXTENSION);
  const discard = (): unknown => confirm(`Discard your changes to ${rows} of ${name}?`) && outbox.remove(entries);
  return (
    <div class="notice problem" role="alert">
      <div>
        <p>
          <strong>Not saved yet:</strong> {rows} of <bdi>{name}</bdi>. {error}
        </p>
        <p class="quiet">
          {isStored ? 'This browser' : 'Only this tab'} keeps your text and goes on trying. If the server has a new
          address, keep the changes in a file, and open that file there.
        </p>
      </div>
      <span class="actions">
        <button type="button" onClick={keep}>
          Keep in a file
        </button>
        <button type="button" class="plain" onClick={discard}>
          Discard
        </button>
      </span>
    </div>
  );
}

/** The editor's failed saves, over whichever page is open. */
export function UnsavedNotices(): VNode {
  useChanges(outboxChanges);
  const waiting = [...outboxes.values()].filter(({ entries }) => entries.length > 0);
  useWindowEvent('beforeunload', (event) => waiting.some(({ isStored }) => !isStored) && event.preventDefault());
  return (
    <div class="failures">
      {waiting.map((outbox) => outbox.error && <UnsavedNotice key={outbox.document} outbox={outbox} />)}
    </div>
  );
}
