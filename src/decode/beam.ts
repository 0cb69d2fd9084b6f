/**
 * Chooses the hypotheses of a stack that are extended. Two hypotheses that cover the same words, or also end alike,
 * have much the same future, so a lead of one over the other is far surer than a lead over a different hypothesis.
 * Each therefore has a handicap, in proportion to how far it trails the best of its kind. That keeps near copies out
 * of the beam, which matters most for models whose long contexts seldom recombine.
 */

/** Scores are counted in buckets, from 0 for the best. */
export const BUCKETS = 1024;

const SAME_COVERAGE = 0.75;
const SAME_ENDING = 2;
const NO_LEADER = 0x7fff;

/** Hypotheses are numbered from 0 within their stack. */
export class Beam {
  /** The bucket of each hypothesis's score with its future. */
  readonly buckets: Int32Array;
  /** In buckets. */
  readonly handicaps: Int32Array;
  private readonly coverages: Int32Array;
  private readonly endings: Int32Array;
  /** The best bucket of each kind, by its hash. Kinds that collide count as one, which costs little. */
  private readonly leaders: Int16Array;
  private readonly shift: number;
  private readonly histogram = new Int32Array(BUCKETS);
  private lastBucket = BUCKETS;

  constructor(
    private readonly size: number,
    capacity: number,
  ) {
    this.buckets = new Int32Array(capacity);
    this.handicaps = new Int32Array(capacity);
    this.coverages = new Int32Array(capacity);
    this.endings = new Int32Array(capacity);
    this.shift = Math.clz32(16 * capacity);
    this.leaders = new Int16Array(2 ** (32 - this.shift)).fill(NO_LEADER);
  }

  add(hypothesis: number, gap: number, window: number, end: number, lastWord: number): void {
    const coverage = Math.imul(Math.imul(window, 0x85ebca6b) ^ (gap + 1), 0x9e3779b1);
    const ending = Math.imul(Math.imul(coverage ^ (end + 1), 0xc2b2ae35) ^ lastWord, 0x9e3779b1);
    this.coverages[hypothesis] = coverage >>> this.shift;
    this.endings[hypothesis] = ending >>> this.shift;
  }

  /** Sets the handicaps and the edge of the beam. Hypotheses in the bucket at the edge all stay. */
  close(count: number): void {
    const { buckets, handicaps, coverages, endings, leaders, histogram } = this;
    for (let i = 0; i < count; i++) {
      leaders[coverages[i]] = Math.min(leaders[coverages[i]], buckets[i]);
      leaders[endings[i]] = Math.min(leaders[endings[i]], buckets[i]);
    }
    histogram.fill(0);
    for (let i = 0; i < count; i++) {
      const bucket = buckets[i];
      handicaps[i] = SAME_COVERAGE * (bucket - leaders[coverages[i]]) + SAME_ENDING * (bucket - leaders[endings[i]]);
      histogram[Math.min(bucket + handicaps[i], BUCKETS - 1)]++;
    }
    for (let i = 0; i < count; i++) leaders[coverages[i]] = leaders[endings[i]] = NO_LEADER;
    let last = 0;
    for (let kept = histogram[0]; kept < this.size && last < BUCKETS - 1; ) kept += histogram[++last];
    this.lastBucket = last;
  }

  holds(hypothesis: number): boolean {
    return Math.min(this.buckets[hypothesis] + this.handicaps[hypothesis], BUCKETS - 1) <= this.lastBucket;
  }
}
