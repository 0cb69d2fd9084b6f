/** What passes between a file and a translator. */
import type { Warning } from '../meaning/warnings.js';

/** One entry of a file. */
export interface Segment {
  /** The whole of it, with its line feeds, tabs and edge spaces. */
  readonly text: string;
  /** A PO entry's format flags without `-format`: `c`, `python`, `no-c`. */
  readonly formats?: readonly string[];
  /** On a plural form only: a typical whole number that the form serves. */
  readonly count?: number;
  /** What tells it from other entries with the same text, as PO's `msgctxt` does. */
  readonly context?: string;
}

/** A translation, with whatever still looks wrong in it. */
export interface Draft {
  readonly translation: string;
  readonly warnings: readonly Warning[];
  /** A person has confirmed it, so a file does not mark it for review. */
  readonly confirmed?: boolean;
}
