import type { TargetedKeyboardEvent, TargetedMouseEvent, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { mapSides, type Sides } from '../../corpus/corpus.js';
import { measure } from './measure.js';
import { isPair, type Layer, type Selection, toneOf } from './selection.js';

const CELL = 23;
const MARGIN = 16;
const LABEL_GAP = 8;
const SLANT_DEGREES = 55;
const SLANT = (SLANT_DEGREES * Math.PI) / 180;

const STEPS: Readonly<Record<string, Sides<number>>> = {
  ArrowUp: { source: -1, target: 0 },
  ArrowDown: { source: 1, target: 0 },
  ArrowLeft: { source: 0, target: -1 },
  ArrowRight: { source: 0, target: 1 },
};

interface WordGridProps {
  /** With its trees. */
  readonly pair: Layer;
  /** Token positions. */
  readonly selection: Selection;
  readonly onSelect: (selection: Selection) => void;
}

/** Source words down the side and target words along the top. Squares are word links, and frames are tree links. */
export function WordGrid({ pair, selection, onSelect }: WordGridProps): VNode {
  const [hovered, setHovered] = useState<Sides<number>>();
  const picked = isPair(selection) ? selection : undefined;
  const pointed = hovered ?? picked;
  const { source: rows, target: columns } = pair.tokens;
  const inGrid = (cell: Sides<number>): Sides<number> =>
    mapSides(pair.tokens, ({ length }, side) => Math.max(0, Math.min(length - 1, cell[side])));
  const cellAt = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<SVGRectElement>): Sides<number> => {
    const { x, y } = currentTarget.getBoundingClientRect();
    return inGrid({ source: Math.floor((clientY - y) / CELL), target: Math.floor((clientX - x) / CELL) });
  };
  const onKeyDown = (event: TargetedKeyboardEvent<SVGRectElement>): void => {
    if (!Object.hasOwn(STEPS, event.key) || event.altKey) return;
    event.preventDefault();
    setHovered(undefined);
    onSelect(inGrid(mapSides(STEPS[event.key], (step, side) => (picked ? picked[side] + step : 0))));
  };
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
          class={`cell ${toneOf(link)}`}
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
      {picked && (
        <rect class="picked" x={picked.target * CELL} y={picked.source * CELL} width={CELL} height={CELL} rx={3} />
      )}
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button element. */}
      <rect
        class="grip"
        role="button"
        tabindex={0}
        aria-label="Pick two words with the arrow keys"
        width={gridWidth}
        height={gridHeight}
        onClick={(event) => onSelect(cellAt(event))}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setHovered(cellAt(event))}
        onPointerLeave={() => setHovered(undefined)}
      />
    </svg>
  );
}
