import type { Sides } from '../corpus/corpus.js';

/** The most sentences on one side of a group, and on both together. */
export const LARGEST_GROUP = 5;
const MOST_SENTENCES = 7;

/** The numbers of sentences that a group with two sides may have, and the share of such groups in ordinary prose. */
export interface Shape extends Sides<number> {
  readonly share: number;
}

const ONE_TO_ONE_SHARE = 0.75;
/** The factor by which each further sentence makes a shape rarer. */
const FURTHER_SENTENCE = 0.17;

const shareOf = (source: number, target: number): number =>
  ONE_TO_ONE_SHARE * FURTHER_SENTENCE ** (source + target - 2);

const SIZES = Array.from({ length: LARGEST_GROUP }, (_, index) => index + 1);

export const SHAPES: readonly Shape[] = SIZES.flatMap((source) =>
  SIZES.filter((target) => source + target <= MOST_SENTENCES).map((target) => ({
    source,
    target,
    share: shareOf(source, target),
  })),
);

/** Natural logs of the probabilities that a sentence has no translation, and that a run of them starts and goes on. */
export const LONE_SENTENCE: number = -4.5;
export const OMISSION_START: number = -7;
export const OMISSION_STEP: number = -0.15;
