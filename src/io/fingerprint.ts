import { createHash } from 'node:crypto';
import { digestOf, flatten } from '../store/container.js';

/** 64 bits, in hexadecimal, that differ whenever the plain data differs. */
export function fingerprint(value: unknown): string {
  const { json, arrays } = flatten(value);
  return createHash('sha256').update(json).update(arrays.map(digestOf).join()).digest('hex').slice(0, 16);
}
