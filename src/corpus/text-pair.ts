import type { Sides } from './corpus.js';

/** A sentence pair as its file has it, before tokenising. Neither side holds a line feed. */
export interface TextPair extends Sides<string> {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** The user's own id, such as a verse number. */
  readonly id?: string;
}

/** Pairs in order, in batches of any size. */
export type PairStream = AsyncIterable<readonly TextPair[]>;
