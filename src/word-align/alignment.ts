import { RowsBuilder, rowCount } from '../core/rows.js';
import type { Links, WordLinks } from '../corpus/links.js';
import type { DirectionalLinks } from './symmetrize.js';

/** Links less likely than this are not kept among the posteriors. */
export const LEAST_POSTERIOR = 0.02;

export interface LinkPosteriors {
  /** Every link whose probability is at least `LEAST_POSTERIOR`. */
  readonly links: Links;
  /** Beside `links.values`: the mean of the link's posteriors in the two directions. */
  readonly probabilities: Float32Array;
}

/** Everything has one row or value for each pair of the corpus. A pair that was not aligned has empty rows. */
export interface WordAlignment extends DirectionalLinks {
  /** The symmetrised links. */
  readonly links: WordLinks;
  readonly posteriors: LinkPosteriors;
  /** How well each pair's sides translate each other; higher is better. NaN for a pair that was not aligned. */
  readonly scores: Float32Array;
}

/** The links whose probability exceeds `threshold`. */
export function linksAbove({ links, probabilities }: LinkPosteriors, threshold: number): WordLinks {
  const kept = new RowsBuilder(Uint32Array);
  for (let pair = 0; pair < rowCount(links); pair++) {
    for (let at = links.offsets[pair]; at < links.offsets[pair + 1]; at++) {
      if (probabilities[at] > threshold) kept.push(links.values[at]);
    }
    kept.endRow();
  }
  return kept.build();
}
