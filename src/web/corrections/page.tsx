import type { VNode } from 'preact';
import type { CorrectionsReply, ListedEdit } from '../../server/api.js';
import { firstId } from '../../treebank/corrections/correction.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import { useWindowEvent } from '../hooks.js';
import { useListScroll } from '../list-scroll.js';
import { Badge, Pager, Segments } from '../parts/controls.js';
import { LinkName } from '../parts/link-name.js';
import { SaveButton } from '../parts/save-button.js';
import { SentencePair } from '../parts/sentence.js';
import { Await, Empty } from '../parts/states.js';
import { href, queryString } from '../route.js';
import { pairHref } from '../trees/pair-address.js';
import { counted, formatCount } from '../wording.js';
import { stepOfListed } from './step.js';
import { tabHistory, useTabHistory } from './this-tab.js';

function EditCard({ edit }: { readonly edit: ListedEdit }): VNode {
  const { pairs, tokens, changes, languages, undone } = edit;
  const step = stepOfListed(edit);
  const found = pairs.length > 0;
  return (
    <li class={`card ${undone ? 'undone' : ''}`}>
      <header>
        {found ? (
          <a href={pairHref(pairs[0])}>Pair {formatCount(pairs[0] + 1)}</a>
        ) : (
          <Badge tone="low">sentence is gone</Badge>
        )}
        {edit.approves && <Badge tone="manual">approved with {counted(changes.length, 'link')}</Badge>}
        <time class="quiet">
          {new Date(edit.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
        </time>
        <div class="actions">
          {undone && (
            <SaveButton action={() => tabHistory.redo(step)} title={`Redo ${step.name}`}>
              Redo
            </SaveButton>
          )}
          <SaveButton action={undone ? undefined : () => tabHistory.undo(step)} title={`Undo ${step.name}`}>
            {undone ? 'Undone' : 'Undo'}
          </SaveButton>
        </div>
      </header>
      <SentencePair tokens={tokens} languages={languages} />
      {changes
        .filter((change) => !edit.approves || (found && !change.fits))
        .map((change) => (
          <p key={change} class="change">
            <Badge tone={change.action === 'add' ? 'high' : 'middle'}>
              {change.kind && 'words '}
              {change.action === 'add' ? 'linked' : 'unlinked'}
            </Badge>
            <LinkName tokens={tokens} nodes={change} />
            {found && !change.fits && <Badge tone="low">node is gone</Badge>}
          </p>
        ))}
    </li>
  );
}

export function CorrectionsPage({ params: { unfit, offset } }: PageProps): VNode {
  const reply = useReply<CorrectionsReply>(`corrections${queryString({ unfit, offset, undone: 'true' })}`);
  useTabHistory(reply.reload);
  useWindowEvent('focus', reply.reload);
  useListScroll(reply);
  return (
    <main class="page">
      <Await reply={reply}>
        {({ count, unfitCount, approvedPairs, unreadableLines, listedCount, edits }) => (
          <>
            <header>
              <div>
                <h1>Corrections</h1>
                <p class="quiet">
                  {counted(count, 'edit')} and {counted(approvedPairs, 'approved pair')}, kept in{' '}
                  <code>corrections.jsonl</code>. Exports and training use them.
                </p>
              </div>
              <Segments
                label="Edits"
                name="unfit"
                value={unfit ?? ''}
                choices={{ '': 'All', true: `No longer fit (${formatCount(unfitCount)})` }}
              />
            </header>
            {unreadableLines.length > 0 && (
              <p class="notice">
                These lines hold no whole correction, as after a crash in mid-write, and are skipped:{' '}
                {unreadableLines.join(', ')}.
              </p>
            )}
            {listedCount === 0 && !unfit && (
              <Empty title="No corrections yet">
                A good place to start is{' '}
                <a href={href('trees', { order: 'confidence', status: 'unapproved' })}>the least confident pairs</a>.
              </Empty>
            )}
            {listedCount === 0 && unfit && (
              <Empty title="Every edit fits">
                An edit is listed here if a rebuild takes away its sentence or its nodes.
              </Empty>
            )}
            <ol class="cards">
              {edits.map((edit) => (
                <EditCard key={firstId(edit)} edit={edit} />
              ))}
            </ol>
            <Pager offset={Number(offset ?? 0)} count={listedCount} />
          </>
        )}
      </Await>
    </main>
  );
}
