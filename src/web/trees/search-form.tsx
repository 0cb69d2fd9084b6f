import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { mapSides, SIDES, type Sides } from '../../corpus/corpus.js';
import { languageName } from '../../text/language-names.js';
import { conditionParameter, NODE_CONDITIONS, type NodeCondition } from '../../treebank/search/query.js';
import { useShortcuts } from '../hooks.js';
import { Select } from '../parts/controls.js';
import { type Params, type Route, setParams } from '../route.js';
import { opening, SHOWING_LIST } from './pair-address.js';

const FILTERS = ['shape', 'maxConfidence', 'status', 'exact', 'unlinked'];
/** With an example for each side. */
const ANNOTATION: readonly (readonly [condition: NodeCondition, name: string, examples: Sides<string>])[] = [
  ['relation', 'Relation', { source: 'nsubj', target: 'obl|iobj' }],
  ['lemma', 'Lemma', { source: 'Any', target: 'Any' }],
  ['tag', 'Tag', { source: 'VERB', target: '!VERB' }],
  ['feature', 'Features', { source: 'Case=Dat', target: 'Tense=Past' }],
  ['parent', 'Parent', { source: 'PP', target: 'tag:VERB' }],
  ['child', 'Child', { source: 'relation:obj', target: '!DET' }],
];
/** The parameters of the address that go to the server as they are. */
export const SEARCH_PARAMS: readonly string[] = [
  'source',
  'target',
  ...SIDES.flatMap((side) => NODE_CONDITIONS.map((condition) => conditionParameter(side, condition))),
  ...FILTERS,
  'order',
  'count',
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
  const box = (name: string, hint: string, label?: string): VNode => (
    <input
      type="search"
      name={name}
      dir="auto"
      spellcheck={false}
      autocomplete="off"
      aria-label={label}
      placeholder={hint}
      value={params[name] ?? ''}
      onInput={(event) => search({ [name]: event.currentTarget.value })}
      onKeyDown={leaveOnEscape}
    />
  );
  const input = (name: string, label: string, hint: string): VNode => (
    // biome-ignore lint/a11y/noLabelWithoutControl: the box is its control.
    <label class="field">
      <span>{label}</span>
      {box(name, hint)}
    </label>
  );
  const select = (name: string, label: string, choices: Record<string, string>): VNode => (
    <Select name={name} label={label} choices={choices} value={params[name] ?? ''} onChoose={search} />
  );
  const filterCount = FILTERS.filter((name) => params[name]).length;
  const conditionCount = SIDES.flatMap((side) =>
    ANNOTATION.filter(([condition]) => params[conditionParameter(side, condition)]),
  ).length;
  const [startsOpen] = useState(conditionCount > 0);
  const names = mapSides(languages, languageName);
  return (
    <search ref={form}>
      {SIDES.map((side) => (
        <div key={side} class="side">
          {input(side, `${names[side]} words`, 'Any; * is a wildcard')}
          {input(`${side}Label`, 'Label', side === 'source' ? 'NP' : 'PP|VP')}
        </div>
      ))}
      <details open={startsOpen}>
        <summary>Relations, lemmas and features{conditionCount > 0 && ` (${conditionCount} set)`}</summary>
        <div class="conditions">
          <span />
          {SIDES.map((side) => (
            <span key={side}>{names[side]}</span>
          ))}
          {ANNOTATION.map(([condition, name, examples]) => [
            <span>{name}</span>,
            ...SIDES.map((side) => box(conditionParameter(side, condition), examples[side], `${names[side]}: ${name}`)),
          ])}
        </div>
      </details>
      <details>
        <summary>More filters{filterCount > 0 && ` (${filterCount} set)`}</summary>
        <div class="filters">
          {select('shape', 'Link shape', SHAPES)}
          {select('maxConfidence', 'Link confidence', CONFIDENCES)}
          {select('exact', 'Linked nodes', COVERS)}
          {select('status', 'Pairs', STATUSES)}
          {select('unlinked', 'Find', {
            '': 'Links',
            source: `Unlinked in ${names.source}`,
            target: `Unlinked in ${names.target}`,
          })}
        </div>
      </details>
    </search>
  );
}
