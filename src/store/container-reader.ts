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
  readonly arrays: readonly { readonly type: string; readonly length: number; readonly crc32: number }[];
  /** JSON text. It is parsed after the arrays are read, so that a reviver can put them in place. */
  readonly value: string;
}

export const MAGIC = 'TWINBANK';
export const HEADER_LENGTH_AT = 8;
export const HEADER_CRC_AT = 12;
export const HEADER_AT = 16;
const ALIGNMENT = 8;
const PIECE_BYTES = 1 << 28;

export const padding = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

/** An array as views of its bytes, each small enough for one call into Node. */
export function piecesOf(array: NumberArray): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < array.byteLength; at += PIECE_BYTES) {
    pieces.push(new Uint8Array(array.buffer, array.byteOffset + at, Math.min(PIECE_BYTES, array.byteLength - at)));
  }
  return pieces;
}

export function checksumOf(array: NumberArray, crc32: ContainerSource['crc32']): number {
  return piecesOf(array).reduce((sum, piece) => crc32(piece, sum), 0);
}

/** A browser decodes no text from shared memory. */
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(new Uint8Array(bytes));

function unflatten(json: string, arrays: readonly NumberArray[]): unknown {
  return JSON.parse(json, (_, item) => {
    if (typeof item?.$array === 'number') return arrays[item.$array];
    return typeof item?.$number === 'string' ? Number(item.$number) : item;
  }).value;
}

/** Refuses a file that is of another kind, of a newer format, cut short or altered. */
export async function readContainer<T>(source: ContainerSource, path: string, format: ContainerFormat<T>): Promise<T> {
  const refuse = (message: string): InputError => new InputError(message, { file: path });
  const damaged = (how: string): InputError =>
    refuse(`this ${format.kind} is damaged: the file ${how}. Copy or build it again.`);
  const read = async <A extends NumberArray>(type: NumberArrayType<A>, length: number): Promise<A> => {
    const bytes = length * type.BYTES_PER_ELEMENT;
    if (bytes > source.size) throw damaged('is cut short');
    const array = sharedArray(type, length);
    const zeros = new Uint8Array(padding(bytes));
    for (const piece of [...piecesOf(array), ...piecesOf(zeros)]) {
      if ((await source.read(piece)) < piece.length) throw damaged('is cut short');
    }
    if (zeros.some(Boolean)) throw damaged('was altered');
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
  const arrays: NumberArray[] = [];
  for (const { type, length, crc32: checksum } of header.arrays) {
    const array = await read(ARRAY_TYPES[type], length);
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
