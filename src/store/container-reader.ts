/**
 * The one binary file form, for models, stage results and cluster jobs:
 *
 *     "TWINBANK" | header length (u32) | header CRC-32 (u32) | header (JSON) | arrays
 *
 * The header holds the kind, the format version and the value, in which each typed array is replaced by its number.
 * The arrays follow (little-endian), each aligned to 8 bytes. Each is read into a buffer of its own, so no single
 * buffer caps the file's size. Reading needs nothing from Node; container.ts writes and opens files.
 */

import { type NumberArray, type NumberArrayType, sharedArray } from '../core/arrays.js';
import { type Disk, DiskArray, elementType, inPieces } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { fromFormat1 } from './migrations.js';
import { type Shape, UndeclaredError } from './shapes.js';

/** What a file holds. */
export interface ContainerFormat<T> {
  readonly kind: string;
  readonly version: number;
  /** Without one, the value is stored as it lies in memory. */
  readonly shape?: Shape<T>;
}

export interface ContainerSource {
  /** Infinity for a zipped file, whose size shows only at its end. */
  readonly size: number;
  /** Fills `piece` with the next bytes, and gives their number, which falls short only at the end. */
  read(piece: Uint8Array): Promise<number>;
  crc32(piece: Uint8Array, sum: number): number;
}

const ARRAY_TYPES: Readonly<Record<string, NumberArrayType<NumberArray>>> = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

export interface Header {
  readonly kind: string;
  readonly version: number;
  readonly arrays: readonly {
    readonly type: string;
    readonly length: number;
    readonly crc32: number;
    readonly onDisk?: boolean;
  }[];
  /** JSON text. It is parsed after the arrays are read, so that a reviver can put them in place. */
  readonly value: string;
}

export const MAGIC = 'TWINBANK';
export const HEADER_LENGTH_AT = 8;
export const HEADER_CRC_AT = 12;
export const HEADER_AT = 16;
const ALIGNMENT = 8;
const PIECE_BYTES = 1 << 28;
/** A multiple of `ALIGNMENT`, so that only the last part of an array is padded. */
const COPIED_VALUES = 1 << 20;

export const padding = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

export type StoredArray = NumberArray | DiskArray;

export const byteLengthOf = (array: StoredArray): number => array.length * elementType(array).BYTES_PER_ELEMENT;

/** An array as views of its bytes, each small enough for one call into Node. */
export function* piecesOf(array: StoredArray): Generator<Uint8Array> {
  for (const { buffer, byteOffset, byteLength } of array instanceof DiskArray ? inPieces(array) : [array]) {
    for (let at = 0; at < byteLength; at += PIECE_BYTES) {
      yield new Uint8Array(buffer, byteOffset + at, Math.min(PIECE_BYTES, byteLength - at));
    }
  }
}

export function checksumOf(array: StoredArray, crc32: ContainerSource['crc32']): number {
  let sum = 0;
  for (const piece of piecesOf(array)) sum = crc32(piece, sum);
  return sum;
}

/** A browser decodes no text from shared memory. */
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(new Uint8Array(bytes));

function unflatten(json: string, arrays: readonly StoredArray[]): unknown {
  return JSON.parse(json, (_, item) => {
    if (typeof item?.$array === 'number') return arrays[item.$array];
    return typeof item?.$number === 'string' ? Number(item.$number) : item;
  }).value;
}

/**
 * Refuses a file that is of another kind, of a newer format, cut short or altered.
 * Given a `disk`, the arrays that lay on one when they were saved go there.
 */
export async function readContainer<T>(
  source: ContainerSource,
  path: string,
  format: ContainerFormat<T>,
  disk?: Disk,
): Promise<T> {
  const refuse = (message: string): InputError => new InputError(message, { file: path });
  const damaged = (how: string): InputError =>
    refuse(`this ${format.kind} is damaged: the file ${how}. Copy or build it again.`);
  const fill = async (array: NumberArray): Promise<void> => {
    const zeros = new Uint8Array(padding(array.byteLength));
    for (const piece of [...piecesOf(array), ...piecesOf(zeros)]) {
      if ((await source.read(piece)) < piece.length) throw damaged('is cut short');
    }
    if (zeros.some(Boolean)) throw damaged('was altered');
  };
  const read = async <A extends NumberArray>(type: NumberArrayType<A>, length: number): Promise<A> => {
    if (length * type.BYTES_PER_ELEMENT > source.size) throw damaged('is cut short');
    const array = sharedArray(type, length);
    await fill(array);
    return array;
  };
  const copyTo = async (array: DiskArray, length: number): Promise<DiskArray> => {
    const buffer = new array.type(COPIED_VALUES);
    while (array.length < length) {
      const part = buffer.subarray(0, length - array.length);
      await fill(part);
      array.append(part);
    }
    return array;
  };

  const preamble = await read(Uint8Array, HEADER_AT);
  const numberAt = (at: number): number => new DataView(preamble.buffer).getUint32(at, true);
  if (textOf(preamble.subarray(0, MAGIC.length)) !== MAGIC) throw refuse(`this is not a twinbank ${format.kind}.`);
  const headerBytes = await read(Uint8Array, numberAt(HEADER_LENGTH_AT));
  if (source.crc32(headerBytes, 0) !== numberAt(HEADER_CRC_AT)) throw damaged('was altered');
  const header: Header = JSON.parse(textOf(headerBytes));
  if (header.kind !== format.kind) throw refuse(`this file's kind is "${header.kind}", not "${format.kind}".`);
  const isMigrated = format.shape && header.version === 1;
  if (header.version !== format.version && !isMigrated) {
    const remedy = header.version > format.version ? 'Upgrade twinbank.' : 'Build it again.';
    throw refuse(`this ${format.kind} has format ${header.version}, but ${format.version} is supported. ${remedy}`);
  }
  const arrays: StoredArray[] = [];
  for (const { type, length, crc32: checksum, onDisk } of header.arrays) {
    const array = await (onDisk && disk
      ? copyTo(disk.newArray(ARRAY_TYPES[type]), length)
      : read(ARRAY_TYPES[type], length));
    if (checksumOf(array, source.crc32) !== checksum) throw damaged('was altered');
    arrays.push(array);
  }
  if ((await source.read(new Uint8Array(1))) > 0) throw damaged('was altered');
  const stored = unflatten(header.value, arrays);
  if (isMigrated) return fromFormat1(stored);
  try {
    return format.shape ? format.shape.load(stored as never, format.kind) : (stored as T);
  } catch (error) {
    if (!(error instanceof UndeclaredError)) throw error;
    throw refuse(`a later release wrote this file: "${error.place}" is new. Upgrade twinbank.`);
  }
}
