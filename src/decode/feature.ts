import type { DecoderModel } from './model.js';
import type { DecoderInput, ExtraOption } from './translation.js';

/** One way to translate a run of source words. A negative word id stands for a word outside the vocabulary. */
export interface Phrase {
  readonly source: readonly number[];
  readonly target: readonly number[];
  /** Its row in the phrase table, or `NO_ENTRY`. */
  readonly entry: number;
  /** The spelling of `target`, for a phrase that is not from the table. */
  readonly tokens?: readonly string[];
  /** The option that it was made from, if it came with the sentence. */
  readonly extra?: ExtraOption;
}

export const NO_ENTRY = -1;

/** One phrase added to a partial translation. The search reuses a single object, so features must not keep it. */
export class Step {
  /** The source words that the phrase translates. Empty only for a word of a target prefix that nothing explains. */
  start = 0;
  end = 0;
  /** Where the phrase before it ended in the source; 0 for the first phrase. */
  previousEnd = 0;
  /** The coverage before and after the step, as coverage.ts describes it. */
  gap = 0;
  window = 0;
  nextGap = 0;
  nextWindow = 0;
  /** The phrase's number, in order of `addOption` calls. */
  option = 0;
}

/** Collects feature values. The search reads the weighted sums; n-best lists ask for the values too. */
export class Scores {
  total = 0;
  expected = 0;
  values: number[] | undefined = undefined;

  constructor(readonly weights: Float64Array) {}

  clear(): void {
    this.total = 0;
    this.expected = 0;
  }

  add(index: number, value: number): void {
    this.total += this.weights[index] * value;
    if (this.values !== undefined) this.values[index] += value;
  }

  /** A guess at a value that is still to come. It steers the search, and is no part of any score. */
  expect(index: number, value: number): void {
    this.expected += this.weights[index] * value;
  }
}

/**
 * A part of the model's score. Each method is optional, and they are listed from the least called to the most.
 * Values are natural logarithms or counts. A state is one 32-bit integer that holds all that the feature needs to
 * know of the past: translations with equal coverage, last source position and states are recombined.
 */
export interface Feature {
  /**
   * Scores what needs no context. What it adds and expects decides which phrases pass the table limit, so every cost
   * that grows with the target's length must be expected here, or the word penalty would let only long phrases pass.
   */
  scorePhrase?(phrase: Phrase, scores: Scores): void;
  /** Hears of each phrase that passed, to prepare for `extend` and to expect more of it. */
  addOption?(phrase: Phrase, scores: Scores): void;
  /** Gives the first state. */
  startSentence?(input: DecoderInput): number;
  /** Scores the choice of source words, wherever they come in the translation. */
  scoreSpan?(start: number, end: number, scores: Scores): void;
  /** Scores an option for the source words from `start`, whatever is translated before it. */
  scoreOption?(start: number, option: number, scores: Scores): void;
  /** Scores the move to the step's source words, whichever option translates them. */
  scoreJump?(state: number, step: Step, scores: Scores): void;
  /** Scores the step's option in context, and gives the next state. */
  extend?(state: number, step: Step, scores: Scores): number;
  /** Scores the end of the sentence. */
  finish?(state: number, scores: Scores): void;
}

/** A kind of feature, made from the plain data that a model lists. */
export interface FeatureType<Data> {
  /** The names of its scores, in order, each with the weight that it has before tuning. */
  defaultWeights(data: Data, model: DecoderModel): Record<string, number>;
  /** Its scores are numbered from `first`. */
  create(data: Data, first: number, model: DecoderModel): Feature;
}
