import { withCapacity } from '../core/arrays.js';
import type { Step } from './feature.js';

export const NONE = -1;

/** A hypothesis is a partial translation. Its integer fields follow; those from `GAP` on decide recombination. */
export const BEST_ARC = 0;
export const GAP = 1;
export const WINDOW = 2;
/** Where its last phrase ends in the source. */
export const LAST_END = 3;
/** One state for each feature that has `extend`. */
export const STATES = 4;

/** An arc is one way to reach a hypothesis: the hypothesis before, a span and an option. */
export const ARC_FROM = 0;
/** `NONE` on the arcs that end the sentence, as is the option. */
export const ARC_SPAN = 1;
export const ARC_OPTION = 2;
/** The next arc into the same hypothesis, or `NONE`. The best comes first, and the others in no order. */
export const ARC_NEXT = 3;
export const ARC_FIELDS = 4;

/** The search graph of one sentence, in arrays that the next sentence reuses. Hypothesis 0 is the empty one. */
export class Lattice {
  readonly stride: number;
  hypothesisCount = 0;
  hypotheses: Int32Array = new Int32Array(1024);
  /** The score of each hypothesis's best arc. */
  scores: Float64Array = new Float64Array(256);
  arcCount = 0;
  arcs: Int32Array = new Int32Array(1024);
  /** The best score of a partial translation that ends with each arc. */
  arcScores: Float64Array = new Float64Array(256);

  constructor(stateCount: number) {
    this.stride = STATES + stateCount;
  }

  clear(): void {
    this.hypothesisCount = 0;
    this.arcCount = 0;
  }

  /** Makes room for `count` more hypotheses and arcs. A candidate is written just past the last hypothesis. */
  reserve(count: number): void {
    this.hypotheses = withCapacity(this.hypotheses, (this.hypothesisCount + count + 1) * this.stride);
    this.scores = withCapacity(this.scores, this.hypothesisCount + count + 1);
    this.arcs = withCapacity(this.arcs, (this.arcCount + count) * ARC_FIELDS);
    this.arcScores = withCapacity(this.arcScores, this.arcCount + count);
  }

  /** Sets what the step knows of the past. */
  beginStep(hypothesis: number, step: Step): void {
    const at = hypothesis * this.stride;
    step.gap = this.hypotheses[at + GAP];
    step.window = this.hypotheses[at + WINDOW];
    step.previousEnd = this.hypotheses[at + LAST_END];
  }

  /** Turns the candidate into a hypothesis that has no arc yet. */
  acceptCandidate(): number {
    const hypothesis = this.hypothesisCount++;
    this.hypotheses[hypothesis * this.stride + BEST_ARC] = NONE;
    this.scores[hypothesis] = Number.NEGATIVE_INFINITY;
    return hypothesis;
  }

  /** Of arcs with equal scores, the earlier stays the best. */
  addArc(to: number, from: number, span: number, option: number, score: number): void {
    const { arcs, hypotheses } = this;
    const arc = this.arcCount++;
    const at = arc * ARC_FIELDS;
    const best = hypotheses[to * this.stride + BEST_ARC];
    arcs[at + ARC_FROM] = from;
    arcs[at + ARC_SPAN] = span;
    arcs[at + ARC_OPTION] = option;
    this.arcScores[arc] = score;
    if (best === NONE || score > this.scores[to]) {
      arcs[at + ARC_NEXT] = best;
      hypotheses[to * this.stride + BEST_ARC] = arc;
      this.scores[to] = score;
    } else {
      arcs[at + ARC_NEXT] = arcs[best * ARC_FIELDS + ARC_NEXT];
      arcs[best * ARC_FIELDS + ARC_NEXT] = arc;
    }
  }
}
