import { withCapacity } from './arrays.js';

/** Mixes two 32-bit integers into one well-spread 32-bit integer. */
export function hashPair(first: number, second: number): number {
  const mixed = Math.imul(first, 0x9e3779b1) + second;
  const spread = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return spread ^ (spread >>> 13);
}

/** The slot of a `PairIndex` that holds a pair, or the free one where it belongs. */
export function slotOfPair(slots: Int32Array, pairs: Int32Array, first: number, second: number): number {
  const mask = slots.length - 1;
  for (let slot = hashPair(first, second) & mask; ; slot = (slot + 1) & mask) {
    const at = 2 * (slots[slot] - 1);
    if (at < 0 || (pairs[at] === first && pairs[at + 1] === second)) return slot;
  }
}

/**
 * Numbers pairs of 32-bit integers from 0, in order of first appearance. With (node, word) pairs it is a trie.
 * Unlike a `Map`, it holds hundreds of millions of entries.
 */
export class PairIndex {
  size = 0;
  /** The pair numbered `i` is `(pairs[2i], pairs[2i + 1])`. */
  pairs: Int32Array;
  /** Open addressing, at most half full. A slot holds a pair's number plus 1, or 0 when free. */
  slots: Int32Array;

  constructor(expectedSize = 16) {
    this.pairs = new Int32Array(2 * expectedSize);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * expectedSize + 2)));
  }

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.slots[slotOfPair(this.slots, this.pairs, first, second)] - 1;
  }

  /** The pair's number; a new pair gets the old `size`. */
  add(first: number, second: number): number {
    const slot = slotOfPair(this.slots, this.pairs, first, second);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const id = this.size++;
    if (2 * this.size > this.pairs.length) this.pairs = withCapacity(this.pairs, 2 * this.size);
    this.pairs[2 * id] = first;
    this.pairs[2 * id + 1] = second;
    this.slots[slot] = id + 1;
    if (2 * this.size > this.slots.length) this.grow();
    return id;
  }

  private grow(): void {
    const slots = new Int32Array(2 * this.slots.length);
    const mask = slots.length - 1;
    for (let id = 0; id < this.size; id++) {
      let slot = hashPair(this.pairs[2 * id], this.pairs[2 * id + 1]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id + 1;
    }
    this.slots = slots;
  }
}
