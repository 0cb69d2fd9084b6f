/** The terms in which formats.ts declares what is stored. A shape turns a value into its stored form, and back. */

import { type NumberArray, type NumberArrayType, sharedArray, sharedCopy } from '../core/arrays.js';
import { type DiskArray, elementType } from '../core/disk-array.js';
import type { Rows } from '../core/rows.js';
import { type PackedIntegers, packIntegers } from './pack-integers.js';
import { unpackIntegers } from './unpack-integers.js';

export interface Shape<T> {
  /** Gives JSON values and typed arrays. `place` names the value in an error. */
  store(value: T, place: string): unknown;
  load(stored: never, place: string): T;
}

/** A value that the declaration does not allow. It is refused, since it would otherwise be lost without a word. */
export class UndeclaredError extends Error {
  constructor(readonly place: string) {
    super(`${place} is not as src/store/formats.ts declares it.`);
  }
}

/** Stored as it is, if it passes a test. */
function checked<T>(isAllowed: (value: unknown) => boolean): Shape<T> {
  const check = (value: T, place: string): T => {
    if (!isAllowed(value)) throw new UndeclaredError(place);
    return value;
  };
  return { store: check, load: check };
}

export const text: Shape<string> = checked((value) => typeof value === 'string');
export const number: Shape<number> = checked((value) => typeof value === 'number');
export const flag: Shape<boolean> = checked((value) => typeof value === 'boolean');
export const oneOf = <const T>(...names: T[]): Shape<T> => checked((value) => names.includes(value as T));

/** Stored as another value, from which it can be rebuilt. */
export function storedAs<T, Stored>(
  shape: Shape<Stored>,
  to: (value: T) => Stored,
  from: (stored: Stored) => T,
): Shape<T> {
  return {
    store: (value, place) => shape.store(to(value), place),
    load: (stored, place) => from(shape.load(stored, place)),
  };
}

export function list<T>(item: Shape<T>): Shape<readonly T[]> {
  return {
    store: (values, place) => values.map((value) => item.store(value, place)),
    load: (stored: never[], place) => stored.map((value) => item.load(value, place)),
  };
}

/** An object whose fields take their shapes from their names. One that is undefined is left out. */
function fieldsBy<T>(shapeOf: (name: string) => Shape<unknown> | undefined): Shape<T> {
  const convert = (way: keyof Shape<T>) => (value: T, place: string) => {
    const present = Object.entries(value as Record<string, never>).filter(([, field]) => field !== undefined);
    const converted = present.map(([name, field]) => {
      const shape = shapeOf(name);
      if (!shape) throw new UndeclaredError(`${place}.${name}`);
      return [name, shape[way](field, `${place}.${name}`)];
    });
    return Object.fromEntries(converted);
  };
  return { store: convert('store'), load: convert('load') };
}

/** A shape for every field, so that a new field does not compile until it is declared. */
export type Fields<T> = { readonly [Name in keyof Required<T>]: Shape<NonNullable<T[Name]>> };

export function record<T>(fields: Fields<T>): Shape<T> {
  const shapes = new Map<string, Shape<unknown>>(Object.entries(fields));
  return fieldsBy((name) => shapes.get(name));
}

export const byName = <T>(item: Shape<T>): Shape<Readonly<Record<string, T>>> => fieldsBy(() => item);

/** Records that are told apart by their `type`. */
export function byType<T extends { readonly type: string }>(
  variants: { readonly [Variant in T as Variant['type']]: Fields<Omit<Variant, 'type'>> },
): Shape<T> {
  const declared: Record<string, object> = variants;
  const shapeOf = ({ type }: T) => record({ type: oneOf(...Object.keys(declared)), ...declared[type] } as Fields<T>);
  return {
    store: (value, place) => shapeOf(value).store(value, place),
    load: (stored, place) => shapeOf(stored).load(stored, place),
  };
}

/** A shorter array is stored as it is, since packing would not pay for its heading. */
const LEAST_PACKED_LENGTH = 256;

/** A typed array of one of these types. It is packed if that makes it shorter, and may be stored from disk. */
export function numbers<T extends NumberArray>(...types: NumberArrayType<T>[]): Shape<T> {
  const typeNamed = (name: string, place: string): NumberArrayType<T> => {
    const type = types.find((each) => each.name === name);
    if (!type) throw new UndeclaredError(place);
    return type;
  };
  return {
    store(array: T | DiskArray, place) {
      const type = elementType(array).name;
      const bytes = typeNamed(type, place).BYTES_PER_ELEMENT;
      if (array.length < LEAST_PACKED_LENGTH || bytes > 4) return array;
      const packed = packIntegers<DiskArray>(array);
      return packed.bits < 8 * bytes ? { type, ...packed } : array;
    },
    load(stored: T | (PackedIntegers & { type: string }), place) {
      // A copy, since equal arrays are stored once.
      if (ArrayBuffer.isView(stored)) return sharedCopy(stored);
      return unpackIntegers(stored, sharedArray(typeNamed(stored.type, place), stored.length));
    },
  };
}

export const int8: Shape<Int8Array> = numbers(Int8Array);
export const uint8: Shape<Uint8Array> = numbers(Uint8Array);
export const uint16: Shape<Uint16Array> = numbers(Uint16Array);
export const int32: Shape<Int32Array> = numbers(Int32Array);
export const uint32: Shape<Uint32Array> = numbers(Uint32Array);
export const float32: Shape<Float32Array> = numbers(Float32Array);
export const float64: Shape<Float64Array> = numbers(Float64Array);

function differences(totals: Uint32Array): Uint32Array {
  const steps = new Uint32Array(totals);
  for (let at = 1; at < steps.length; at++) steps[at] -= totals[at - 1];
  return steps;
}

/** In place. */
function addUp(steps: Uint32Array): Uint32Array {
  for (let at = 1; at < steps.length; at++) steps[at] += steps[at - 1];
  return steps;
}

/** Numbers that mostly rise by little, such as offsets, as the steps between them. */
export const rising: Shape<Uint32Array> = storedAs(uint32, differences, addUp);

export const rows = <T extends NumberArray>(values: Shape<T>): Shape<Rows<T>> =>
  record<Rows<T>>({ offsets: rising, values });
