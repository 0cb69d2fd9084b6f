import { withCapacity } from '../core/arrays.js';
import type { Span } from '../core/rows.js';
import type { OptionPool } from './option-pool.js';
import type { Scorer } from './scorer.js';

/** The options of each span of one sentence, best first, in arrays that the next sentence reuses. */
export class Ranking {
  /** By rank: the option's number in the pool. */
  options: Int32Array = new Int32Array(0);
  /** By rank: the option's score at its place in the sentence, whatever is translated before it. */
  scores: Float64Array = new Float64Array(0);
  /** That score, plus what the features expect the translation before it to add. */
  estimates: Float64Array = new Float64Array(0);
  private count = 0;

  constructor(
    private readonly pool: OptionPool,
    private readonly scorer: Scorer,
  ) {}

  clear(): void {
    this.count = 0;
  }

  /** Ranks some of the pool's options for the source words from `position`. They come nearly in order. */
  add(offered: readonly number[], position: number): Span {
    const { pool, scorer } = this;
    const first = this.count;
    this.count += offered.length;
    this.options = withCapacity(this.options, this.count);
    this.scores = withCapacity(this.scores, this.count);
    this.estimates = withCapacity(this.estimates, this.count);
    const { options, scores, estimates } = this;
    for (let index = 0; index < offered.length; index++) {
      const option = offered[index];
      scorer.scores.clear();
      scorer.scoreOption(position, option);
      const { total, expected } = scorer.scores;
      const estimate = pool.estimates[option] + total + expected;
      let rank = first + index;
      for (; rank > first && estimates[rank - 1] < estimate; rank--) {
        options[rank] = options[rank - 1];
        scores[rank] = scores[rank - 1];
        estimates[rank] = estimates[rank - 1];
      }
      options[rank] = option;
      scores[rank] = pool.scores[option] + total;
      estimates[rank] = estimate;
    }
    return { start: first, end: this.count };
  }
}
