import { type NumberArray, type NumberArrayType, sharedArray, sharedCopy } from './arrays.js';
import type { Disk, DiskArray } from './disk-array.js';

const FIRST_CAPACITY = 256;
/** Values that a column holds in memory, if it has a disk for the rest. */
const MOST_HELD = 1 << 22;

/** An array that grows. */
export class Column<T extends NumberArray, D extends DiskArray = never> {
  private array: T;
  private held = 0;
  private file: D | undefined;

  /**
   * Given `room`, it lies in shared memory from the start, so that a stage's results are never held twice. Room that
   * is never written costs no memory, and too little costs a copy. Given a `disk`, it moves there once it is long.
   */
  constructor(
    private readonly type: NumberArrayType<T>,
    private readonly room?: number,
    private readonly disk?: Disk<D>,
  ) {
    this.array = this.allocate(disk ? MOST_HELD : Math.ceil(room ?? FIRST_CAPACITY));
  }

  get length(): number {
    return this.file ? this.file.length + this.held : this.held;
  }

  push(value: number): void {
    if (this.held === this.array.length) this.makeRoom(1);
    this.array[this.held++] = value;
  }

  append(part: ArrayLike<number>): void {
    if (this.held + part.length > this.array.length) this.makeRoom(part.length);
    this.array.set(part, this.held);
    this.held += part.length;
  }

  /** The values so far. Unless on disk, they are in shared memory: a view if the column was given room, else a copy. */
  build(): T | D {
    if (this.file) return this.moveTo(this.file);
    const values = this.array.subarray(0, this.held) as T;
    return this.room === undefined ? sharedCopy(values) : values;
  }

  private allocate(length: number): T {
    return this.room === undefined ? (new this.type(length) as T) : sharedArray(this.type, length);
  }

  private moveTo(file: D): D {
    file.append(this.array.subarray(0, this.held));
    this.held = 0;
    return file;
  }

  private makeRoom(more: number): void {
    if (this.disk) this.file = this.moveTo(this.file ?? this.disk.newArray(this.type));
    if (this.held + more <= this.array.length) return;
    const grown = this.allocate(2 * (this.held + more));
    grown.set(this.array.subarray(0, this.held));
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
