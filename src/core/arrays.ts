export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface NumberArrayType<T extends NumberArray> {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  readonly prototype: T;
  new (length: number): NumberArray;
}

/** A browser shares memory only under special headers, and a translator on one thread needs none. */
const SharedBuffer = globalThis.SharedArrayBuffer ?? ArrayBuffer;

/** A zeroed array that worker threads can read without a copy. */
export function sharedArray<T extends NumberArray>(type: NumberArrayType<T>, length: number): T {
  return Reflect.construct(type, [new SharedBuffer(length * type.BYTES_PER_ELEMENT)]) as T;
}

export function typeOfArray<T extends NumberArray>(array: T): NumberArrayType<T> {
  return array.constructor as unknown as NumberArrayType<T>;
}

export function sharedCopy<T extends NumberArray>(array: T): T {
  const copy = sharedArray(typeOfArray(array), array.length);
  copy.set(array);
  return copy;
}

/** The array itself if it holds `length` elements, else a copy at least twice as long. */
export function withCapacity<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (typeOfArray(array))(Math.max(length, array.length * 2)) as T;
  grown.set(array);
  return grown;
}

/** As `withCapacity`, for scratch space whose contents may be lost. Room that is never written costs no memory. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  return length <= array.length ? array : (new (typeOfArray(array))(Math.max(length, array.length * 4)) as T);
}
