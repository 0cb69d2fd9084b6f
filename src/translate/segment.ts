/** What passes between a file and a translator. */

/** One entry of a file. */
export interface Segment {
  /** The whole of it, with its line feeds, tabs and edge spaces. */
  readonly text: string;
  /** A PO entry's format flags without `-format`: `c`, `python`, `no-c`. */
  readonly formats?: readonly string[];
  /** On a plural form only: a typical whole number that the form serves. */
  readonly count?: number;
}

/** Something in a translation that a person should look at. */
export interface Warning {
  readonly kind: string;
  readonly message: string;
}

export interface Draft {
  readonly translation: string;
  readonly warnings: readonly Warning[];
}
