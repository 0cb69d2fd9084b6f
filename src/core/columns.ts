/** Shared arrays that take a stage's results as they arrive, so that those are never held twice. */
import { type NumberArray, type NumberArrayType, sharedArray } from './arrays.js';
import type { Rows } from './rows.js';

export class Column<T extends NumberArray> {
  private array: T;
  length = 0;

  /** Room that is never written costs no memory, and too little costs a copy. */
  constructor(
    private readonly type: NumberArrayType<T>,
    room: number,
  ) {
    this.array = sharedArray(type, Math.ceil(room));
  }

  get values(): T {
    return this.array.subarray(0, this.length) as T;
  }

  append(part: ArrayLike<number>): void {
    if (this.length + part.length > this.array.length) {
      const grown = sharedArray(this.type, 2 * (this.length + part.length));
      grown.set(this.values);
      this.array = grown;
    }
    this.array.set(part, this.length);
    this.length += part.length;
  }
}

/** The parts one after another, in shared memory. */
export function concatArrays<T extends NumberArray>(type: NumberArrayType<T>, parts: readonly T[]): T {
  const room = parts.reduce((sum, part) => sum + part.length, 0);
  const whole = new Column(type, room);
  for (const part of parts) whole.append(part);
  return whole.values;
}

export class RowsColumn<T extends NumberArray> {
  private readonly offsets: Column<Uint32Array>;
  private readonly values: Column<T>;

  constructor(type: NumberArrayType<T>, rows: number, values: number) {
    this.offsets = new Column(Uint32Array, rows + 1);
    this.offsets.append([0]);
    this.values = new Column(type, values);
  }

  get rows(): Rows<T> {
    return { offsets: this.offsets.values, values: this.values.values };
  }

  append(part: Rows<T>): void {
    const [first, base] = [this.offsets.length, this.values.length];
    this.offsets.append(part.offsets.subarray(1));
    this.values.append(part.values);
    const offsets = this.offsets.values;
    for (let at = first; at < offsets.length; at++) offsets[at] += base;
  }
}
