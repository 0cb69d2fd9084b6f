/**
 * Gives each n-gram its next state, in one sweep and with no search. Records are sorted by context, nearest word
 * first. So the sweep meets the n-grams that end in a word in the very order in which the contexts that end in that
 * word are stored: the "last to first" property of the Burrows-Wheeler transform.
 */
import {
  BACKOFF,
  FREE_SLOT,
  HEADER_SIZE,
  NEXT,
  recordEnd,
  SLOT_SIZE,
  SUFFIX_DISTANCE,
  WORD,
} from './context-records.js';
import { EMPTY_STATE, StateSpace } from './state-space.js';

/** `occurrences` tells which ids end a context. */
export function linkStates(unigrams: Int32Array, blocks: readonly Int32Array[], occurrences: Uint32Array): void {
  const { starts } = new StateSpace(blocks);
  const mostRecords = blocks.reduce((sum, block) => sum + Math.ceil(block.length / (HEADER_SIZE + SLOT_SIZE)), 0);
  // By record, counted from 1. The sweep jumps about in this list, which is far smaller than the records.
  const states = new Int32Array(1 + mostRecords).fill(EMPTY_STATE, 0, 1);
  // By word: the record that was last claimed, or 0 if the word ends no context.
  const claimed = new Int32Array(unigrams.length / SLOT_SIZE);
  let word = 0;
  let next = 1;
  blocks.forEach((block, index) => {
    let number = next;
    for (let record = 0; record < block.length; record = recordEnd(block, record), number++) {
      states[number] = stateOf(block, starts[index], record);
      if (block[record + SUFFIX_DISTANCE] !== 0) continue;
      while (occurrences[word] === 0) word++;
      unigrams[SLOT_SIZE * word + NEXT] = states[number];
      claimed[word++] = number;
    }
    next = number;
  });
  for (const block of blocks) linkBlock(block, states, claimed);
}

/** Pruning leaves contexts that change no score. The state skips them, so that more hypotheses recombine. */
function stateOf(block: Int32Array, blockStart: number, record: number): number {
  let shortest = record;
  while (block[shortest + BACKOFF] === 0 && isBare(block, shortest)) {
    if (block[shortest + SUFFIX_DISTANCE] === 0) return EMPTY_STATE;
    shortest -= block[shortest + SUFFIX_DISTANCE];
  }
  return blockStart + shortest;
}

function isBare(block: Int32Array, record: number): boolean {
  const slot = record + HEADER_SIZE;
  return block[slot + WORD] === FREE_SLOT && recordEnd(block, record) === slot + SLOT_SIZE;
}

function linkBlock(block: Int32Array, states: Int32Array, claimed: Int32Array): void {
  for (let record = 0, end = 0; record < block.length; record = end) {
    end = recordEnd(block, record);
    for (let slot = record + HEADER_SIZE; slot < end; slot += SLOT_SIZE) {
      const word = block[slot + WORD];
      if (word === FREE_SLOT) continue;
      // The slot holds `OPENS_CONTEXT` or `KEEPS_CONTEXT`: the number of records that it claims.
      claimed[word] += block[slot + NEXT];
      block[slot + NEXT] = states[claimed[word]];
    }
  }
}
