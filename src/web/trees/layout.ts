/**
 * Places two trees so that their words face each other across a gap. It works in two axes of its own: `along` the
 * sentence, and `out` from the gap. An orientation only says which of them is x.
 */

import { mapSides, type Side, type Sides } from '../../corpus/corpus.js';
import type { NodeReply } from '../../server/api.js';
import { directionOf } from '../wording.js';
import type { Layer } from './selection.js';

/** `rows` runs sentences across the page, one above the other; `columns` runs them down it, side by side. */
export type Orientation = 'rows' | 'columns';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Its point is its centre. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export interface PlacedNode {
  readonly box: Box;
  readonly label: Point;
  /** Only for a word node. */
  readonly word?: Point;
  /** Where its links start. */
  readonly port: Point;
  /** The two ends of its words, at the edge of the gap. */
  readonly extent: readonly [Point, Point];
  /** SVG path data for the branches to its children. */
  readonly branches: string;
}

export interface PlacedArc {
  /** Token positions. A root's head is negative. */
  readonly word: number;
  readonly head: number;
  readonly relation: string;
  /** SVG path data. */
  readonly path: string;
  readonly arrow: string;
  readonly label: Box;
}

/** What one side's arcs need: a least width for each word, and a depth beyond the words. */
export interface Room {
  readonly widths: readonly number[];
  readonly beyond: number;
}

export interface Layout {
  readonly orientation: Orientation;
  readonly width: number;
  readonly height: number;
  readonly nodes: Sides<readonly PlacedNode[]>;
  readonly arcs?: Sides<readonly PlacedArc[]>;
}

/** The width of text in pixels. */
export type Measure = (text: string, style: 'word' | 'tag' | 'label') => number;

const MARGIN = 16;
const GAP: Record<Orientation, number> = { rows: 72, columns: 104 };
const WORD_SPACING: Record<Orientation, number> = { rows: 4, columns: 2 };
const PADDING = 6;
const LABEL_HEIGHT = 18;
const LINE_HEIGHT = 22;
const TAG_HEIGHT = 14;
const MIN_STEP: Record<Orientation, number> = { rows: 30, columns: 25 };
/** The shorter sentence spreads out by up to this much a word, which straightens the links. */
const MAX_STRETCH = 14;

interface Cell {
  along: number;
  out: number;
  readonly alongSize: number;
  readonly outSize: number;
  /** The length along the sentence that is kept for a word. */
  readonly slot: number;
}

/** An edge label follows as the Penn Treebank's function tags do: `NP-SB`. */
export const shownLabel = ({ label, edge }: NodeReply): string => (edge ? `${label}-${edge}` : label);

function cellFor(node: NodeReply, token: string, orientation: Orientation, measure: Measure): Omit<Cell, 'slot'> {
  const [word, tag] = [measure(token, 'word'), measure(shownLabel(node), 'tag')];
  const [width, height] =
    node.children.length > 0
      ? [Math.max(measure(shownLabel(node), 'label') + 2 * PADDING, LINE_HEIGHT), LABEL_HEIGHT]
      : orientation === 'rows'
        ? [Math.max(word, tag) + 2 * PADDING, LINE_HEIGHT + TAG_HEIGHT]
        : [word + tag + 3 * PADDING, LINE_HEIGHT];
  const [alongSize, outSize] = orientation === 'rows' ? [width, height] : [height, width];
  return { along: 0, out: outSize / 2, alongSize, outSize };
}

/** How far out a parent must sit to clear a child. Labels that are apart along the sentence may overlap in depth. */
function clearance(parent: Cell, child: Cell, minStep: number): number {
  const abreast = Math.abs(parent.along - child.along) < (parent.alongSize + child.alongSize) / 2;
  const room = abreast ? parent.outSize + child.outSize : Math.max(parent.outSize, child.outSize) + PADDING;
  return child.out + Math.max(minStep, room / 2 + PADDING);
}

/** Sets the places of a tree's cells. `stretch` is extra room for each word. */
function arrange(nodes: readonly NodeReply[], cells: readonly Cell[], orientation: Orientation, stretch: number) {
  const words = cells.filter((_, number) => nodes[number].children.length === 0);
  let length = 0;
  for (const cell of words) {
    const room = cell.slot + WORD_SPACING[orientation] + stretch;
    cell.along = length + room / 2;
    length += room;
  }
  // Children follow their parent in pre-order, so going backwards places them first.
  for (let number = nodes.length - 1; number >= 0; number--) {
    const [cell, children] = [cells[number], nodes[number].children.map((child) => cells[child])];
    if (children.length === 0) continue;
    cell.along = (children[0].along + children[children.length - 1].along) / 2;
    cell.out = Math.max(...children.map((child) => clearance(cell, child, MIN_STEP[orientation])));
  }
  return { cells, words, length, depth: cells.length > 0 ? cells[0].out + cells[0].outSize / 2 : 0 };
}

const segment = (from: Point, to: Point): string => `M${from.x} ${from.y}L${to.x} ${to.y}`;

export function layOut(pair: Layer, orientation: Orientation, measure: Measure, room?: Sides<Room>): Layout {
  const inRows = orientation === 'rows';
  const cellsOf = (side: Side): Cell[] =>
    pair.nodes[side].map((node) => {
      const cell = cellFor(node, pair.tokens[side][node.start], orientation, measure);
      return { ...cell, slot: Math.max(cell.alongSize, room?.[side].widths[node.start] ?? 0) };
    });
  const tight = mapSides(pair.nodes, (nodes, side) => arrange(nodes, cellsOf(side), orientation, 0));
  const length = Math.max(tight.source.length, tight.target.length);
  const trees = mapSides(tight, ({ cells, words, length: ownLength }, side) =>
    arrange(pair.nodes[side], cells, orientation, Math.min(MAX_STRETCH, (length - ownLength) / words.length)),
  );
  const depths = mapSides(trees, (tree, side) => tree.depth + (room?.[side].beyond ?? 0));
  const depth = depths.source + GAP[orientation] + depths.target;

  const nodes = mapSides(trees, ({ cells, words, length: ownLength }, side) => {
    const forward = inRows && directionOf(pair.tokens[side]) === 'rtl' ? -1 : 1;
    const point = (along: number, out: number): Point => {
      const a = Math.round(MARGIN + length / 2 + forward * (along - ownLength / 2));
      const b = MARGIN + depths.source + (side === 'source' ? -out : GAP[orientation] + out);
      return inRows ? { x: a, y: b } : { x: b, y: a };
    };
    return pair.nodes[side].map((node, number): PlacedNode => {
      const { along, out, alongSize, outSize } = cells[number];
      const [first, last] = [words[node.start], words[node.end - 1]];
      const children = node.children.map((child) => cells[child]);
      const stems = children.map((child) => segment(point(child.along, out), point(child.along, child.out)));
      const bar =
        children.length > 1
          ? segment(point(children[0].along, out), point(children[children.length - 1].along, out))
          : '';
      const placed: PlacedNode = {
        box: { ...point(along, out), width: inRows ? alongSize : outSize, height: inRows ? outSize : alongSize },
        label: point(along, out),
        port: point(along, out - outSize / 2),
        extent: [point(first.along - first.alongSize / 2, 0), point(last.along + last.alongSize / 2, 0)],
        branches: bar + stems.join(''),
      };
      if (node.children.length > 0) return placed;
      const wordOut = inRows ? LINE_HEIGHT / 2 : PADDING + measure(pair.tokens[side][node.start], 'word') / 2;
      const tagOut = outSize - (inRows ? TAG_HEIGHT / 2 + 1 : PADDING + measure(shownLabel(node), 'tag') / 2);
      return { ...placed, word: point(along, wordOut), label: point(along, tagOut) };
    });
  });
  const [width, height] = inRows ? [length, depth] : [depth, length];
  return { orientation, width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(height + 2 * MARGIN), nodes };
}

/** SVG path data that goes on from `from` to `to`, leaving and arriving at right angles to the sentences. */
export function curveTo(from: Point, to: Point, orientation: Orientation): string {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  const controls = orientation === 'rows' ? `${from.x} ${y} ${to.x} ${y}` : `${x} ${from.y} ${x} ${to.y}`;
  return `C${controls} ${to.x} ${to.y}`;
}
