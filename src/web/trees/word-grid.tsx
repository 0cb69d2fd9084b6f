import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Sides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { measure } from './measure.js';
import { toneOf } from './selection.js';

const CELL = 23;
const MARGIN = 16;
const LABEL_GAP = 8;
const SLANT_DEGREES = 55;
const SLANT = (SLANT_DEGREES * Math.PI) / 180;

/** Source words down the side and target words along the top. Squares are word links, and frames are tree links. */
export function WordGrid({ pair }: { readonly pair: PairReply }): VNode {
  const [pointed, setPointed] = useState<Sides<number>>();
  const { source: rows, target: columns } = pair.tokens;
  const widest = (tokens: readonly string[]): number => Math.max(0, ...tokens.map((token) => measure(token, 'word')));
  const [gridWidth, gridHeight] = [columns.length * CELL, rows.length * CELL];
  const left = MARGIN + widest(rows) + LABEL_GAP;
  const top = Math.ceil(MARGIN + widest(columns) * Math.sin(SLANT) + LABEL_GAP);
  const reach = columns.map((token, column) => (column + 1) * CELL + measure(token, 'word') * Math.cos(SLANT));
  const [width, height] = [Math.ceil(left + Math.max(0, ...reach) + MARGIN), top + gridHeight + MARGIN];
  const rules = [
    ...rows.map((_, row) => `M0 ${row * CELL}H${gridWidth}`),
    ...columns.map((_, column) => `M${column * CELL} 0V${gridHeight}`),
  ];
  return (
    <svg
      class="diagram grid"
      viewBox={`${-left} ${-top} ${width} ${height}`}
      width={width}
      height={height}
      aria-label="Word links"
    >
      {pointed && (
        <path
          class="crosshair"
          d={`M0 ${(pointed.source + 0.5) * CELL}H${gridWidth}M${(pointed.target + 0.5) * CELL} 0V${gridHeight}`}
          stroke-width={CELL}
        />
      )}
      <path class="rules" d={`${rules.join('')}M0 ${gridHeight}H${gridWidth}V0`} />
      {pair.links.map((link) => {
        const [down, across] = [pair.nodes.source[link.source], pair.nodes.target[link.target]];
        const size = { width: (across.end - across.start) * CELL, height: (down.end - down.start) * CELL };
        return (
          <rect
            key={link}
            class={`frame ${toneOf(link)}`}
            x={across.start * CELL}
            y={down.start * CELL}
            {...size}
            rx={3}
          />
        );
      })}
      {pair.wordLinks.map((link) => (
        <rect
          key={link}
          class="cell"
          x={link.target * CELL + 4}
          y={link.source * CELL + 4}
          width={CELL - 8}
          height={CELL - 8}
          rx={3}
        />
      ))}
      {rows.map((token, row) => (
        <text
          key={row}
          class={`word row ${pointed?.source === row ? 'lit' : ''}`}
          x={-LABEL_GAP}
          y={(row + 0.5) * CELL}
          dy="0.35em"
        >
          {token}
        </text>
      ))}
      {columns.map((token, column) => (
        <text
          key={column}
          class={`word column ${pointed?.target === column ? 'lit' : ''}`}
          transform={`translate(${(column + 0.5) * CELL} ${-LABEL_GAP}) rotate(${-SLANT_DEGREES})`}
          dy="0.35em"
        >
          {token}
        </text>
      ))}
      <rect
        class="grip"
        width={gridWidth}
        height={gridHeight}
        onPointerMove={({ currentTarget, clientX, clientY }) => {
          const { x, y } = currentTarget.getBoundingClientRect();
          setPointed({ source: Math.floor((clientY - y) / CELL), target: Math.floor((clientX - x) / CELL) });
        }}
        onPointerLeave={() => setPointed(undefined)}
      />
    </svg>
  );
}
