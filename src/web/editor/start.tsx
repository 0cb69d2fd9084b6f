import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MAX_DOCUMENT_BYTES } from '../../core/limits.js';
import type { DocumentsReply, InfoReply, ListedDocument, SearchReply } from '../../server/api.js';
import type { StoredDocument } from '../../store/document-store.js';
import { detokenize } from '../../text/detokenizer.js';
import { languageName } from '../../text/language-names.js';
import { request, useReply } from '../client.js';
import { keyName, useWindowEvent } from '../hooks.js';
import { Await, Problem } from '../parts/states.js';
import { href, queryString, setParams } from '../route.js';
import { recall, remember } from '../storage.js';
import { counted, formatCount } from '../wording.js';
import { resend, type Unsaved } from './outbox.js';
import { EDITS_EXTENSION } from './unsaved.js';

const TEXT_KEY = 'twinbank.pasted';
/** Each tab has its own text, and a new tab starts with the last one typed. */
const AREAS = ['sessionStorage', 'localStorage'] as const;

/** Pasted text is named by its first words, without the marks that a file's name cannot hold. */
function nameFor(text: string): string {
  const words = text.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, 6) ?? ['Text'];
  return `${[...words.join(' ')].slice(0, 50).join('')}.txt`;
}

/** Gives the id of the document to show. */
async function upload(file: File, pasted?: 'true'): Promise<string> {
  if (file.size > MAX_DOCUMENT_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${MAX_DOCUMENT_BYTES >> 20} MiB. Split it.`);
  if (!file.name.endsWith(EDITS_EXTENSION))
    return (await request<StoredDocument>('POST', `documents${queryString({ name: file.name, pasted })}`, file)).id;
  const entries: Unsaved[] = JSON.parse(await file.text());
  resend(entries);
  return entries[0].document;
}

/** For someone with no text at hand. The last token is left off, or the memory would answer in one piece. */
function Sample({ language, onText }: { readonly language: string; readonly onText: (text: string) => void }): VNode {
  const hits = useReply<SearchReply>('search?limit=5').data?.hits ?? [];
  const text = hits.map(({ tokens }) => detokenize(tokens.source.slice(0, -1), language)).join('\n');
  return (
    <button type="button" class="plain" disabled={!text} onClick={() => onText(text)}>
      Try some training sentences
    </button>
  );
}

function DocumentList({ onError }: { readonly onError: (message: string) => void }): VNode {
  const reply = useReply<DocumentsReply>('documents');
  const remove = ({ id, name }: ListedDocument): unknown =>
    confirm(`Delete ${name} and all that was typed in it? What the model has learnt from it stays.`) &&
    request('DELETE', `documents/${id}`).then(reply.reload, ({ message }) => onError(message));
  return (
    <Await reply={reply}>
      {({ documents }) =>
        documents.length > 0 && (
          <ol class="sheet documents" aria-label="Documents">
            {documents.map((listed) => (
              <li key={listed.id}>
                <a href={href('translate', { document: listed.id })} dir="auto">
                  {listed.name}
                </a>
                <span class="quiet">
                  {formatCount(listed.confirmedCount)} of {counted(listed.rowCount, 'row')} confirmed ·{' '}
                  {new Date(listed.changed).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}
                </span>
                <button type="button" class="plain" onClick={() => remove(listed)}>
                  Delete
                </button>
              </li>
            ))}
          </ol>
        )
      }
    </Await>
  );
}

export function Start({ info, linkedText }: { readonly info: InfoReply; readonly linkedText?: string }): VNode {
  const [typed, setTyped] = useState(() => recall<string>(AREAS[0], TEXT_KEY) ?? recall<string>(AREAS[1], TEXT_KEY));
  const [{ busy, error }, setStatus] = useState<{ busy?: boolean; error?: string }>({});
  const picker = useRef<HTMLInputElement>(null);
  const text = linkedText ?? typed ?? '';
  const setText = (changed: string): void => {
    setTyped(changed);
    for (const area of AREAS) remember(area, TEXT_KEY, changed);
    if (linkedText) setParams({ text: undefined });
  };
  const open = async (file: File | undefined, pasted?: 'true'): Promise<void> => {
    if (!file || busy) return;
    setStatus({ busy: true });
    try {
      const document = await upload(file, pasted);
      if (pasted && !linkedText) setText('');
      location.assign(href('translate', { document }));
    } catch (failure) {
      setStatus({ error: (failure as Error).message });
    }
  };
  const openText = (): unknown => text.trim() && open(new File([text], nameFor(text)), 'true');
  useWindowEvent('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  useWindowEvent('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void open(file);
  });
  return (
    <main class="page start" aria-busy={busy}>
      <Problem message={error} />
      <div class="sheet">
        <textarea
          aria-label={`${languageName(info.languages.source)} text`}
          placeholder={`Type or paste ${languageName(info.languages.source)} text. Each line becomes a row.`}
          lang={info.languages.source}
          dir="auto"
          value={text}
          readOnly={busy}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => keyName(event) === 'Ctrl+Enter' && openText()}
        />
        <div class="toolbar">
          <button type="button" disabled={busy} onClick={() => picker.current?.click()}>
            Open a file…
          </button>
          <span class="quiet">PO, XLIFF, Word, Markdown, HTML, JSON, Android, subtitles, CSV or text</span>
          <span class="actions">
            {text === '' && info.pairCount !== null && <Sample language={info.languages.source} onText={setText} />}
            <button type="button" class="primary" disabled={busy || !text.trim()} onClick={openText}>
              Translate <kbd>Ctrl+Enter</kbd>
            </button>
          </span>
        </div>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: input }) => {
            void open(input.files?.[0]);
            // Otherwise choosing the same file again, once it is mended, would be no change.
            input.value = '';
          }}
        />
      </div>
      <DocumentList onError={(message) => setStatus({ error: message })} />
    </main>
  );
}
