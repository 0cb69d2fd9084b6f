import type { Rows } from '../core/rows.js';
import { NODE_END, NODE_FIELDS, NODE_LABEL, NODE_PARENT, NODE_START } from '../syntax/trees.js';

/** Node numbers fit in 16 bits. */
export const MAX_NODES = 1 << 16;

/** One tree at a time, as columns in reused arrays. Nodes are in pre-order; the root is 0. */
export class NodeList {
  count = 0;
  tokens = 0;
  readonly label: Int32Array = new Int32Array(MAX_NODES);
  readonly start: Int32Array = new Int32Array(MAX_NODES);
  readonly end: Int32Array = new Int32Array(MAX_NODES);
  /** -1 for the root. */
  readonly parent: Int32Array = new Int32Array(MAX_NODES);
  /** The first node that comes after all descendants, so `a` dominates `b` when `a < b < after[a]`. */
  readonly after: Int32Array = new Int32Array(MAX_NODES);
  /** For each token, its word node. */
  readonly wordNode: Int32Array = new Int32Array(MAX_NODES);

  load(nodes: Rows<Uint16Array>, sentence: number): void {
    const { label, start, end, parent, after, wordNode } = this;
    const { offsets, values } = nodes;
    const count = (offsets[sentence + 1] - offsets[sentence]) / NODE_FIELDS;
    for (let node = 0, at = offsets[sentence]; node < count; node++, at += NODE_FIELDS) {
      label[node] = values[at + NODE_LABEL];
      start[node] = values[at + NODE_START];
      end[node] = values[at + NODE_END];
      parent[node] = node === 0 ? -1 : values[at + NODE_PARENT];
      // The last node to start at a token is the lowest.
      wordNode[start[node]] = node;
    }
    for (let node = 0; node < count; node++) after[node] = wordNode[end[node] - 1] + 1;
    this.count = count;
    this.tokens = count === 0 ? 0 : end[0];
  }

  isWord(node: number): boolean {
    return this.after[node] === node + 1;
  }

  /** Whether the node has exactly one child, which is then `node + 1`. */
  isUnary(node: number): boolean {
    return !this.isWord(node) && this.end[node + 1] === this.end[node];
  }

  /** Whether the node is its parent's only child. */
  isOnlyChild(node: number): boolean {
    return node > 0 && this.isUnary(node - 1);
  }

  width(node: number): number {
    return this.end[node] - this.start[node];
  }
}
