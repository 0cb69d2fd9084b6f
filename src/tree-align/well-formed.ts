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

/** How `node` stands to `other`. Two different links conflict when this differs between the sides. */
export function relation(after: Int32Array, node: number, other: number): number {
  if (node < other) return other < after[node] ? ABOVE : APART;
  return node === other ? SAME : node < after[other] ? BELOW : APART;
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
  /** For each zone, the latest zones that its nodes above and below a link moved to. */
  private movedTo: number[] = [];

  constructor(private readonly trees: Sides<NodeList>) {}

  clear(): void {
    this.source.fill(0, 0, this.trees.source.count);
    this.target.fill(0, 0, this.trees.target.count);
    this.zoneCount = 1;
    this.movedTo = [];
  }

  allows(source: number, target: number): boolean {
    return this.source[source] === this.target[target];
  }

  /** Adds a link that `allows` accepts. Nodes that stand apart from it stay in their zones. */
  add(source: number, target: number): void {
    const firstNew = this.zoneCount;
    this.source[source] = -1;
    this.target[target] = -2;
    this.refine(this.source, this.trees.source, source, firstNew);
    this.refine(this.target, this.trees.target, target, firstNew);
  }

  private refine(zones: Int32Array, { parent, after }: NodeList, linked: number, firstNew: number): void {
    for (let node = parent[linked]; node >= 0; node = parent[node]) {
      if (zones[node] >= 0) zones[node] = this.moved(2 * zones[node], firstNew);
    }
    for (let node = linked + 1; node < after[linked]; node++) {
      if (zones[node] >= 0) zones[node] = this.moved(2 * zones[node] + 1, firstNew);
    }
  }

  private moved(key: number, firstNew: number): number {
    if ((this.movedTo[key] ?? 0) < firstNew) this.movedTo[key] = this.zoneCount++;
    return this.movedTo[key];
  }
}
