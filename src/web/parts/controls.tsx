import type { ComponentChildren, VNode } from 'preact';
import { hrefWith, type Params, setParams } from '../route.js';
import { formatCount } from '../wording.js';

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  /** Each choice's words, by its value. */
  readonly choices: Readonly<Record<string, string>>;
  /** The parameter of the address that holds the choice. */
  readonly name: string;
  readonly onChoose?: (change: Readonly<Record<string, string>>) => void;
}

/** Any other change to a list starts it from its first page. */
const choose = (change: Params): void => setParams({ ...change, offset: undefined });

export function Select({ label, name, value, choices, onChoose = choose }: ChoiceProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChoose({ [name]: event.currentTarget.value })}>
        {Object.entries(choices).map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segments({ label, name, value, choices, onChoose = choose }: ChoiceProps): VNode {
  return (
    <fieldset class="segments" aria-label={label}>
      {Object.entries(choices).map(([choice, words]) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChoose({ [name]: choice })}>
          {words}
        </button>
      ))}
    </fieldset>
  );
}

export const PAGE_SIZE = 20;

export function Pager({ offset, count }: { readonly offset: number; readonly count: number }): VNode | null {
  if (offset === 0 && count <= PAGE_SIZE) return null;
  const step = (to: number, words: string, possible: boolean): VNode => (
    <a
      class="button"
      href={possible ? hrefWith({ offset: to || undefined, pair: undefined, spans: undefined }) : undefined}
    >
      {words}
    </a>
  );
  return (
    <nav class="pager" aria-label="Pages">
      {step(Math.max(0, offset - PAGE_SIZE), 'Previous', offset > 0)}
      <span>
        {formatCount(Math.min(count, offset + 1))}–{formatCount(Math.min(count, offset + PAGE_SIZE))} of{' '}
        {formatCount(count)}
      </span>
      {step(offset + PAGE_SIZE, 'Next', offset + PAGE_SIZE < count)}
    </nav>
  );
}

export function Badge({
  tone,
  title,
  children,
}: {
  readonly tone: string;
  readonly title?: string;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}
