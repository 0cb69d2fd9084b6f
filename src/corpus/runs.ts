/**
 * Cuts a corpus into runs of neighbouring pairs, and deals the runs out to groups for cross-validation. Neighbours share
 * a subject and its words, so a pair that was held out alone would be easier than new text is.
 */

export const GROUPS = 4;
/** A tenth of the corpus is then eight runs, from all over it. */
const LEAST_RUNS = 80;
const LONGEST_RUN = 100;

export function runLength(pairs: number): number {
  return Math.max(1, Math.min(LONGEST_RUN, Math.floor(pairs / LEAST_RUNS)));
}

/** The group of one of `pairs` pairs. */
export function groupOf(pair: number, pairs: number): number {
  return Math.floor(pair / runLength(pairs)) % GROUPS;
}
