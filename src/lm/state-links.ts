/**
 * Gives each n-gram its next state, with no search. Records are sorted by context, nearest word
 * first. So a sweep meets the n-grams that end in a word in the very order in which the contexts that end in that
 * word are stored: the "last to first" property of the Burrows-Wheeler transform. Blocks are swept side by side, once
 * a first pass has counted how many contexts of each word every block will use up.
 */
import { sharedArray } from '../core/arrays.js';
import { collect, type Executor, type Task } from '../core/executor.js';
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

/** A block, its address, and the number of its first record. */
interface NumberedBlock {
  readonly block: Int32Array;
  readonly start: number;
  readonly firstNumber: number;
}

/** A number for each word that follows a context in one block. */
interface Claims {
  readonly words: Int32Array;
  readonly numbers: Int32Array;
}

interface Survey extends Claims {
  /** The numbers of the records of one word. */
  readonly roots: number[];
}

interface Linking {
  /** By record number. The sweep jumps about in this list, which is far smaller than the records. */
  readonly states: Int32Array;
  readonly idCount: number;
}

/** Fills in a block's own part of `states`, and counts the records that its n-grams claim for each word. */
export const surveyTask: Task<Linking, NumberedBlock, Survey> = {
  label: 'Numbering contexts',
  local: true,
  prepare:
    ({ states, idCount }) =>
    ({ block, start, firstNumber }) => {
      const roots: number[] = [];
      // One more than the claims, once a word is seen.
      const tallies = new Int32Array(idCount);
      const words: number[] = [];
      for (let record = 0, end = 0, number = firstNumber; record < block.length; record = end, number++) {
        end = recordEnd(block, record);
        states[number] = stateOf(block, start, record);
        if (block[record + SUFFIX_DISTANCE] === 0) roots.push(number);
        for (let slot = record + HEADER_SIZE; slot < end; slot += SLOT_SIZE) {
          const word = block[slot + WORD];
          if (word === FREE_SLOT) continue;
          if (tallies[word] === 0) {
            tallies[word] = 1;
            words.push(word);
          }
          // The slot holds `OPENS_CONTEXT` or `KEEPS_CONTEXT`: the number of records that it claims.
          tallies[word] += block[slot + NEXT];
        }
      }
      const listed = new Int32Array(words);
      return { roots, words: listed, numbers: listed.map((word) => tallies[word] - 1) };
    },
};

/** Takes the record that each word had last claimed before a block, and changes that block in place. */
export const linkingTask: Task<Linking, Claims & { readonly block: Int32Array }, void> = {
  label: 'Linking contexts',
  local: true,
  prepare({ states, idCount }) {
    const claimed = new Int32Array(idCount);
    return ({ block, words, numbers }) => {
      for (let i = 0; i < words.length; i++) claimed[words[i]] = numbers[i];
      linkBlock(block, states, claimed);
    };
  },
};

/** `occurrences` tells which ids end a context. */
export async function linkStates(
  unigrams: Int32Array,
  blocks: readonly Int32Array[],
  occurrences: Uint32Array,
  executor: Executor,
): Promise<void> {
  const { starts } = new StateSpace(blocks);
  // Number 0 stands for the empty state. Gaps between blocks do no harm, since no word's contexts lie in two.
  let end = 1;
  const numbered = blocks.map((block, index): NumberedBlock => {
    const firstNumber = end;
    end += Math.ceil(block.length / (HEADER_SIZE + SLOT_SIZE));
    return { block, start: starts[index], firstNumber };
  });
  const linking = {
    states: sharedArray(Int32Array, end).fill(EMPTY_STATE, 0, 1),
    idCount: unigrams.length / SLOT_SIZE,
  };
  const surveys = await collect(executor.map(surveyTask, linking, numbered));

  // By word: the record that was last claimed, or 0 if the word ends no context.
  const claimed = new Int32Array(linking.idCount);
  let word = 0;
  for (const root of surveys.flatMap((survey) => survey.roots)) {
    while (occurrences[word] === 0) word++;
    unigrams[SLOT_SIZE * word + NEXT] = linking.states[root];
    claimed[word++] = root;
  }
  const shards = surveys.map(({ words, numbers }, index) => {
    const before = words.map((each) => claimed[each]);
    for (let i = 0; i < words.length; i++) claimed[words[i]] += numbers[i];
    return { block: blocks[index], words, numbers: before };
  });
  await collect(executor.map(linkingTask, linking, shards));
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
      claimed[word] += block[slot + NEXT];
      block[slot + NEXT] = states[claimed[word]];
    }
  }
}
