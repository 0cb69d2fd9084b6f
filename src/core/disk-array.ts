/**
 * Arrays that are too long for memory. A type whose arrays may lie on disk has a parameter `D`: `never`, the default,
 * if they are all in memory, and `DiskArray` if they need not be. Results go where their inputs lie.
 */
import { type NumberArray, type NumberArrayType, sharedArray, typeOfArray } from './arrays.js';

/** Where long arrays go. io/scratch.ts has the files. */
export interface Disk<D extends DiskArray = DiskArray> {
  newArray(type: NumberArrayType<NumberArray>): D;
}

/** Numbers in a file, which grows at its end. It cannot go to another thread, so a shard holds a part of it. */
export abstract class DiskArray {
  abstract readonly type: NumberArrayType<NumberArray>;
  abstract readonly length: number;
  abstract readonly disk: Disk;
  /** The values must not be changed. */
  abstract subarray(start: number, end: number): NumberArray;
  abstract append(part: NumberArray): void;
}

/** A multiple of 32, so that a piece of packed integers ends with a whole word. */
const PIECE_LENGTH = 1 << 18;

export function elementType<T extends NumberArray>(array: T | DiskArray): NumberArrayType<T> {
  return (array instanceof DiskArray ? array.type : typeOfArray(array)) as NumberArrayType<T>;
}

/** The disk that an array lies on, if it is not in memory. */
export function diskOf<D extends DiskArray>(array: NumberArray | D): Disk<D> | undefined {
  return array instanceof DiskArray ? (array.disk as Disk<D>) : undefined;
}

/** A view of an array in memory, or a part that is read from disk. */
export function partOf<T extends NumberArray>(array: T | DiskArray, start: number, end: number): T {
  return array.subarray(start, end) as T;
}

/** The values from `start` to `end`, a little at a time. */
export function* inPieces<T extends NumberArray>(array: T | DiskArray, start = 0, end = array.length): Generator<T> {
  for (let at = start; at < end; at += PIECE_LENGTH) yield partOf(array, at, Math.min(end, at + PIECE_LENGTH));
}

/** How often each value below `size` occurs, in shared memory. */
export function countValues(values: Int32Array | DiskArray, size: number): Uint32Array {
  const counts = sharedArray(Uint32Array, size);
  for (const piece of inPieces(values)) addCounts(counts, piece);
  return counts;
}

function addCounts(counts: Uint32Array, values: Int32Array): void {
  for (let at = 0; at < values.length; at++) counts[values[at]]++;
}
