/**
 * Well-formedness (Tinsley, Zhechev, Hearne and Way 2007): a node has at most one link, and the descendants and
 * ancestors of a linked node link only to descendants and ancestors of its partner. Left-to-right order is free.
 */
import type { Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { nodeSpan, type Trees } from '../syntax/trees.js';
import { MAX_NODES, type NodeList } from './node-list.js';

const APART = 0;
const ABOVE = 1;
const BELOW = 2;
const SAME = 3;

/** How `node` stands to `other`. */
function relation(after: Int32Array, node: number, other: number): number {
  if (node < other) return other < after[node] ? ABOVE : APART;
  return node === other ? SAME : node < after[other] ? BELOW : APART;
}

/** Whether the links (source, target) and (otherSource, otherTarget) cannot both stand. */
export function nodesConflict(
  trees: Sides<NodeList>,
  source: number,
  target: number,
  otherSource: number,
  otherTarget: number,
): boolean {
  const standing = relation(trees.source.after, source, otherSource);
  return standing === SAME || standing !== relation(trees.target.after, target, otherTarget);
}

/** Whether two different packed links of one sentence pair break well-formedness together. */
export function linksConflict(trees: Sides<Trees>, pair: number, link: number, other: number): boolean {
  const standing = (side: Trees, a: number, b: number): number => {
    const [aEnd, bEnd] = [nodeSpan(side, pair, a).end, nodeSpan(side, pair, b).end];
    // In pre-order, a later node is a descendant exactly when it ends no later.
    if (a < b) return bEnd <= aEnd ? ABOVE : APART;
    return a === b ? SAME : aEnd <= bEnd ? BELOW : APART;
  };
  const source = standing(trees.source, linkSource(link), linkSource(other));
  return source !== standing(trees.target, linkTarget(link), linkTarget(other));
}

/**
 * Which node pairs can still be linked. Two nodes can exactly when they stand alike to every link so far, so each
 * link refines one partition of both trees' nodes into zones, and the test is a comparison of two numbers.
 */
export class LinkZones {
  /** For each node, its zone. Linked nodes have negative numbers that match nothing. */
  readonly source: Int32Array = new Int32Array(MAX_NODES);
  readonly target: Int32Array = new Int32Array(MAX_NODES);
  private zoneCount = 0;
  private readonly refined = new Int32Array(6 * MAX_NODES);

  constructor(private readonly trees: Sides<NodeList>) {}

  clear(): void {
    this.source.fill(0, 0, this.trees.source.count);
    this.target.fill(0, 0, this.trees.target.count);
    this.zoneCount = 1;
  }

  allows(source: number, target: number): boolean {
    return this.source[source] === this.target[target];
  }

  /** Adds a link that `allows` accepts. */
  add(source: number, target: number): void {
    const { refined } = this;
    for (let key = 3 * this.zoneCount - 1; key >= 0; key--) refined[key] = -1;
    this.zoneCount = 0;
    this.source[source] = -1;
    this.target[target] = -2;
    this.refine(this.source, this.trees.source, source);
    this.refine(this.target, this.trees.target, target);
  }

  private refine(zones: Int32Array, { count, after }: NodeList, linked: number): void {
    const { refined } = this;
    for (let node = 0; node < count; node++) {
      if (zones[node] < 0) continue;
      const key = 3 * zones[node] + relation(after, node, linked);
      if (refined[key] < 0) refined[key] = this.zoneCount++;
      zones[node] = refined[key];
    }
  }
}
