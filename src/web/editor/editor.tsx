import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isConfirmed, sourceOf } from '../../editor/rows.js';
import type { InfoReply } from '../../server/api.js';
import { useChanges } from '../changes.js';
import { keyName, useSettled, useWindowEvent } from '../hooks.js';
import { setParams } from '../route.js';
import { Details, useAnalysis } from './details.js';
import { EditorBar } from './editor-bar.js';
import { targetField } from './field.js';
import { type Filter, listRows } from './filter.js';
import type { OpenDocument } from './open-document.js';
import { RowList } from './row-list.js';
import { type RowActions, RowView } from './row-view.js';
import { faultWarnings } from './row-warnings.js';

interface EditorProps {
  readonly info: InfoReply;
  readonly document: OpenDocument;
  readonly firstRow: number;
}

type FieldKey = TargetedKeyboardEvent<HTMLTextAreaElement>;

/** Whether an arrow key has no further line to go to in its field. */
function isAtEdge(field: HTMLTextAreaElement, step: number): boolean {
  const isOneLine = field.clientHeight < 1.5 * Number.parseFloat(getComputedStyle(field).lineHeight);
  return isOneLine || (step < 0 ? field.selectionEnd === 0 : field.selectionStart === field.value.length);
}

/** Brings in other tabs' edits. A tab that saves changes the storage, and one at another address is left for this. */
function useOtherTabs(document: OpenDocument): void {
  // A failure loses nothing: the next call reads from the same place.
  const pull = (): void => void document.pull().catch(() => {});
  useWindowEvent('focus', pull);
  useWindowEvent('storage', ({ newValue }) => newValue === null && pull());
  useEffect(pull, []);
}

export function Editor({ info, document, firstRow }: EditorProps): VNode {
  useChanges(document.changes);
  useOtherTabs(document);
  const { rows, drafter } = document;
  // A new object each time, so that going to the same row again also moves the focus.
  const [place, setPlace] = useState(() => ({
    row: rows[firstRow]
      ? firstRow
      : Math.max(
          0,
          rows.findIndex((row) => !isConfirmed(row)),
        ),
    takesFocus: true,
  }));
  const active = place.row;
  const [filter, setFilter] = useState<Filter>({ show: 'all', text: '' });
  const [near, setNear] = useState<readonly number[]>([]);
  /** The faulty text that the user has once tried to confirm. */
  const [doubted, setDoubted] = useState<{ row: number; text: string }>();
  // The row in which the user works stays listed, even once it no longer passes the filter.
  const worked = useRef<number>(undefined);
  const listed = listRows(document, filter, worked.current === active ? active : undefined);
  const analysis = useAnalysis(document, active);
  const isDoubted = doubted?.row === active && doubted.text === document.targetOf(active);

  const goTo = (row: number = active): void => {
    worked.current = row;
    setPlace({ row, takesFocus: true });
  };
  const confirm = (): void => {
    const [row, text] = [document.rows[active], document.targetOf(active)];
    if (row.target.text === null && !drafter.draftOf(active)) return;
    if (!isConfirmed(row) && !isDoubted && faultWarnings(row, text).length > 0) {
      setDoubted({ row: active, text });
      return;
    }
    if (!isConfirmed(row)) document.confirm(active);
    const open = listed.filter((index) => !isConfirmed(document.rows[index]));
    goTo(open.find((index) => index > active) ?? open.at(0));
  };
  const applyFilter = (changed: Filter): void => {
    const passing = listRows(document, changed);
    worked.current = undefined;
    setFilter(changed);
    setPlace({ row: passing.includes(active) ? active : (passing.at(0) ?? active), takesFocus: false });
  };
  const use = (text: string | null): void => {
    document.replace(active, 'target', text);
    goTo(active);
  };
  const actionFor = (index: number, event: FieldKey): (() => unknown) | false | undefined => {
    const row = document.rows[index];
    const step = (by: number) => (): void => goTo(listed[listed.indexOf(index) + by]);
    const actions: Record<string, (() => unknown) | false | undefined> = {
      'Ctrl+Enter': () => event.repeat || confirm(),
      Enter: !sourceOf(row).includes('\n') && step(1),
      ArrowDown: isAtEdge(event.currentTarget, 1) && step(1),
      ArrowUp: isAtEdge(event.currentTarget, -1) && step(-1),
      'Ctrl+m': () => analysis?.match && use(analysis.match.target),
      'Ctrl+d': () => use(null),
      'Ctrl+i': () => use(sourceOf(row)),
      'Ctrl+z': row.target.edit?.replaces && (() => use(row.target.before ?? null)),
    };
    return !event.shiftKey && !event.altKey && actions[keyName(event)];
  };

  // The rows keep one object, so that they need not be redrawn, and it calls the present functions.
  const present = useRef(actionFor);
  present.current = actionFor;
  const actions = useMemo<RowActions>(
    () => ({
      activate(row) {
        worked.current = row;
        setPlace((before) => (before.row === row ? before : { row, takesFocus: false }));
      },
      onKeyDown(index, event) {
        const action = present.current(index, event);
        if (!action) return;
        event.preventDefault();
        action();
      },
    }),
    [],
  );

  useLayoutEffect(() => {
    const field = targetField(active);
    if (!field || field.closest('li')?.contains(window.document.activeElement)) return;
    field.closest('li')?.scrollIntoView({ block: 'nearest' });
    if (!place.takesFocus) return;
    field.focus({ preventScroll: true });
    field.setSelectionRange(field.value.length, field.value.length);
  }, [place]);
  useEffect(() => drafter.want([active, ...near]), [active, near, rows]);
  useEffect(() => () => drafter.want(undefined), []);
  const settledRow = useSettled(String(active + 1));
  useEffect(() => setParams({ row: settledRow }), [settledRow]);

  return (
    <main class="editor">
      <EditorBar document={document} filter={filter} onFilter={applyFilter} onRow={goTo} />
      <RowList
        key={JSON.stringify(filter)}
        listed={listed}
        active={active}
        onNear={setNear}
        drawRow={(index) => (
          <RowView
            key={index}
            document={document}
            index={index}
            row={rows[index]}
            draft={drafter.draftOf(index)}
            active={index === active}
            actions={actions}
          />
        )}
      />
      <Details
        key={active}
        info={info}
        document={document}
        index={active}
        analysis={analysis}
        isDoubted={isDoubted}
        onConfirm={confirm}
        onUse={use}
        onLeave={() => goTo(active)}
      />
    </main>
  );
}
