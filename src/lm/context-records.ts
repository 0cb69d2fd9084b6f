/**
 * How a model lies in memory. Each context has one record of 32-bit integers: a header, then a small hash table of
 * the words that follow it. Most contexts have one such word, so one step of backing off reads one cache line.
 */
import { sharedArray } from '../core/arrays.js';

/** log10 of the weight for backing off, in units. */
export const BACKOFF = 0;
/** How far before this record the next shorter context lies; 0 if that is the empty context. */
export const SUFFIX_DISTANCE = 1;
/** `(slots - 1) << LENGTH_BITS | words in the context`. The number of slots is a power of two. */
export const SHAPE = 2;
export const HEADER_SIZE = 3;
export const LENGTH_BITS = 4;
export const LENGTH_MASK = (1 << LENGTH_BITS) - 1;

export const WORD = 0;
/** log10 of the probability, in units. */
export const PROBABILITY = 1;
/** The state after the word. */
export const NEXT = 2;
export const SLOT_SIZE = 3;
export const FREE_SLOT = -1;

/** Stored logarithms are integers with seven decimals, so they survive an ARPA file exactly. */
export const UNITS_PER_LOG10 = 10_000_000;
const LARGEST_LOG10 = 200;

/** Tables up to this size may be full, since searching all of one is cheap. */
const FULL_TABLE_SLOTS = 4;
const LARGEST_LOAD = 0.7;

export function toUnits(log10: number): number {
  return Math.floor(Math.max(-LARGEST_LOG10, Math.min(LARGEST_LOG10, log10)) * UNITS_PER_LOG10 + 0.5);
}

export function hashWord(word: number): number {
  const mixed = Math.imul(word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function recordEnd(block: Int32Array, record: number): number {
  return record + HEADER_SIZE + SLOT_SIZE * ((block[record + SHAPE] >> LENGTH_BITS) + 1);
}

/** Contexts, each after its suffix. */
export interface ContextList {
  readonly size: number;
  readonly length: Uint8Array;
  /** The number of the next shorter context; -1 for the empty one. */
  readonly suffix: Int32Array;
}

export const NO_RECORD = -1;

/** Lays out one block of records, and fills it. */
export class BlockWriter {
  readonly block: Int32Array;
  /** Where each context's record starts. */
  readonly records: Int32Array;

  /** `followers` counts the words after each context, or is `NO_RECORD` to leave the context out. */
  constructor(contexts: ContextList, followers: Int32Array, backoffUnits: Int32Array) {
    const records = new Int32Array(contexts.size);
    let size = 0;
    for (let context = 0; context < contexts.size; context++) {
      records[context] = size;
      if (followers[context] !== NO_RECORD) size += HEADER_SIZE + SLOT_SIZE * slotsFor(followers[context]);
    }
    const block = sharedArray(Int32Array, size).fill(FREE_SLOT);
    for (let context = 0; context < contexts.size; context++) {
      if (followers[context] === NO_RECORD) continue;
      const record = records[context];
      const suffix = contexts.suffix[context];
      block[record + BACKOFF] = backoffUnits[context];
      block[record + SUFFIX_DISTANCE] = suffix < 0 ? 0 : record - records[suffix];
      block[record + SHAPE] = ((slotsFor(followers[context]) - 1) << LENGTH_BITS) | contexts.length[context];
    }
    this.block = block;
    this.records = records;
  }

  add(context: number, word: number, probabilityUnits: number, next: number): void {
    const { block } = this;
    const record = this.records[context];
    const mask = block[record + SHAPE] >> LENGTH_BITS;
    for (let probe = hashWord(word) & mask; ; probe++) {
      const slot = record + HEADER_SIZE + SLOT_SIZE * (probe & mask);
      if (block[slot + WORD] !== FREE_SLOT) continue;
      block[slot + WORD] = word;
      block[slot + PROBABILITY] = probabilityUnits;
      block[slot + NEXT] = next;
      return;
    }
  }
}

function slotsFor(followers: number): number {
  if (followers <= 1) return 1;
  const least = followers <= FULL_TABLE_SLOTS ? followers : Math.ceil(followers / LARGEST_LOAD);
  return 1 << (32 - Math.clz32(least - 1));
}
