/**
 * The one binary file form, for models, stage results and cluster jobs. It stores plain data:
 *
 *     "TWINBANK" | header length (u32) | header CRC-32 (u32) | header (JSON) | arrays
 *
 * The header holds the kind, the format version and the value, in which each typed array is replaced by its number.
 * The arrays follow as they lie in memory (little-endian), each aligned to 8 bytes. Loading reads each into a shared
 * buffer of its own, so nothing is parsed and no single buffer caps the file's size.
 */
import { crc32 } from 'node:zlib';
import { type NumberArray, type NumberArrayType, sharedArray } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { explainFileError } from '../io/file-errors.js';
import { inOutputStep, noteInput } from '../io/output/output-step.js';
import { replaceOwnFiles } from '../io/output/partial-file.js';
import { type ContainerSource, HEADER_AT, MAGIC, withContainerSource } from './container-source.js';

/** What a file holds. `T` ties the stored value's type to the name; raise `version` whenever `T` changes. */
export interface ContainerFormat<T> {
  readonly kind: string;
  readonly version: number;
  /** Never set: it only carries the type. */
  readonly value?: T;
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

interface Header {
  readonly kind: string;
  readonly version: number;
  readonly arrays: readonly { readonly type: string; readonly length: number; readonly crc32: number }[];
  /** JSON text. It is parsed after the arrays are read, so that a reviver can put them in place. */
  readonly value: string;
}

const HEADER_LENGTH_AT = 8;
const HEADER_CRC_AT = 12;
const ALIGNMENT = 8;
const PIECE_BYTES = 1 << 28;

const padding = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

/** An array as views of its bytes, each small enough for one call into Node. */
export function piecesOf(array: NumberArray): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < array.byteLength; at += PIECE_BYTES) {
    pieces.push(new Uint8Array(array.buffer, array.byteOffset + at, Math.min(PIECE_BYTES, array.byteLength - at)));
  }
  return pieces;
}

const checksumOf = (array: NumberArray): number => piecesOf(array).reduce((sum, piece) => crc32(piece, sum), 0);

/** Plain data as JSON text and the bytes of its typed arrays, which are not copied. */
export function flatten(value: unknown): { json: string; arrays: NumberArray[] } {
  const arrays: NumberArray[] = [];
  const json = JSON.stringify({ value }, (_, item: unknown) => {
    if (ArrayBuffer.isView(item)) return { $array: arrays.push(item as NumberArray) - 1 };
    return typeof item === 'number' && !Number.isFinite(item) ? { $number: String(item) } : item;
  });
  return { json, arrays };
}

function unflatten(json: string, arrays: readonly NumberArray[]): unknown {
  return JSON.parse(json, (_, item) => {
    if (typeof item?.$array === 'number') return arrays[item.$array];
    return typeof item?.$number === 'string' ? Number(item.$number) : item;
  }).value;
}

function containerBytes<T>(format: ContainerFormat<T>, value: T): Uint8Array[] {
  const { json, arrays } = flatten(value);
  const header: Header = {
    kind: format.kind,
    version: format.version,
    arrays: arrays.map((array) => ({ type: array.constructor.name, length: array.length, crc32: checksumOf(array) })),
    value: json,
  };
  const headerBytes = Buffer.from(JSON.stringify(header));
  const preamble = Buffer.alloc(HEADER_AT, MAGIC);
  preamble.writeUInt32LE(headerBytes.length, HEADER_LENGTH_AT);
  preamble.writeUInt32LE(crc32(headerBytes), HEADER_CRC_AT);
  const parts = [preamble, headerBytes, ...arrays];
  return parts.flatMap((part) => [...piecesOf(part), new Uint8Array(padding(part.byteLength))]);
}

/** Writes a result where the user asked, through the output step. */
export function writeContainerFile<T>(path: string, format: ContainerFormat<T>, value: T): Promise<void> {
  return inOutputStep((step) => step.write(path, () => containerBytes(format, value), format.kind));
}

/** Saves a file at once, in a folder of twinbank's own. */
export function saveContainer<T>(path: string, format: ContainerFormat<T>, value: T): Promise<void> {
  return replaceOwnFiles([[path, containerBytes(format, value)]]);
}

/** Refuses a file that is of another kind, of a newer format, cut short or altered. */
export async function loadContainer<T>(path: string, format: ContainerFormat<T>): Promise<T> {
  noteInput(path);
  try {
    return (await withContainerSource(path, (source) => readContainer(source, path, format))) as T;
  } catch (error) {
    throw explainFileError(error, path);
  }
}

async function readContainer(
  source: ContainerSource,
  path: string,
  format: ContainerFormat<unknown>,
): Promise<unknown> {
  const refuse = (message: string): InputError => new InputError(message, { file: path });
  const damaged = (how: string): InputError =>
    refuse(`this ${format.kind} is damaged: the file ${how}. Copy or build it again.`);
  const read = async <T extends NumberArray>(type: NumberArrayType<T>, length: number): Promise<T> => {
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

  const preamble = Buffer.from(await read(Uint8Array, HEADER_AT));
  if (preamble.toString('latin1', 0, MAGIC.length) !== MAGIC) throw refuse(`this is not a twinbank ${format.kind}.`);
  const headerBytes = await read(Uint8Array, preamble.readUInt32LE(HEADER_LENGTH_AT));
  if (crc32(headerBytes) !== preamble.readUInt32LE(HEADER_CRC_AT)) throw damaged('was altered');
  const header: Header = JSON.parse(Buffer.from(headerBytes).toString());
  if (header.kind !== format.kind) throw refuse(`this file's kind is "${header.kind}", not "${format.kind}".`);
  if (header.version !== format.version) {
    const remedy = header.version > format.version ? 'Upgrade twinbank.' : 'Build it again.';
    throw refuse(`this ${format.kind} has format ${header.version}, but ${format.version} is supported. ${remedy}`);
  }
  const arrays: NumberArray[] = [];
  for (const { type, length, crc32: checksum } of header.arrays) {
    const array = await read(ARRAY_TYPES[type], length);
    if (checksumOf(array) !== checksum) throw damaged('was altered');
    arrays.push(array);
  }
  if ((await source.read(new Uint8Array(1))) > 0) throw damaged('was altered');
  return unflatten(header.value, arrays);
}
