import { sharedArray } from '../core/arrays.js';
import { X } from './settings.js';
import { CONTEXT_COUNT } from './word-traits.js';

/** Longer jumps share one bucket for each sign. */
export const MAX_JUMP = 15;
export const JUMP_BUCKETS = 2 * MAX_JUMP + 1;
export const JUMP_TABLE = CONTEXT_COUNT * JUMP_BUCKETS;

export const FROM = 0;
export const TO = JUMP_TABLE;
export const WORD = 2 * JUMP_TABLE;
export const BEFORE = 3 * JUMP_TABLE;
export const JUMP_VALUES = 4 * JUMP_TABLE;

export function estimateJumps(counts: Float64Array, weight: number): Float32Array {
  const overall = Float64Array.from(
    { length: JUMP_BUCKETS },
    (_, bucket) => 10 / (1 + Math.abs(bucket - MAX_JUMP - 1)) ** (X.init ?? 1),
  );
  for (let at = 0; at < JUMP_TABLE; at++) overall[at % JUMP_BUCKETS] += counts[FROM + at];
  const total = overall.reduce((sum, count) => sum + count);
  const jumps = sharedArray(Float32Array, JUMP_VALUES);
  const powers = [X.pFrom ?? 1, X.pTo ?? 0, X.pWord ?? 0, X.pBefore ?? 0];
  for (let start = 0; start < JUMP_VALUES; start += JUMP_BUCKETS) {
    const own = counts.subarray(start, start + JUMP_BUCKETS);
    const ownTotal = own.reduce((sum, count) => sum + count);
    for (let bucket = 0; bucket < JUMP_BUCKETS; bucket++) {
      const prior = overall[bucket] / total;
      const ratio = ((own[bucket] / prior + weight) / (ownTotal + weight)) ** powers[Math.floor(start / JUMP_TABLE)];
      const far = bucket === 0 || bucket === JUMP_BUCKETS - 1 ? (X.far ?? 0.15) : 1;
      const flat = X.flat ?? 0;
      jumps[start + bucket] =
        start < TO
          ? (1 - flat) * ratio * prior * far * (bucket === MAX_JUMP ? (X.stay ?? 1) : 1) + flat / JUMP_BUCKETS
          : ratio;
    }
  }
  return jumps;
}
