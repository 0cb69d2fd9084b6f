import type { Side } from '../../corpus/corpus.js';
import { directionOf } from '../wording.js';
import type { Orientation } from './layout.js';
import type { Layer } from './selection.js';

/** The node that an arrow key leads to, as the tree lies on the screen. Words step to words, phrases to phrases. */
export function neighbour(
  pair: Layer,
  side: Side,
  orientation: Orientation,
  from: number,
  key: string,
): number | undefined {
  const nodes = pair.nodes[side];
  const node = nodes[from];
  const [horizontal, vertical] = [
    ['ArrowLeft', 'ArrowRight'],
    ['ArrowUp', 'ArrowDown'],
  ];
  const [along, across] = orientation === 'rows' ? [horizontal, vertical] : [vertical, horizontal];
  const [back, forward] =
    orientation === 'rows' && directionOf(pair.tokens[side]) === 'rtl' ? along.toReversed() : along;
  const [toRoot, toWords] = side === 'source' ? across : across.toReversed();
  if (key === toWords) return node.children.at(0);
  const found = nodes.findIndex((other) => {
    if (key === toRoot) return other.children.includes(from);
    if (node.children.length === 0 && other.children.length > 0) return false;
    return (key === forward && other.start === node.end) || (key === back && other.end === node.start);
  });
  return found < 0 ? undefined : found;
}
