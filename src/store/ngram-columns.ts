/**
 * A language model's records (see lm/context-records.ts) as columns, which pack far better. The two links are stored
 * as their differences from a guess. The guesses are nearly always right for a model that twinbank estimated, and
 * cost no exactness for any other.
 */
import { sharedArray } from '../core/arrays.js';
import * as layout from '../lm/context-records.js';
import type { LanguageModelData } from '../lm/language-model.js';

// Module-level copies are folded into the compiled loops; imported bindings are loaded on every use.
const { BACKOFF, SUFFIX_DISTANCE, SHAPE, HEADER_SIZE, LENGTH_BITS, LENGTH_MASK } = layout;
const { WORD, PROBABILITY, NEXT, SLOT_SIZE, FREE_SLOT } = layout;

export interface SlotColumns {
  /** For each slot. The other two columns pass over the free slots of a block. */
  readonly words: Int32Array;
  readonly probabilities: Int32Array;
  /** In a block, less the state that the same word last led to. */
  readonly states: Int32Array;
}

export interface BlockColumns extends SlotColumns {
  /** These three are for each record. */
  readonly shapes: Int32Array;
  readonly backoffs: Int32Array;
  /** The suffix distance, less the distance to the latest record that is one word shorter. */
  readonly suffixes: Int32Array;
}

export interface NgramColumns extends Omit<LanguageModelData, 'unigrams' | 'blocks'> {
  readonly unigrams: SlotColumns;
  readonly blocks: readonly BlockColumns[];
}

function blockColumns(block: Int32Array, lastStates: Int32Array): BlockColumns {
  const column = (): Int32Array => new Int32Array(block.length / SLOT_SIZE);
  const [shapes, backoffs, suffixes, words, probabilities, states] = Array.from({ length: 6 }, column);
  const latest = new Int32Array(LENGTH_MASK + 1);
  let [records, slots, ngrams] = [0, 0, 0];
  for (let at = 0; at < block.length; records++) {
    const length = block[at + SHAPE] & LENGTH_MASK;
    shapes[records] = block[at + SHAPE];
    backoffs[records] = block[at + BACKOFF];
    suffixes[records] = block[at + SUFFIX_DISTANCE] - (length > 1 ? at - latest[length - 1] : 0);
    latest[length] = at;
    const end = layout.recordEnd(block, at);
    for (at += HEADER_SIZE; at < end; at += SLOT_SIZE) {
      const word = block[at + WORD];
      words[slots++] = word;
      if (word === FREE_SLOT) continue;
      probabilities[ngrams] = block[at + PROBABILITY];
      states[ngrams++] = block[at + NEXT] - lastStates[word];
      lastStates[word] = block[at + NEXT];
    }
  }
  return {
    shapes: shapes.subarray(0, records),
    backoffs: backoffs.subarray(0, records),
    suffixes: suffixes.subarray(0, records),
    words: words.subarray(0, slots),
    probabilities: probabilities.subarray(0, ngrams),
    states: states.subarray(0, ngrams),
  };
}

function blockOf(columns: BlockColumns, lastStates: Int32Array): Int32Array {
  const { shapes, backoffs, suffixes, words, probabilities, states } = columns;
  const block = sharedArray(Int32Array, HEADER_SIZE * shapes.length + SLOT_SIZE * words.length);
  const latest = new Int32Array(LENGTH_MASK + 1);
  for (let record = 0, slot = 0, ngram = 0, at = 0; record < shapes.length; record++) {
    const length = shapes[record] & LENGTH_MASK;
    block[at + SHAPE] = shapes[record];
    block[at + BACKOFF] = backoffs[record];
    block[at + SUFFIX_DISTANCE] = suffixes[record] + (length > 1 ? at - latest[length - 1] : 0);
    latest[length] = at;
    at += HEADER_SIZE;
    for (const last = slot + (shapes[record] >> LENGTH_BITS); slot <= last; slot++, at += SLOT_SIZE) {
      const word = words[slot];
      const isFree = word === FREE_SLOT;
      if (!isFree) lastStates[word] += states[ngram];
      block[at + WORD] = word;
      block[at + PROBABILITY] = isFree ? FREE_SLOT : probabilities[ngram++];
      block[at + NEXT] = isFree ? FREE_SLOT : lastStates[word];
    }
  }
  return block;
}

export function ngramColumns(model: LanguageModelData): NgramColumns {
  const column = (field: number): Int32Array => model.unigrams.filter((_, at) => at % SLOT_SIZE === field);
  const unigrams = { words: column(WORD), probabilities: column(PROBABILITY), states: column(NEXT) };
  const lastStates = new Int32Array(unigrams.states);
  return { ...model, unigrams, blocks: model.blocks.map((block) => blockColumns(block, lastStates)) };
}

export function ngramRecords(columns: NgramColumns): LanguageModelData {
  const { words, probabilities, states } = columns.unigrams;
  const unigrams = sharedArray(Int32Array, SLOT_SIZE * words.length);
  for (let id = 0; id < words.length; id++) {
    unigrams[SLOT_SIZE * id + WORD] = words[id];
    unigrams[SLOT_SIZE * id + PROBABILITY] = probabilities[id];
    unigrams[SLOT_SIZE * id + NEXT] = states[id];
  }
  const lastStates = new Int32Array(states);
  return { ...columns, unigrams, blocks: columns.blocks.map((block) => blockOf(block, lastStates)) };
}
