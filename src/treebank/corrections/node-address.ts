import type { Span } from '../../core/rows.js';
import type { Tree } from '../../syntax/trees.js';
import { spelling } from './find-pairs.js';
import type { NodeAddress } from './schemas.js';

/** The numbers of the nodes over exactly this span, from the lowest up. */
function chainOver(nodes: readonly Tree[], { start, end }: Span): number[] {
  return nodes.flatMap((node, number) => (node.start === start && node.end === end ? [number] : [])).reverse();
}

export function addressOf(nodes: readonly Tree[], number: number): NodeAddress {
  const { start, end, label } = nodes[number];
  return { start, end, label, level: chainOver(nodes, { start, end }).indexOf(number) };
}

/** The number of characters before each token boundary. */
function boundaries(tokens: readonly string[]): number[] {
  let length = 0;
  return [0, ...tokens.map((token) => (length += spelling([token]).length))];
}

/**
 * The node that now covers the text that `address` covered in `tokensThen`, which may have been cut differently.
 * In a unary chain the label decides, and then the level.
 */
export function findNode(
  nodes: readonly Tree[],
  tokens: readonly string[],
  address: NodeAddress,
  tokensThen: readonly string[],
): number | undefined {
  const [before, after] = [boundaries(tokensThen), boundaries(tokens)];
  const isCutAlike = before.join() === after.join();
  // Boundaries on the two sides of a space are equal, and the span leaves the space out.
  const moved = { start: after.lastIndexOf(before[address.start]), end: after.indexOf(before[address.end]) };
  const chain = chainOver(nodes, isCutAlike ? address : moved);
  const atLevel = chain.at(Math.min(address.level, chain.length - 1));
  const sameLabel = chain.filter((number) => nodes[number].label === address.label);
  return sameLabel.find((number) => number === atLevel) ?? sameLabel.at(0) ?? atLevel;
}
