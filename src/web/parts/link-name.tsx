import type { VNode } from 'preact';
import type { Span } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import { wordsOf } from '../wording.js';

interface LinkNameProps {
  readonly tokens: Sides<readonly string[]>;
  readonly nodes: Partial<Sides<Span & { readonly label: string }>>;
}

/** `NP die Suppe ↔ NP the soup`, or one half of that. */
export function LinkName({ tokens, nodes }: LinkNameProps): VNode {
  const name = (side: keyof Sides<unknown>): VNode | undefined =>
    nodes[side] && (
      <span class="node-name">
        <b>{nodes[side].label}</b> <bdi>{wordsOf(tokens[side], nodes[side])}</bdi>
      </span>
    );
  return (
    <span class="link-name">
      {name('source')}
      {nodes.source && nodes.target && <span class="quiet">↔</span>}
      {name('target')}
    </span>
  );
}
