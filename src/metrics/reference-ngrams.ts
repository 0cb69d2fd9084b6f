import { withCapacity } from '../core/arrays.js';
import { hashPair } from '../core/pair-index.js';

/** Word ids or code points. */
export type Sequence = ArrayLike<number>;

/** The fields of a trie node, which is one slot of the hash table. */
const PARENT = 0;
const SYMBOL = 1;
/** The largest count in any one reference; 0 in a free slot. */
const LIMIT = 2;
/** Occurrences in the sequence that is being read. */
const SEEN = 3;
const NODE_SIZE = 4;
const ROOT = -1;

/** The n-grams of one sentence's references, in a trie that is reused from sentence to sentence. */
export class ReferenceNgrams {
  private nodes: Int32Array = new Int32Array();
  private mask = 0;

  constructor(private readonly order: number) {}

  set(references: readonly Sequence[]): void {
    const most = this.order * references.reduce((sum, reference) => sum + reference.length, 1);
    this.mask = -1 >>> Math.clz32(most + (most >> 1));
    const size = NODE_SIZE * (this.mask + 1);
    this.nodes = withCapacity(this.nodes, size).fill(0, 0, size);
    for (const reference of references) {
      this.add(reference);
      this.forget();
    }
  }

  /**
   * Writes the number of clipped matches of each order. With `weigh`, a match counts what that gives for its start in
   * the hypothesis and its order less one.
   */
  match(hypothesis: Sequence, matches: Float64Array, weigh?: (start: number, n: number) => number): void {
    const { nodes, order } = this;
    matches.fill(0, 0, order);
    for (let start = 0; start < hypothesis.length; start++) {
      const longest = Math.min(order, hypothesis.length - start);
      for (let n = 0, node = ROOT; n < longest; n++) {
        node = this.find(node, hypothesis[start + n]);
        if (nodes[node + LIMIT] === 0) break;
        if (nodes[node + SEEN]++ < nodes[node + LIMIT]) matches[n] += weigh ? weigh(start, n) : 1;
      }
    }
    this.forget();
  }

  private add(reference: Sequence): void {
    const { nodes, order } = this;
    for (let start = 0; start < reference.length; start++) {
      const end = Math.min(start + order, reference.length);
      for (let at = start, parent = ROOT; at < end; at++) {
        const node = this.find(parent, reference[at]);
        nodes[node + PARENT] = parent;
        nodes[node + SYMBOL] = reference[at];
        nodes[node + LIMIT] = Math.max(nodes[node + LIMIT], ++nodes[node + SEEN]);
        parent = node;
      }
    }
  }

  /** The child's node, or the free slot where it belongs. */
  private find(parent: number, symbol: number): number {
    const { nodes, mask } = this;
    for (let slot = hashPair(parent, symbol) & mask; ; slot = (slot + 1) & mask) {
      const node = NODE_SIZE * slot;
      if (nodes[node + LIMIT] === 0 || (nodes[node + PARENT] === parent && nodes[node + SYMBOL] === symbol))
        return node;
    }
  }

  private forget(): void {
    const { nodes } = this;
    for (let node = NODE_SIZE * this.mask; node >= 0; node -= NODE_SIZE) nodes[node + SEEN] = 0;
  }
}
