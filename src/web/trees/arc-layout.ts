/** Places each side's dependency arcs beyond its words, in rows. An arc clears every shorter one that it spans. */
import { mapSides, type Side } from '../../corpus/corpus.js';
import type { TokenDetails } from '../../treebank/word-details.js';
import { type Box, type Layout, layOut, type Measure, type PlacedArc } from './layout.js';
import type { Layer } from './selection.js';

const LEVEL_HEIGHT = 19;
const FIRST_LEVEL = 22;
const CORNER = 7;
const ARROW = 3;
/** An arc leaves its head this far from the middle, where the head's own arrow arrives. */
const HEAD_OFFSET = 7;
const LABEL_PADDING = 3;

interface Arc {
  readonly word: number;
  /** Negative for a root, whose arc comes straight from outside. */
  readonly head: number;
  readonly relation: string;
  /** From 0. */
  level: number;
}

const lengthOf = ({ word, head }: Arc): number => (head < 0 ? Number.MAX_SAFE_INTEGER : Math.abs(word - head));

function levelled(words: readonly TokenDetails[]): Arc[] {
  const arcs = words.flatMap(({ head, relation = '' }, word) =>
    head === undefined ? [] : { word, head, relation, level: 0 },
  );
  // The number of levels taken over the gap after each word.
  const taken = words.map(() => 0);
  for (const arc of arcs.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    const { word, head } = arc;
    const [first, end] = head < 0 ? [Math.max(0, word - 1), word + 1] : [Math.min(word, head), Math.max(word, head)];
    arc.level = Math.max(...taken.slice(first, end));
    taken.fill(arc.level + 1, first, end);
  }
  return arcs;
}

const heightOf = ({ level }: Arc): number => FIRST_LEVEL + level * LEVEL_HEIGHT;

function place(arc: Arc, boxes: readonly Box[], side: Side, labelWidth: number): PlacedArc {
  const { word, head, relation } = arc;
  const out = side === 'source' ? -1 : 1;
  const end = boxes[word].x;
  const base = boxes[word].y + (out * boxes[word].height) / 2;
  const top = base + out * heightOf(arc);
  const towards = head < 0 ? 0 : Math.sign(end - boxes[head].x);
  const start = head < 0 ? end : boxes[head].x + towards * HEAD_OFFSET;
  const [inward, along] = [top - out * CORNER, towards * CORNER];
  const span = `M${start} ${base}V${inward}Q${start} ${top} ${start + along} ${top}H${end - along}Q${end} ${top} ${end} ${inward}`;
  return {
    word,
    head,
    relation,
    path: `${head < 0 ? `M${end} ${top}` : span}V${base + out * ARROW}`,
    arrow: `M${end} ${base}l${ARROW} ${out * 2 * ARROW}h${-2 * ARROW}Z`,
    label: { x: (start + end) / 2, y: top, width: labelWidth, height: 12 },
  };
}

/** `layer` holds a node for each word, and no others. */
export function layOutArcs(layer: Layer, measure: Measure): Layout {
  const arcs = mapSides(layer.words, levelled);
  const widthOf = ({ relation }: Arc): number => (relation ? measure(relation, 'label') + 2 * LABEL_PADDING : 0);
  const room = mapSides(arcs, (own, side) => {
    // An arc between neighbours needs room for its label.
    const widths = layer.words[side].map(() => 0);
    for (const arc of own.filter((each) => lengthOf(each) === 1)) {
      for (const word of [arc.word, arc.head])
        widths[word] = Math.max(widths[word], widthOf(arc) + HEAD_OFFSET + CORNER);
    }
    return { widths, beyond: Math.max(0, ...own.map(heightOf)) };
  });
  const layout = layOut(layer, 'rows', measure, room);
  const boxes = mapSides(layout.nodes, (nodes) => nodes.map(({ box }) => box));
  return {
    ...layout,
    arcs: mapSides(arcs, (own, side) => own.map((arc) => place(arc, boxes[side], side, widthOf(arc)))),
  };
}
