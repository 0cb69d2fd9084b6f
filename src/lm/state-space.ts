import { InputError } from '../core/errors.js';

/** The state with no context: the start of a phrase that is scored alone, and what follows an unknown word. */
export const EMPTY_STATE = 0;

export const PAGE_BITS = 16;
const PAGE_SIZE = 1 << PAGE_BITS;
export const FIRST_STATE = PAGE_SIZE;
const STATE_LIMIT = 2 ** 31;

/**
 * A state is the address of a context's record. A model's blocks lie one after another in the range of 32-bit
 * integers, each from the start of a page, so that no single buffer has to hold them all. Page 0 holds no record.
 */
export class StateSpace {
  /** The address of each block. */
  readonly starts: number[] = [];
  /** By page: its block, and that block's address. */
  readonly pageBlocks: Int32Array[] = [new Int32Array()];
  readonly pageStarts: Int32Array;

  constructor(blocks: readonly Int32Array[]) {
    const pageStarts = [EMPTY_STATE];
    for (const block of blocks) {
      const start = pageStarts.length * PAGE_SIZE;
      if (start + block.length >= STATE_LIMIT) {
        throw new InputError('the language model is larger than the limit of 8 GiB. Prune it, or lower its order.');
      }
      this.starts.push(start);
      for (let at = 0; at < block.length; at += PAGE_SIZE) {
        this.pageBlocks.push(block);
        pageStarts.push(start);
      }
    }
    this.pageStarts = Int32Array.from(pageStarts);
  }

  blockOf(state: number): Int32Array {
    return this.pageBlocks[state >> PAGE_BITS];
  }

  /** Where the state's record starts in its block. */
  recordOf(state: number): number {
    return state - this.pageStarts[state >> PAGE_BITS];
  }
}
