import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Row, sourceOf } from '../../editor/rows.js';
import type { DraftsReply } from '../../server/api.js';
import { useReply } from '../client.js';
import { useSettled } from '../hooks.js';
import { Badge } from '../parts/controls.js';
import { type RowDraft, segmentOf } from './drafter.js';
import { directionOfText, Field, targetField } from './field.js';
import { type OpenDocument, stateOf } from './open-document.js';
import { warningsOf } from './row-warnings.js';

const STATE_MARKS = { draft: '', edited: '✎', confirmed: '✓' };
const SENTENCE_END = /[\p{Sentence_Terminal}…:]\p{Pf}?["“\s]*$/u;

export interface RowActions {
  activate(index: number): void;
  onKeyDown(index: number, event: TargetedKeyboardEvent<HTMLTextAreaElement>): void;
}

interface RowProps {
  readonly document: OpenDocument;
  readonly index: number;
  readonly row: Row;
  readonly draft: RowDraft | undefined;
  readonly active: boolean;
  readonly actions: RowActions;
}

const sentenceCount = (text: string): number => text.match(/\p{Sentence_Terminal}+(?=\s|$)/gu)?.length ?? 0;

/** How the model would go on from `typed`. A translation that has reached its end gets nothing more. */
function useCompletion(row: Row, typed: string): string {
  const isOpen =
    typed.trim() !== '' && !(SENTENCE_END.test(typed) && sentenceCount(typed) >= sentenceCount(sourceOf(row)));
  const prefix = useSettled(isOpen ? typed : '');
  const reply = useReply<DraftsReply>(prefix ? 'drafts' : undefined, { segments: [{ ...segmentOf(row), prefix }] });
  const whole = reply.data?.drafts[0];
  return isOpen && whole && 'translation' in whole && whole.translation.startsWith(typed)
    ? whole.translation.slice(typed.length)
    : '';
}

function RowContent({ document, index, row, draft, active, actions }: RowProps): VNode {
  const { plain, languages } = document.stored;
  const { context, count } = row.segment;
  const [source, target, state] = [sourceOf(row), document.targetOf(index), stateOf(row)];
  // Only someone who is writing at the end of the text wants it completed.
  const [writtenAtEnd, setWrittenAtEnd] = useState('');
  const completion = useCompletion(row, active && state === 'edited' && writtenAtEnd === target ? target : '');
  const onTarget = (text: string): void => {
    const field = targetField(index);
    setWrittenAtEnd(field?.selectionStart === field?.value.length ? text : '');
    document.type(index, 'target', text);
  };
  const earlierCount = row.source.earlier.length + row.target.earlier.length;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are those of the row's fields.
    <li
      class={`editor-row ${state}`}
      data-row={index}
      aria-current={active}
      onFocusIn={() => actions.activate(index)}
      onClick={({ target: clicked }) => {
        actions.activate(index);
        if (!(clicked instanceof HTMLTextAreaElement) && getSelection()?.isCollapsed) targetField(index)?.focus();
      }}
    >
      <span class="number">{index + 1}</span>
      <div class="source">
        {plain ? (
          <Field
            label={`Source ${index + 1}`}
            text={source}
            language={languages.source}
            tabbable={active}
            onText={(text) => document.type(index, 'source', text)}
          />
        ) : (
          <p lang={languages.source} dir={directionOfText(source)}>
            {source}
          </p>
        )}
        {(context || count !== undefined) && (
          <small>{[context, count !== undefined && `the form for ${count}`].filter(Boolean).join(' · ')}</small>
        )}
      </div>
      <div class="target" aria-busy={state === 'draft' && !draft}>
        <Field
          label={`Translation ${index + 1}`}
          text={target}
          language={languages.target}
          completion={completion}
          tabbable={active}
          onText={onTarget}
          onKeyDown={(event) => actions.onKeyDown(index, event)}
        />
        {warningsOf(row, draft).map(({ message }) => (
          <small key={message} class="warning">
            {message}
          </small>
        ))}
        {row.segment.fuzzy && !row.target.edit && <small>The file marks this translation as fuzzy.</small>}
        {earlierCount > 0 && state !== 'confirmed' && <small>An earlier wording is kept in the details.</small>}
      </div>
      <span class="state" title={state}>
        {STATE_MARKS[state]}
        {state === 'draft' && draft?.similarity !== undefined && <Similarity value={draft.similarity} />}
      </span>
    </li>
  );
}

export function Similarity({ value }: { readonly value: number }): VNode {
  return (
    <Badge tone={value === 100 ? 'high' : value >= 70 ? 'memory' : ''} title="How like a stored source this one is">
      {Math.floor(value)}%
    </Badge>
  );
}

/** A keystroke redraws its own row and no other. */
export function RowView(props: RowProps): VNode {
  return useMemo(() => <RowContent {...props} />, Object.values(props));
}
