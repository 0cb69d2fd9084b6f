import { createHash } from 'node:crypto';
import type { NumberArray } from '../core/arrays.js';
import { flatten, piecesOf } from '../store/container.js';

/** Stage results are never changed, and each is the input of several later stages. */
const arrayDigests = new WeakMap<NumberArray, string>();

function digestOf(array: NumberArray): string {
  let digest = arrayDigests.get(array);
  if (digest === undefined) {
    const hash = createHash('sha256').update(array.constructor.name);
    for (const piece of piecesOf(array)) hash.update(piece);
    digest = hash.digest('hex');
    arrayDigests.set(array, digest);
  }
  return digest;
}

/** 64 bits, in hexadecimal, that differ whenever the plain data differs. */
export function fingerprint(value: unknown): string {
  const { json, arrays } = flatten(value);
  return createHash('sha256').update(json).update(arrays.map(digestOf).join()).digest('hex').slice(0, 16);
}
