import type { Sides } from './corpus.js';

/** A sentence pair as its file has it, before tokenising. Neither side holds a line feed. */
export interface TextPair extends Sides<string> {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** The user's own id, such as a verse number. */
  readonly id?: string;
  /** What was wrong in the file and was mended in reading, for `check` to report. */
  readonly repair?: string;
  /** A PO entry's format flags without `-format`: `c`, `python`, `no-c`. */
  readonly formats?: readonly string[];
  /** On a plural form only: a typical whole number that the form serves. */
  readonly count?: number;
  /** What tells it from other pairs with the same source, as PO's `msgctxt` does. */
  readonly context?: string;
  /** The sides with their line feeds, if those are part of the text. */
  readonly written?: Sides<string>;
}

/** Pairs in order, in batches of any size. */
export type PairStream = AsyncIterable<readonly TextPair[]>;

/** The same pairs. `note` hears of each as it passes. */
export async function* noting(pairs: PairStream, note: (pair: TextPair) => void): PairStream {
  for await (const batch of pairs) {
    for (const pair of batch) note(pair);
    yield batch;
  }
}
