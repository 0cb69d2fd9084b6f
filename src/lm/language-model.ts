import type { VocabularyData } from '../text/vocabulary.js';
import * as layout from './context-records.js';
import * as states from './state-space.js';

// Module-level copies are folded into the compiled loop; imported bindings are loaded on every use.
const { BACKOFF, SUFFIX_DISTANCE, SHAPE, HEADER_SIZE, LENGTH_BITS } = layout;
const { WORD, PROBABILITY, NEXT, SLOT_SIZE, FREE_SLOT, hashWord } = layout;
const { PAGE_BITS } = states;
const LOG10_PER_UNIT = 1 / layout.UNITS_PER_LOG10;

export const EMPTY_STATE: number = states.EMPTY_STATE;
export const MAX_ORDER = 10;

/** A back-off n-gram model. Word ids are the caller's own; see `markersOf` for the three that follow them. */
export interface LanguageModelData {
  readonly order: number;
  readonly vocabularySize: number;
  /** How many n-grams there are of each order, from 1. */
  readonly ngramCounts: readonly number[];
  /** One slot for each id. A word that the model has never seen has a free slot, with the unknown word's values. */
  readonly unigrams: Int32Array;
  /** The records of every context; see context-records.ts and state-space.ts. */
  readonly blocks: readonly Int32Array[];
}

/** A model with the spellings of its words. */
export interface TextLanguageModel {
  readonly vocabulary: VocabularyData;
  readonly model: LanguageModelData;
}

export interface Markers {
  readonly sentenceStart: number;
  readonly sentenceEnd: number;
  readonly unknown: number;
}

export const MARKER_COUNT = 3;

/** The markers' ids lie past the vocabulary, because `<s>` in a sentence is a word like any other. */
export function markersOf(vocabularySize: number): Markers {
  return { sentenceStart: vocabularySize, sentenceEnd: vocabularySize + 1, unknown: vocabularySize + 2 };
}

/**
 * Scores words from left to right. A state is one integer, which stands for the longest context that can still change
 * a score (Heafield 2011, "KenLM: faster and smaller language model queries"). Equal states have equal futures.
 */
export class LanguageModel {
  readonly order: number;
  readonly sentenceEnd: number;
  readonly unknown: number;
  /** The state before a sentence's first word. */
  readonly startState: number;
  /** The state after the word that was last scored. */
  nextState: number = EMPTY_STATE;
  private readonly unigrams: Int32Array;
  private readonly space: states.StateSpace;
  private readonly pageBlocks: Int32Array[];
  private readonly pageStarts: Int32Array;

  constructor(data: LanguageModelData) {
    const { sentenceStart, sentenceEnd, unknown } = markersOf(data.vocabularySize);
    this.order = data.order;
    this.sentenceEnd = sentenceEnd;
    this.unknown = unknown;
    this.startState = data.unigrams[SLOT_SIZE * sentenceStart + NEXT];
    this.unigrams = data.unigrams;
    this.space = new states.StateSpace(data.blocks);
    this.pageBlocks = this.space.pageBlocks;
    this.pageStarts = this.space.pageStarts;
  }

  /** log10 p(word | state); sets `nextState`. `word` is a vocabulary id, `sentenceEnd`, or `unknown` or -1. */
  score(state: number, word: number): number {
    return this.scoreUnits(state, word < 0 ? this.unknown : word) * LOG10_PER_UNIT;
  }

  /** Whether the word has a probability of its own. */
  knows(word: number): boolean {
    return word >= 0 && word !== this.unknown && this.unigrams[SLOT_SIZE * word + WORD] === word;
  }

  /** An integer result is never boxed, whether or not the caller inlines this. */
  private scoreUnits(state: number, word: number): number {
    let backoffs = 0;
    if (state !== EMPTY_STATE) {
      const block = this.pageBlocks[state >> PAGE_BITS];
      const hash = hashWord(word);
      let record = state - this.pageStarts[state >> PAGE_BITS];
      for (let distance = 1; distance !== 0; record -= distance) {
        const mask = block[record + SHAPE] >> LENGTH_BITS;
        for (let probe = 0; probe <= mask; probe++) {
          const slot = record + HEADER_SIZE + SLOT_SIZE * ((hash + probe) & mask);
          const found = block[slot + WORD];
          if (found === word) {
            this.nextState = block[slot + NEXT];
            return backoffs + block[slot + PROBABILITY];
          }
          if (found === FREE_SLOT) break;
        }
        backoffs += block[record + BACKOFF];
        distance = block[record + SUFFIX_DISTANCE];
      }
    }
    this.nextState = this.unigrams[SLOT_SIZE * word + NEXT];
    return backoffs + this.unigrams[SLOT_SIZE * word + PROBABILITY];
  }
}
