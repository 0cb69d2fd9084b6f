import { type NumberArray, type NumberArrayType, sharedArray, sharedCopy, typeOfArray } from './arrays.js';
import { Column } from './columns.js';
import { countValues, type Disk, type DiskArray, diskOf, elementType, inPieces } from './disk-array.js';
import { InputError } from './errors.js';
import { MAX_ROW_VALUES } from './limits.js';

/** A list of number lists, usually one for each sentence. Row `i` is `values[offsets[i] .. offsets[i + 1])`. */
export interface Rows<T extends NumberArray, D extends DiskArray = never> {
  /** One more than there are rows; starts at 0 and ends at `values.length`. */
  readonly offsets: Uint32Array;
  readonly values: T | NoInfer<D>;
}

/** From zero, end exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function rowCount(rows: Rows<NumberArray, DiskArray>): number {
  return rows.offsets.length - 1;
}

export function rowLength(rows: Rows<NumberArray, DiskArray>, index: number): number {
  return rows.offsets[index + 1] - rows.offsets[index];
}

/** The offsets of rows that have these lengths. */
export function runningTotals(lengths: ArrayLike<number>): Uint32Array {
  const totals = new Uint32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) totals[i + 1] = totals[i] + lengths[i];
  return totals;
}

/** A counting sort: for each key below `size`, the ascending indices that have it. Those before `first` are left out. */
export function indicesByKey(keys: Int32Array, size: number, first = 0): Rows<Int32Array> {
  const offsets = sharedCopy(runningTotals(countValues(keys.subarray(first), size)));
  const values = sharedArray(Int32Array, keys.length - first);
  const next = offsets.slice();
  for (let index = first; index < keys.length; index++) values[next[keys[index]]++] = index;
  return { offsets, values };
}

/** A view of one row. Hot loops index `values` through `offsets` instead. */
export function row<T extends NumberArray>(rows: Rows<T, DiskArray>, index: number): T {
  return rows.values.subarray(rows.offsets[index], rows.offsets[index + 1]) as T;
}

/** A run of rows in memory. Those that are there already are a view, so a shard costs no copy. */
export function sliceRows<T extends NumberArray>(rows: Rows<T, DiskArray>, { start, end }: Span): Rows<T> {
  const base = rows.offsets[start];
  return {
    offsets: rows.offsets.subarray(start, end + 1).map((offset) => offset - base),
    values: rows.values.subarray(base, rows.offsets[end]) as T,
  };
}

/** Rows that lie on disk are read whole. */
export function rowsInMemory<T extends NumberArray>(rows: Rows<T, DiskArray>): Rows<T> {
  if (!diskOf(rows.values)) return rows as Rows<T>;
  const values = new Column(elementType<T>(rows.values), rows.values.length);
  for (const piece of inPieces<T>(rows.values)) values.append(piece);
  return { offsets: rows.offsets, values: values.build() };
}

/** The indices below `count` that pass a test, for `selectRows` and its kin. */
export function indicesWhere(count: number, passes: (index: number) => boolean): Uint32Array {
  return new Uint32Array(count).map((_, index) => index).filter((index) => passes(index));
}

export function selectRows<T extends NumberArray, D extends DiskArray = never>(
  rows: Rows<T, D>,
  indices: Iterable<number>,
): Rows<T, D> {
  const chosen = Uint32Array.from(indices);
  const offsets = sharedArray(Uint32Array, chosen.length + 1);
  for (let at = 0; at < chosen.length; at++) offsets[at + 1] = offsets[at] + rowLength(rows, chosen[at]);
  const values = new Column(elementType<T>(rows.values), offsets[chosen.length], diskOf<D>(rows.values));
  // Most selections keep long runs of rows, and a run is copied at once.
  for (let first = 0, end = 1; first < chosen.length; first = end++) {
    while (end < chosen.length && chosen[end] === chosen[end - 1] + 1) end++;
    const [from, to] = [rows.offsets[chosen[first]], rows.offsets[chosen[end - 1] + 1]];
    for (const piece of inPieces<T>(rows.values, from, to)) values.append(piece);
  }
  return { offsets, values: values.build() };
}

/** Rows in which some, by their indices, are replaced. */
export function replaceRows<T extends NumberArray>(
  rows: Rows<T>,
  replacements: ReadonlyMap<number, ArrayLike<number>>,
): Rows<T> {
  if (replacements.size === 0) return rows;
  const sorted = [...replacements].sort(([a], [b]) => a - b);
  const growth = sorted.reduce((sum, [index, values]) => sum + values.length - rowLength(rows, index), 0);
  const offsets = sharedArray(Uint32Array, rows.offsets.length);
  const values = sharedArray(typeOfArray(rows.values), rows.values.length + growth);
  let done = 0;
  const copyUpTo = (end: number): void => {
    values.set(rows.values.subarray(rows.offsets[done], rows.offsets[end]), offsets[done]);
    for (; done < end; done++) offsets[done + 1] = offsets[done] + rowLength(rows, done);
  };
  for (const [index, replacement] of sorted) {
    copyUpTo(index);
    values.set(replacement, offsets[index]);
    offsets[++done] = offsets[index] + replacement.length;
  }
  copyUpTo(rowCount(rows));
  return { offsets, values };
}

/** The rows and the values that the parts have in all. */
export function roomFor(parts: readonly Rows<NumberArray>[]): [rows: number, values: number] {
  const total = (size: (part: Rows<NumberArray>) => number): number => parts.reduce((sum, part) => sum + size(part), 0);
  return [total(rowCount), total((part) => part.values.length)];
}

export function concatRows<T extends NumberArray>(type: NumberArrayType<T>, parts: readonly Rows<T>[]): Rows<T> {
  const whole = new RowsBuilder(type, ...roomFor(parts));
  for (const part of parts) whole.append(part);
  return whole.build();
}

export function rowsOf<T extends NumberArray>(type: NumberArrayType<T>, lists: Iterable<ArrayLike<number>>): Rows<T> {
  const builder = new RowsBuilder(type);
  for (const list of lists) builder.addRow(list);
  return builder.build();
}

export class RowsBuilder<T extends NumberArray, D extends DiskArray = never> {
  private readonly offsets: Column<Uint32Array>;
  private readonly values: Column<T, D>;

  /** `rows` and `values` are the room to expect; see `Column`. Only the values go to the `disk`. */
  constructor(type: NumberArrayType<T>, rows?: number, values?: number, disk?: Disk<D>) {
    this.offsets = new Column(Uint32Array, rows === undefined ? undefined : rows + 1);
    this.values = new Column(type, values, disk);
    this.endRow();
  }

  /** Adds a value to the open row. */
  push(value: number): void {
    this.values.push(value);
  }

  endRow(): void {
    this.offsets.push(this.values.length);
  }

  addRow(values: ArrayLike<number>): void {
    this.values.append(values);
    this.endRow();
  }

  append({ offsets, values }: Rows<T>): void {
    const base = this.values.length;
    if (base + values.length > MAX_ROW_VALUES)
      throw new InputError('the corpus is too long to be numbered in 32 bits. Split it.');
    this.offsets.append(offsets.subarray(1).map((offset) => base + offset));
    this.values.append(values);
  }

  /** The rows so far, in shared memory or on the disk. */
  build(): Rows<T, D> {
    return { offsets: this.offsets.build(), values: this.values.build() };
  }
}
