import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isConfirmed } from '../../editor/rows.js';
import type { FileRequest, RowWarning } from '../../server/api.js';
import { ApiError, download } from '../client.js';
import { copyText } from '../clipboard.js';
import { keyName, useWindowEvent } from '../hooks.js';
import { Segments } from '../parts/controls.js';
import { Problem } from '../parts/states.js';
import { href } from '../route.js';
import { counted, formatCount } from '../wording.js';
import { type Filter, listRows } from './filter.js';
import { type OpenDocument, stateOf } from './open-document.js';

const NOTE_MS = 4000;

interface EditorBarProps {
  readonly document: OpenDocument;
  readonly filter: Filter;
  readonly onFilter: (filter: Filter) => void;
  /** Without a row, it goes back to the present one. */
  readonly onRow: (row?: number) => void;
}

/** A line for each row. Plain text keeps its blank lines. */
function wholeText(document: OpenDocument): string {
  const { plain, segments } = document.stored;
  const lineEnds = (index: number): number => (plain ? segments[index].line - segments[index - 1].line : 1);
  return segments.map((_, index) => '\n'.repeat(index && lineEnds(index)) + document.targetOf(index)).join('');
}

/** `guide.md` becomes `guide.de.md`, so that it cannot be taken for the original. A template becomes a catalogue. */
function translatedName(name: string, language: string): string {
  const [, stem, extension = ''] = /^(.*?)(\.[^.]*)?$/s.exec(name.replace(/\.gz$/i, '')) ?? [];
  return `${stem}.${language}${extension.replace(/^\.pot$/i, '.po')}`;
}

async function downloadFile(document: OpenDocument, force: boolean): Promise<void> {
  const { id, name, languages } = document.stored;
  await document.outbox.flush();
  await document.pull();
  await document.drafter.finish();
  const rows = document.rows.map((row, index) => ({
    translation: document.targetOf(index),
    state: stateOf(row),
    warnings: (row.target.text === null && document.drafter.draftOf(index)?.warnings) || [],
  }));
  await download(`documents/${id}/file`, translatedName(name, languages.target), { rows, force } satisfies FileRequest);
}

export function EditorBar({ document, filter, onFilter, onRow }: EditorBarProps): VNode {
  const { rows, drafter, outbox, stored } = document;
  const [outcome, setOutcome] = useState<{ busy?: boolean; error?: string; altered?: readonly RowWarning[] }>({});
  const [note, setNote] = useState<string>();
  const search = useRef<HTMLInputElement>(null);
  const confirmed = rows.filter(isConfirmed).length;
  const due = rows.filter((_, index) => drafter.isDue(index)).length;
  const warned = listRows(document, { show: 'warnings', text: '' }).length;
  const saving = outbox.entries.length === 0 ? 'Saved' : outbox.error ? 'Not saved' : 'Saving…';

  const save = (force = false): void => {
    if (outcome.busy) return;
    setOutcome({ busy: true });
    downloadFile(document, force).then(
      () => setOutcome({}),
      (error) =>
        setOutcome({
          error: error.message,
          altered: error instanceof ApiError ? (error.details.altered as RowWarning[]) : undefined,
        }),
    );
  };
  const copy = (): void => {
    copyText(wholeText(document));
    setNote(due > 0 ? `Copied, but ${counted(due, 'draft')} had yet to be made or renewed` : 'Copied');
  };
  useEffect(() => {
    const timer = setTimeout(() => setNote(undefined), NOTE_MS);
    return () => clearTimeout(timer);
  }, [note]);
  useWindowEvent('keydown', (event) => {
    const action = { 'Ctrl+s': () => save(), 'Ctrl+f': () => search.current?.select() }[keyName(event)];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
  });

  return (
    <header>
      <div class="editor-bar">
        <a class="button plain" href={href('translate')}>
          ← Documents
        </a>
        <div class="title">
          <h1 dir="auto">{stored.name}</h1>
          <p class="quiet">
            {formatCount(confirmed)} of {formatCount(rows.length)} confirmed ·{' '}
            <span role="status">{note ?? saving}</span>
            {due > 0 && !note && ` · ${formatCount(due)} to draft`}
          </p>
        </div>
        <Segments
          label="Rows"
          name="show"
          value={filter.show}
          choices={{ all: 'All', unconfirmed: 'Unconfirmed', warnings: `Warnings ${formatCount(warned)}` }}
          onChoose={({ show }) => onFilter({ ...filter, show: show as Filter['show'] })}
        />
        <input
          ref={search}
          type="search"
          aria-label="Find"
          placeholder="Find"
          value={filter.text}
          onInput={(event) => onFilter({ ...filter, text: event.currentTarget.value })}
          onKeyUp={(event) => (event.key === 'Enter' || event.key === 'Escape') && onRow()}
        />
        <button type="button" onClick={copy}>
          Copy
        </button>
        <button type="button" class="primary" disabled={outcome.busy} onClick={() => save()}>
          {outcome.busy ? 'Preparing…' : 'Download'}
        </button>
      </div>
      <progress aria-label="Confirmed rows" value={confirmed} max={rows.length} />
      <Problem lead="Your last confirmation was saved, but not learnt." message={outbox.learningError} />
      <Problem lead="No new drafts." message={!outbox.error && !outcome.error && drafter.error} />
      {outcome.error && (
        <div class="notice problem" role="alert">
          <div>
            <p>
              <strong>Not downloaded.</strong> {outcome.error}
            </p>
            {outcome.altered?.map(({ row, message }) => (
              <p key={row + message}>
                <button type="button" class="plain" onClick={() => onRow(row)}>
                  Row {row + 1}
                </button>
                {message}
              </p>
            ))}
          </div>
          <span class="actions">
            {outcome.altered && (
              <button type="button" onClick={() => save(true)}>
                Download with these changes
              </button>
            )}
            <button type="button" onClick={() => setOutcome({})}>
              Dismiss
            </button>
          </span>
        </div>
      )}
    </header>
  );
}
