/**
 * A lexicon laid out for looking up every word pair of every sentence pair. Most pairs have no entry, and a filter of
 * one bit for each hash value turns them away without a branch. An entry holds its words and both probabilities
 * together, so that finding it touches one cache line.
 */
import { sharedArray } from '../../core/arrays.js';
import { hashPair } from '../../core/pair-index.js';
import { type LexiconData, NULL_WORD } from '../../word-align/lexicon.js';

/** Probability 1. Moses's seven decimals are whole numbers on this scale. */
export const CERTAIN = 1e9;

export interface ProbabilityTable {
  /** Open addressing, at most half full, with `SLOT_FIELDS` values a slot. */
  readonly slots: Int32Array;
  readonly filter: Int32Array;
}

/** A word's id plus `ID_SHIFT`, so that 0 marks a free slot. */
const SOURCE = 0;
const TARGET = 1;
export const TARGET_GIVEN_SOURCE = 2;
export const SOURCE_GIVEN_TARGET = 3;
const SLOT_FIELDS = 4;
const ID_SHIFT = 1 - NULL_WORD;
const SLOTS_PER_FILTER_WORD = 4;

/** Where the pair's slot starts. A pair with no entry gets a free slot, whose probabilities are 0. */
export function findSlot(slots: Int32Array, source: number, target: number): number {
  const mask = slots.length - SLOT_FIELDS;
  for (let slot = hashPair(source, target) & mask; ; slot = (slot + SLOT_FIELDS) & mask) {
    const held = slots[slot + SOURCE];
    if (held === 0 || (held === source + ID_SHIFT && slots[slot + TARGET] === target)) return slot;
  }
}

/** The low five bits of the target word choose the bit within this word of the filter. */
function filterWord(filter: Int32Array, source: number, target: number): number {
  return (Math.imul(source, 0x9e3779b1) + Math.imul(target >> 5, 0x85ebca6b)) >>> Math.clz32(filter.length - 1);
}

/** 1 if the pair may have an entry, else 0. */
export function mayHold(filter: Int32Array, source: number, target: number): number {
  return (filter[filterWord(filter, source, target)] >>> target) & 1;
}

export function probabilityTable({ pairs, targetGivenSource, sourceGivenTarget }: LexiconData): ProbabilityTable {
  const slotCount = 2 ** Math.ceil(Math.log2(pairs.length + 2 * SLOTS_PER_FILTER_WORD));
  const slots = sharedArray(Int32Array, SLOT_FIELDS * slotCount);
  const filter = sharedArray(Int32Array, slotCount / SLOTS_PER_FILTER_WORD);
  for (let entry = 0; 2 * entry < pairs.length; entry++) {
    const source = pairs[2 * entry];
    const target = pairs[2 * entry + 1];
    const slot = findSlot(slots, source, target);
    slots[slot + SOURCE] = source + ID_SHIFT;
    slots[slot + TARGET] = target;
    slots[slot + TARGET_GIVEN_SOURCE] = Math.round(targetGivenSource[entry] * CERTAIN);
    slots[slot + SOURCE_GIVEN_TARGET] = Math.round(sourceGivenTarget[entry] * CERTAIN);
    filter[filterWord(filter, source, target)] |= 1 << target;
  }
  return { slots, filter };
}
