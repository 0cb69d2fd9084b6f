import { withCapacity } from '../core/arrays.js';
import * as layout from './context-records.js';
import type { LanguageModelData } from './language-model.js';
import * as space from './state-space.js';

// Module-level copies are folded into the compiled loop; imported bindings are loaded on every use.
const { BACKOFF, SHAPE, HEADER_SIZE, LENGTH_BITS, LENGTH_MASK, WORD, PROBABILITY, NEXT, SLOT_SIZE, FREE_SLOT } = layout;
const { EMPTY_STATE, PAGE_BITS } = space;

/** Each record lies far away in memory, so this many are fetched together. */
const BATCH_SIZE = 256;
/** A word with a table this large starts far more n-grams than one walk should list. */
const COMMON_WORD_SLOTS = 4096;

/** The fields of an n-gram in a level: those of its slot, then these. Logarithms are in units. */
export const NGRAM_BACKOFF = SLOT_SIZE;
/** Where the n-gram without its last word lies in the level before. */
export const PREFIX = SLOT_SIZE + 1;
export const NGRAM_FIELDS = SLOT_SIZE + 2;

/** Lists a model's n-grams by following states from the unigrams, one length after another. */
export class NgramWalker {
  /** By length, from 1. */
  readonly levels: Int32Array[];
  /** Means nothing, but keeps the compiler from dropping `prefetch`. */
  fetched = 0;
  private readonly space: space.StateSpace;
  /** For each n-gram of a batch, the slots of its record; 0 if it is no context. */
  private readonly slotCounts = new Int32Array(BATCH_SIZE);
  /** The slots of the common words among the unigrams. */
  private readonly commonWords = new Set<number>();

  constructor(private readonly model: LanguageModelData) {
    this.space = new space.StateSpace(model.blocks);
    this.levels = Array.from({ length: model.order + 1 }, () => new Int32Array());
    for (let slot = 0; slot < model.unigrams.length; slot += SLOT_SIZE) {
      const isListed = model.unigrams[slot + WORD] !== FREE_SLOT;
      if (isListed && this.slotsAfter(slot).length >= SLOT_SIZE * COMMON_WORD_SLOTS) this.commonWords.add(slot);
    }
  }

  /**
   * Fills `levels` with share `first` of `step` shares of the n-grams of one order, and with their prefixes. Gives the
   * end of that order's level. The n-grams of one context are in one share, and follow each other.
   */
  walk(order: number, first: number, step: number): number {
    const sharesWords = order > 2;
    let end = this.listUnigrams(first, step, sharesWords);
    for (let length = 1; length <= order && length < this.model.order; length++) {
      let longerEnd = 0;
      for (let from = 0; from < end; from += NGRAM_FIELDS * BATCH_SIZE) {
        const to = Math.min(end, from + NGRAM_FIELDS * BATCH_SIZE);
        this.fetched ^= this.prefetch(this.levels[length], from, to);
        const slots = this.readHeaders(length, from, to);
        if (length === order) continue;
        this.levels[length + 1] = withCapacity(this.levels[length + 1], longerEnd + NGRAM_FIELDS * slots);
        longerEnd = this.extend(length, from, to, longerEnd);
      }
      if (length === 1 && sharesWords) longerEnd = this.shareCommonWords(first, step, end, longerEnd);
      if (length < order) end = longerEnd;
    }
    return end;
  }

  /** The slots of the words that follow a unigram. */
  private slotsAfter(unigram: number): Int32Array {
    const state = this.model.unigrams[unigram + NEXT];
    const block = this.space.blockOf(state);
    const record = this.space.recordOf(state);
    return state === EMPTY_STATE ? block : block.subarray(record + HEADER_SIZE, layout.recordEnd(block, record));
  }

  private append(length: number, at: number, table: Int32Array, slot: number, prefix = 0): number {
    if (table[slot + WORD] === FREE_SLOT) return at;
    this.levels[length] = withCapacity(this.levels[length], at + NGRAM_FIELDS);
    const level = this.levels[length];
    for (let field = 0; field < SLOT_SIZE; field++) level[at + field] = table[slot + field];
    level[at + PREFIX] = prefix;
    return at + NGRAM_FIELDS;
  }

  /** Adds every common word to the first level, and a share of its bigrams to the second, whose new end it gives. */
  private shareCommonWords(first: number, step: number, unigramsEnd: number, bigramsEnd: number): number {
    let [at, end] = [unigramsEnd, bigramsEnd];
    for (const unigram of this.commonWords) {
      const slots = this.slotsAfter(unigram);
      for (let slot = SLOT_SIZE * first; slot < slots.length; slot += SLOT_SIZE * step)
        end = this.append(2, end, slots, slot, at);
      at = this.append(1, at, this.model.unigrams, unigram);
    }
    return end;
  }

  private listUnigrams(first: number, step: number, withoutCommon: boolean): number {
    const { unigrams } = this.model;
    let end = 0;
    for (let slot = SLOT_SIZE * first; slot < unigrams.length; slot += SLOT_SIZE * step) {
      if (!(withoutCommon && this.commonWords.has(slot))) end = this.append(1, end, unigrams, slot);
    }
    return end;
  }

  /** Reads both ends of the smallest record, in a loop so short that many cache misses overlap. */
  private prefetch(level: Int32Array, from: number, to: number): number {
    const { pageBlocks, pageStarts } = this.space;
    let sum = 0;
    for (let at = from + NEXT; at < to; at = (at + NGRAM_FIELDS) | 0) {
      const state = level[at];
      if (state === EMPTY_STATE) continue;
      const block = pageBlocks[state >> PAGE_BITS];
      const record = (state - pageStarts[state >> PAGE_BITS]) | 0;
      sum ^= block[record] ^ block[(record + HEADER_SIZE + NEXT) | 0];
    }
    return sum;
  }

  /** Sets a batch's back-off weights and `slotCounts`, and gives the sum of those. */
  private readHeaders(length: number, from: number, to: number): number {
    const { slotCounts } = this;
    const { pageBlocks, pageStarts } = this.space;
    const level = this.levels[length];
    let total = 0;
    for (let at = from, entry = 0; at < to; at += NGRAM_FIELDS, entry++) {
      const state = level[at + NEXT];
      level[at + NGRAM_BACKOFF] = slotCounts[entry] = 0;
      if (state === EMPTY_STATE) continue;
      const block = pageBlocks[state >> PAGE_BITS];
      const record = state - pageStarts[state >> PAGE_BITS];
      const shape = block[record + SHAPE];
      // All ones if the state is the whole n-gram, not just a suffix of it.
      const isContext = (((shape & LENGTH_MASK) ^ length) - 1) >> 31;
      level[at + NGRAM_BACKOFF] = block[record + BACKOFF] & isContext;
      slotCounts[entry] = ((shape >> LENGTH_BITS) + 1) & isContext;
      total += slotCounts[entry];
    }
    return total;
  }

  /** Adds a batch's continuations to the next level, and gives its new end. */
  private extend(length: number, from: number, to: number, longerEnd: number): number {
    const { slotCounts } = this;
    const { pageBlocks, pageStarts } = this.space;
    const level = this.levels[length];
    const longer = this.levels[length + 1];
    let end = longerEnd;
    for (let at = from, entry = 0; at < to; at += NGRAM_FIELDS, entry++) {
      const state = level[at + NEXT];
      const block = pageBlocks[state >> PAGE_BITS];
      let slot = state - pageStarts[state >> PAGE_BITS] + HEADER_SIZE;
      for (let left = slotCounts[entry]; left > 0; left--, slot += SLOT_SIZE) {
        const word = block[slot + WORD];
        longer[end + WORD] = word;
        longer[end + PROBABILITY] = block[slot + PROBABILITY];
        longer[end + NEXT] = block[slot + NEXT];
        longer[end + PREFIX] = at;
        // A free slot's word is negative, so the next entry overwrites it.
        end += NGRAM_FIELDS & ~(word >> 31);
      }
    }
    return end;
  }
}
