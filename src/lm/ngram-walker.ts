import * as layout from './context-records.js';
import type { LanguageModelData } from './language-model.js';
import { EMPTY_STATE, StateSpace } from './state-space.js';

const { BACKOFF, SHAPE, HEADER_SIZE, LENGTH_MASK, WORD, PROBABILITY, NEXT, SLOT_SIZE, FREE_SLOT, recordEnd } = layout;

const BATCH_SIZE = 256;

/** N-grams of one length. Logarithms are in units. */
export class NgramBatch {
  size = 0;
  /** One n-gram after another. */
  readonly words: Int32Array;
  readonly probabilities = new Int32Array(BATCH_SIZE);
  readonly backoffs = new Int32Array(BATCH_SIZE);
  /** Where each n-gram leads; `EMPTY_STATE` once it is known not to be a context itself. */
  readonly states = new Int32Array(BATCH_SIZE);

  constructor(length: number) {
    this.words = new Int32Array(length * BATCH_SIZE);
  }
}

/**
 * Lists a model's n-grams by following states from the unigrams. Each step lands far away in memory, so a whole batch
 * takes its step together, and the processor waits for all those cache misses at once.
 */
export class NgramWalker {
  private readonly space: StateSpace;
  /** By length. */
  private readonly batches: NgramBatch[];
  private order = 0;
  private visit: (batch: NgramBatch) => void = () => {};

  constructor(private readonly model: LanguageModelData) {
    this.space = new StateSpace(model.blocks);
    this.batches = Array.from({ length: model.order + 1 }, (_, length) => new NgramBatch(length));
  }

  /** Visits the n-grams of one order whose first word is `first`, `first + step` and so on. */
  walk(order: number, first: number, step: number, visit: (batch: NgramBatch) => void): void {
    const { unigrams } = this.model;
    this.order = order;
    this.visit = visit;
    for (let slot = SLOT_SIZE * first; slot < unigrams.length; slot += SLOT_SIZE * step) {
      if (unigrams[slot + WORD] !== FREE_SLOT) this.add(1, 0, unigrams, slot);
    }
    for (let length = 1; length <= order; length++) this.flush(length);
  }

  /** Adds the n-gram that continues entry `prefix` of the next shorter batch with the word in `slot`. */
  private add(length: number, prefix: number, table: Int32Array, slot: number): void {
    const batch = this.batches[length];
    const from = this.batches[length - 1].words;
    const { words } = batch;
    const entry = batch.size++;
    for (let i = 0; i < length - 1; i++) words[entry * length + i] = from[prefix * (length - 1) + i];
    words[entry * length + length - 1] = table[slot + WORD];
    batch.probabilities[entry] = table[slot + PROBABILITY];
    batch.states[entry] = table[slot + NEXT];
    if (batch.size === BATCH_SIZE) this.flush(length);
  }

  private flush(length: number): void {
    const batch = this.batches[length];
    if (length < this.model.order) this.fetchRecords(batch, length);
    if (length === this.order) this.visit(batch);
    else this.extend(batch, length);
    batch.size = 0;
  }

  private fetchRecords({ size, states, backoffs }: NgramBatch, length: number): void {
    const { space } = this;
    for (let entry = 0; entry < size; entry++) {
      const state = states[entry];
      backoffs[entry] = 0;
      if (state === EMPTY_STATE) continue;
      const block = space.blockOf(state);
      const record = space.recordOf(state);
      if ((block[record + SHAPE] & LENGTH_MASK) === length) backoffs[entry] = block[record + BACKOFF];
      else states[entry] = EMPTY_STATE;
    }
  }

  private extend({ size, states }: NgramBatch, length: number): void {
    for (let entry = 0; entry < size; entry++) {
      if (states[entry] === EMPTY_STATE) continue;
      const block = this.space.blockOf(states[entry]);
      const record = this.space.recordOf(states[entry]);
      for (let slot = record + HEADER_SIZE, end = recordEnd(block, record); slot < end; slot += SLOT_SIZE) {
        if (block[slot + WORD] !== FREE_SLOT) this.add(length + 1, entry, block, slot);
      }
    }
  }
}
