import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SIDES, type Sides } from '../../corpus/corpus.js';
import { languageName } from '../../text/language-names.js';
import { useShortcuts } from '../hooks.js';
import { Select } from '../parts/controls.js';
import { type Params, type Route, setParams } from '../route.js';
import { opening, SHOWING_LIST } from './pair-address.js';

const FILTERS = ['shape', 'maxConfidence', 'status', 'exact'];
/** The parameters of the address that go to the server as they are. */
export const SEARCH_PARAMS: readonly string[] = [
  'source',
  'target',
  'sourceLabel',
  'targetLabel',
  ...FILTERS,
  'order',
  'offset',
];

const SHAPES = {
  '': 'Any',
  'word-word': 'Word ↔ word',
  'phrase-phrase': 'Phrase ↔ phrase',
  'word-phrase': 'Word ↔ phrase',
  'phrase-word': 'Phrase ↔ word',
};
const CONFIDENCES = { '': 'Any', '0.8': 'At most 0.8', '0.5': 'At most 0.5', '0.3': 'At most 0.3' };
const STATUSES = { '': 'All', unapproved: 'Not approved', edited: 'Edited', approved: 'Approved' };
const COVERS = { '': 'Hold the words', true: 'Are just the words' };

/** A new search starts from its first hit. */
export function search(changes: Params): void {
  setParams({ ...changes, offset: undefined, ...opening() });
}

/** Enter stays in the box, where the next keys are text and not commands. */
function leaveOnEscape(event: TargetedKeyboardEvent<HTMLInputElement>): void {
  if (event.key !== 'Escape' || event.isComposing) return;
  // The browser would clear the box.
  event.preventDefault();
  event.currentTarget.blur();
}

export function SearchForm({
  params,
  languages,
}: {
  readonly params: Route['params'];
  readonly languages: Sides<string>;
}): VNode {
  const form = useRef<HTMLElement>(null);
  const [calls, setCalls] = useState(0);
  useShortcuts({
    '/': () => {
      // A narrow window shows the form only in place of the pair.
      if (!form.current?.checkVisibility()) setParams(SHOWING_LIST);
      setCalls(calls + 1);
    },
  });
  useLayoutEffect(() => {
    if (calls > 0) form.current?.querySelector('input')?.focus();
  }, [calls]);
  const input = (name: string, label: string, hint: string): VNode => (
    <label class="field">
      <span>{label}</span>
      <input
        type="search"
        name={name}
        dir="auto"
        spellcheck={false}
        autocomplete="off"
        placeholder={hint}
        value={params[name] ?? ''}
        onInput={(event) => search({ [name]: event.currentTarget.value })}
        onKeyDown={leaveOnEscape}
      />
    </label>
  );
  const select = (name: string, label: string, choices: Record<string, string>): VNode => (
    <Select
      name={name}
      label={label}
      choices={choices}
      value={params[name] ?? ''}
      onChoose={(_, value) => search({ [name]: value })}
    />
  );
  const filterCount = FILTERS.filter((name) => params[name]).length;
  return (
    <search ref={form}>
      {SIDES.map((side) => (
        <div key={side} class="side">
          {input(side, `${languageName(languages[side])} words`, 'Any; * is a wildcard')}
          {input(`${side}Label`, 'Label', side === 'source' ? 'NP' : 'PP|VP')}
        </div>
      ))}
      <details>
        <summary>More filters{filterCount > 0 && ` (${filterCount} set)`}</summary>
        <div class="filters">
          {select('shape', 'Link shape', SHAPES)}
          {select('maxConfidence', 'Link confidence', CONFIDENCES)}
          {select('exact', 'Linked nodes', COVERS)}
          {select('status', 'Pairs', STATUSES)}
        </div>
      </details>
    </search>
  );
}
