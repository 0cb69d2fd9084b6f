import { concatArrays } from '../core/columns.js';
import { describePlace } from '../core/errors.js';
import { concatRows, type Rows, row, rowsOf, selectRows } from '../core/rows.js';

/** Where each sentence pair came from. */
export interface PairOrigins {
  /** File names without their folders, so that a model is the same bytes wherever it was trained. */
  readonly files: readonly string[];
  /** For each pair, an index into `files`. */
  readonly fileIndices: Uint32Array;
  /** For each pair, its line in that file, from 1. */
  readonly lines: Uint32Array;
  /** For each pair, the user's own id (a verse number, say) in UTF-8; empty when there is none. */
  readonly ids: Rows<Uint8Array>;
  /** For each pair, which plural form of its entry it is, by `pluralFormOf`. Absent if no pair is one. */
  readonly pluralForms?: Uint8Array;
}

/** The user's id for a pair; empty when there is none. */
export function ownId(origins: PairOrigins, pair: number): string {
  return new TextDecoder().decode(new Uint8Array(row(origins.ids, pair)));
}

/** The user's id for a pair, or else its file and line. */
export function describeOrigin(origins: PairOrigins, pair: number): string {
  return (
    ownId(origins, pair) || describePlace({ file: origins.files[origins.fileIndices[pair]], line: origins.lines[pair] })
  );
}

/** Origins for `count` pairs that fill one file, a line each. */
export function consecutiveOrigins(file: string, count: number): PairOrigins {
  return {
    files: [file],
    fileIndices: new Uint32Array(count),
    lines: Uint32Array.from({ length: count }, (_, pair) => pair + 1),
    ids: rowsOf(Uint8Array, new Array(count).fill([])),
  };
}

export function selectOrigins(origins: PairOrigins, indices: readonly number[] | Uint32Array): PairOrigins {
  const { pluralForms } = origins;
  return {
    files: origins.files,
    fileIndices: Uint32Array.from(indices, (pair) => origins.fileIndices[pair]),
    lines: Uint32Array.from(indices, (pair) => origins.lines[pair]),
    ids: selectRows(origins.ids, indices),
    pluralForms: pluralForms && Uint8Array.from(indices, (pair) => pluralForms[pair]),
  };
}

export function concatOrigins(parts: readonly PairOrigins[]): PairOrigins {
  const files: string[] = [];
  const fileIndices = concatArrays(Uint32Array, parts, (part) => {
    const before = files.length;
    files.push(...part.files);
    return part.fileIndices.map((index) => before + index);
  });
  const formsOf = (part: PairOrigins): Uint8Array => part.pluralForms ?? new Uint8Array(part.lines.length);
  return {
    files,
    pluralForms: parts.some((part) => part.pluralForms) ? concatArrays(Uint8Array, parts, formsOf) : undefined,
    fileIndices,
    lines: concatArrays(Uint32Array, parts, (part) => part.lines),
    ids: concatRows(
      Uint8Array,
      parts.map((part) => part.ids),
    ),
  };
}
