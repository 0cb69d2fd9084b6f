import { type NumberArray, type NumberArrayType, sharedArray, sharedCopy } from './arrays.js';

const FIRST_CAPACITY = 256;

/** An array that grows. */
export class Column<T extends NumberArray> {
  private array: T;
  length = 0;

  /**
   * Given `room`, it lies in shared memory from the start, so that a stage's results are never held twice. Room that
   * is never written costs no memory, and too little costs a copy.
   */
  constructor(
    private readonly type: NumberArrayType<T>,
    private readonly room?: number,
  ) {
    this.array = this.allocate(Math.ceil(room ?? FIRST_CAPACITY));
  }

  push(value: number): void {
    if (this.length === this.array.length) this.grow(this.length + 1);
    this.array[this.length++] = value;
  }

  append(part: ArrayLike<number>): void {
    if (this.length + part.length > this.array.length) this.grow(this.length + part.length);
    this.array.set(part, this.length);
    this.length += part.length;
  }

  /** The values so far, in shared memory: a view if the column was given room, and otherwise a copy. */
  build(): T {
    const values = this.array.subarray(0, this.length) as T;
    return this.room === undefined ? sharedCopy(values) : values;
  }

  private allocate(length: number): T {
    return this.room === undefined ? (new this.type(length) as T) : sharedArray(this.type, length);
  }

  private grow(needed: number): void {
    const grown = this.allocate(2 * needed);
    grown.set(this.array.subarray(0, this.length));
    this.array = grown;
  }
}

/** One array of each part, one after another, in shared memory. */
export function concatArrays<Part, T extends NumberArray>(
  type: NumberArrayType<T>,
  parts: readonly Part[],
  arrayOf: (part: Part) => T,
): T {
  const arrays = parts.map(arrayOf);
  const room = arrays.reduce((sum, array) => sum + array.length, 0);
  const whole = new Column(type, room);
  for (const array of arrays) whole.append(array);
  return whole.build();
}
