import { withCapacity } from '../../core/arrays.js';
import { EMPTY_STATE, LanguageModel, type LanguageModelData } from '../../lm/language-model.js';

const LN_10 = Math.LN10;

/**
 * Runs of words that are scored again and again after different contexts. Each is scored once with no context; in
 * context, scoring stops as soon as the state equals the one of that first pass, since the rest is then the same.
 */
export class NgramRuns {
  readonly model: LanguageModel;
  /** The state after the run that was last scored. */
  nextState = 0;
  private count = 0;
  private draftEnd = 0;
  private offsets: Int32Array = new Int32Array(1);
  private words: Int32Array = new Int32Array(0);
  /** For each word, the state after it and the log10 probability of the words that follow, with no context. */
  private states: Int32Array = new Int32Array(0);
  private rests: Float64Array = new Float64Array(0);

  constructor(data: LanguageModelData) {
    this.model = new LanguageModel(data);
  }

  /** The draft is a run that lies after the last one, and is not numbered until it is added. */
  clearDraft(): void {
    this.draftEnd = this.offsets[this.count];
  }

  push(word: number): void {
    if (this.draftEnd === this.words.length) {
      this.words = withCapacity(this.words, this.draftEnd + 1);
      this.states = withCapacity(this.states, this.draftEnd + 1);
      this.rests = withCapacity(this.rests, this.draftEnd + 1);
    }
    this.words[this.draftEnd++] = word;
  }

  /** The draft's natural log probability with no context. */
  estimateDraft(): number {
    const { model, words, states, rests, draftEnd } = this;
    const start = this.offsets[this.count];
    let total = 0;
    for (let at = start, state = EMPTY_STATE; at < draftEnd; at++) {
      total += model.score(state, words[at]);
      state = model.nextState;
      states[at] = state;
      rests[at] = total;
    }
    for (let at = start; at < draftEnd; at++) rests[at] = total - rests[at];
    return total * LN_10;
  }

  /** Makes the draft the next run, numbered from 0. */
  addDraft(): void {
    this.estimateDraft();
    if (++this.count === this.offsets.length) this.offsets = withCapacity(this.offsets, this.count + 1);
    this.offsets[this.count] = this.draftEnd;
  }

  /** The run's natural log probability after `state`. */
  score(state: number, run: number): number {
    const { model, words, states } = this;
    const end = this.offsets[run + 1];
    let total = 0;
    let next = state;
    for (let at = this.offsets[run]; at < end; at++) {
      total += model.score(next, words[at]);
      next = model.nextState;
      if (next === states[at]) {
        total += this.rests[at];
        next = states[end - 1];
        break;
      }
    }
    this.nextState = next;
    return total * LN_10;
  }

  scoreEnd(state: number): number {
    return this.model.score(state, this.model.sentenceEnd) * LN_10;
  }
}
