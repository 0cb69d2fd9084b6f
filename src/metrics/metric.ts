import type { MetricTokenizer } from './metric-tokens.js';

/** One sentence to score. It has at least one reference. */
export interface Segment {
  readonly hypothesis: string;
  readonly references: readonly string[];
}

export interface MetricSettings {
  readonly lowercase: boolean;
  readonly tokenizer: MetricTokenizer;
  /** The references have no spaces between words, so TER too needs the tokeniser. */
  readonly isUnspaced?: boolean;
  /** METEOR's stages after the exact one. */
  readonly matchStages?: readonly MatchStage[];
}

/** Two words match if they share a key. */
export interface MatchStage {
  readonly name: string;
  keysOf(word: string): readonly string[];
}

/** A metric is a row of statistics for each sentence, and a score for any sum of rows. */
export interface Metric {
  readonly label: string;
  /** Numbers in a row. */
  readonly width: number;
  /** Decimals that are worth printing. */
  readonly decimals: number;
  /** Gives a function that fills the zeroed row of any one of `segments`. */
  prepare(segments: readonly Segment[], settings: MetricSettings): (segment: Segment, row: Float64Array) => void;
  score(statistics: ArrayLike<number>): number;
  /** For a single row, where that differs. */
  scoreSentence?(statistics: ArrayLike<number>): number;
  /** The settings that the score depends on, in sacreBLEU's notation. */
  signature(settings: MetricSettings): string;
}

export function caseSignature(lowercase: boolean): string {
  return `case:${lowercase ? 'lc' : 'mixed'}`;
}

/** The rows of every segment, one after another. */
export function measure(metric: Metric, segments: readonly Segment[], settings: MetricSettings): Float64Array {
  const rows = new Float64Array(segments.length * metric.width);
  const fill = metric.prepare(segments, settings);
  segments.forEach((segment, index) => {
    fill(segment, rows.subarray(index * metric.width, (index + 1) * metric.width));
  });
  return rows;
}

/** Adds up rows; each counts `weights[i]` times, if those are given. */
export function sumRows(rows: Float64Array, width: number, weights?: Uint32Array): Float64Array {
  const sum = new Float64Array(width);
  for (let index = 0, at = 0; at < rows.length; index++, at += width) {
    const weight = weights ? weights[index] : 1;
    if (weight > 0) for (let i = 0; i < width; i++) sum[i] += weight * rows[at + i];
  }
  return sum;
}

export function sentenceScores(metric: Metric, rows: Float64Array): number[] {
  const { width, score, scoreSentence = score } = metric;
  return Array.from({ length: rows.length / width }, (_, i) =>
    scoreSentence(rows.subarray(i * width, (i + 1) * width)),
  );
}

/** Leaves in `row` the statistics against whichever reference scores highest; the first on a tie. */
export function fillFromBestReference(
  metric: Metric,
  references: readonly string[],
  row: Float64Array,
  fill: (reference: string, row: Float64Array) => void,
): void {
  fill(references[0], row);
  for (const reference of references.slice(1)) {
    const other = new Float64Array(metric.width);
    fill(reference, other);
    if (metric.score(other) > metric.score(row)) row.set(other);
  }
}
