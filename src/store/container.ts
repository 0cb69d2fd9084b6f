/** Writes and opens container files. container-reader.ts describes their layout. */

import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { type Disk, DiskArray, elementType } from '../core/disk-array.js';
import { oncePer, valueIn } from '../core/maps.js';
import { explainFileError } from '../io/file-errors.js';
import { inOutputStep, noteInput } from '../io/output/output-step.js';
import { replaceOwnFiles } from '../io/output/partial-file.js';
import {
  byteLengthOf,
  type ContainerFormat,
  checksumOf,
  HEADER_AT,
  HEADER_CRC_AT,
  HEADER_LENGTH_AT,
  type Header,
  MAGIC,
  padding,
  piecesOf,
  readContainer,
  type StoredArray,
} from './container-reader.js';
import { withContainerSource } from './container-source.js';

/** Stage results are never changed, and each is the input of several later stages. */
export const digestOf: (array: StoredArray) => string = oncePer((array) => {
  const hash = createHash('sha256').update(elementType(array).name);
  for (const piece of piecesOf(array)) hash.update(piece);
  return hash.digest('hex');
});

/** Plain data as JSON text and its typed arrays, which are not copied. Arrays that have one `keyOf` are listed once. */
export function flatten(
  value: unknown,
  keyOf?: (array: StoredArray) => string,
): { json: string; arrays: StoredArray[] } {
  const arrays: StoredArray[] = [];
  const numbers = new Map<unknown, number>();
  const numberOf = (array: StoredArray): number => {
    return valueIn(numbers, keyOf?.(array) ?? arrays.length, () => arrays.push(array) - 1);
  };
  const json = JSON.stringify({ value }, (_, item: unknown) => {
    if (ArrayBuffer.isView(item) || item instanceof DiskArray) return { $array: numberOf(item as StoredArray) };
    return typeof item === 'number' && !Number.isFinite(item) ? { $number: String(item) } : item;
  });
  return { json, arrays };
}

export function* containerBytes<T>(format: ContainerFormat<T>, value: T): Generator<Uint8Array> {
  const { json, arrays } = format.shape ? flatten(format.shape.store(value, format.kind), digestOf) : flatten(value);
  const header: Header = {
    kind: format.kind,
    version: format.version,
    arrays: arrays.map((array) => ({
      type: elementType(array).name,
      length: array.length,
      crc32: checksumOf(array, crc32),
      // A declared format has the same bytes wherever its arrays lay.
      ...(!format.shape && array instanceof DiskArray && { onDisk: true }),
    })),
    value: json,
  };
  const headerBytes = Buffer.from(JSON.stringify(header));
  const preamble = Buffer.alloc(HEADER_AT, MAGIC);
  preamble.writeUInt32LE(headerBytes.length, HEADER_LENGTH_AT);
  preamble.writeUInt32LE(crc32(headerBytes), HEADER_CRC_AT);
  for (const part of [preamble, headerBytes, ...arrays]) {
    yield* piecesOf(part);
    yield new Uint8Array(padding(byteLengthOf(part)));
  }
}

/** Writes a result where the user asked, through the output step. */
export function writeContainerFile<T>(path: string, format: ContainerFormat<T>, value: T): Promise<void> {
  return inOutputStep((step) => step.write(path, () => containerBytes(format, value), format.kind));
}

/** Saves a file at once, in a folder of twinbank's own. */
export function saveContainer<T>(path: string, format: ContainerFormat<T>, value: T): Promise<void> {
  return replaceOwnFiles([[path, containerBytes(format, value)]]);
}

/** Refuses a file that is of another kind, of a newer format, cut short or altered. See `readContainer` for `disk`. */
export async function loadContainer<T>(path: string, format: ContainerFormat<T>, disk?: Disk): Promise<T> {
  noteInput(path);
  try {
    return await withContainerSource(path, (source) => readContainer(source, path, format, disk));
  } catch (error) {
    throw explainFileError(error, path);
  }
}
