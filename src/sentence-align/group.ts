import type { Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';

/** Consecutive sentences that translate each other. One side is empty for a sentence with no translation. */
export interface SentenceGroup extends Sides<Span> {
  /** From 0 to 1: the probability that exactly this group is right. */
  readonly confidence: number;
}

/** A place between sentences on both sides: the numbers of the sentences that follow it. */
export type Point = Sides<number>;

export const spanLength = ({ start, end }: Span): number => end - start;

export const isPaired = ({ source, target }: Sides<Span>): boolean => spanLength(source) > 0 && spanLength(target) > 0;
