import type { VNode } from 'preact';
import type { Span } from '../../core/rows.js';
import type { PlacedArc } from './layout.js';

interface ArcsProps {
  readonly arcs: readonly PlacedArc[];
  /** The arc that leads into each of these is lit. */
  readonly marked: readonly Span[];
}

const holds = ({ start, end }: Span, word: number): boolean => start <= word && word < end;

/** One sentence's dependencies, with an arrow from each head to its dependent. */
export function Arcs({ arcs, marked }: ArcsProps): VNode {
  return (
    <g class="arcs">
      {arcs.map(({ word, head, relation, path, arrow, label }) => (
        <g key={word} class={marked.some((span) => holds(span, word) && !holds(span, head)) ? 'arc lit' : 'arc'}>
          <path class="bow" d={path} />
          <path class="arrow" d={arrow} />
          <rect
            x={label.x - label.width / 2}
            y={label.y - label.height / 2}
            width={label.width}
            height={label.height}
          />
          <text x={label.x} y={label.y} dy="0.3em">
            {relation}
          </text>
        </g>
      ))}
    </g>
  );
}
