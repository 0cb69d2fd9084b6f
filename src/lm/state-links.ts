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
import { OPENS_CONTEXT } from './interpolation.js';
import { EMPTY_STATE, StateSpace } from './state-space.js';

/** `occurrences` tells which ids end a context. */
export function linkStates(unigrams: Int32Array, blocks: readonly Int32Array[], occurrences: Uint32Array): void {
  const space = new StateSpace(blocks);
  // By word: the first context that no n-gram has claimed yet, and the state that was last handed out.
  const unclaimed = new Int32Array(occurrences.length);
  const latest = new Int32Array(occurrences.length);

  const claim = (word: number): number => {
    const state = unclaimed[word];
    const block = space.blockOf(state);
    const record = space.recordOf(state);
    unclaimed[word] = state + recordEnd(block, record) - record;
    // Pruning leaves contexts that change no score. The state skips them, so that more hypotheses recombine.
    let shortest = record;
    while (block[shortest + BACKOFF] === 0 && isBare(block, shortest)) {
      if (block[shortest + SUFFIX_DISTANCE] === 0) return EMPTY_STATE;
      shortest -= block[shortest + SUFFIX_DISTANCE];
    }
    return state + shortest - record;
  };

  const linkBlock = (block: Int32Array): void => {
    for (let record = 0, end = 0; record < block.length; record = end) {
      end = recordEnd(block, record);
      for (let slot = record + HEADER_SIZE; slot < end; slot += SLOT_SIZE) {
        const word = block[slot + WORD];
        if (word === FREE_SLOT) continue;
        if (block[slot + NEXT] === OPENS_CONTEXT) latest[word] = claim(word);
        block[slot + NEXT] = latest[word];
      }
    }
  };

  let word = 0;
  blocks.forEach((block, index) => {
    for (const record of oneWordContexts(block)) {
      while (occurrences[word] === 0) word++;
      unclaimed[word] = space.starts[index] + record;
      latest[word] = claim(word);
      unigrams[SLOT_SIZE * word + NEXT] = latest[word];
      word++;
    }
  });
  for (const block of blocks) linkBlock(block);
}

function isBare(block: Int32Array, record: number): boolean {
  const slot = record + HEADER_SIZE;
  return block[slot + WORD] === FREE_SLOT && recordEnd(block, record) === slot + SLOT_SIZE;
}

function oneWordContexts(block: Int32Array): number[] {
  const records: number[] = [];
  for (let record = 0; record < block.length; record = recordEnd(block, record)) {
    if (block[record + SUFFIX_DISTANCE] === 0) records.push(record);
  }
  return records;
}
