/**
 * The M step for jumps. A jump d between the given positions of two linked words weighs
 *
 *     P(d) × Π (P(d | context) / P(d))^power
 *
 * over three contexts: the given word that it leaves, the predicted word, and the predicted word before that. The
 * powers are below 1 because the three repeat each other. The product is not normalised, which aligns no worse.
 */
import { sharedArray } from '../core/arrays.js';
import {
  AFTER_PREDICTED,
  AT_PREDICTED,
  FROM_GIVEN,
  JUMP_CENTRE,
  JUMP_ROW,
  JUMP_TABLE,
  JUMP_VALUES,
  MAX_JUMP,
} from './layout.js';

const POWERS = [
  { table: FROM_GIVEN, power: 0.8 },
  { table: AT_PREDICTED, power: 0.7 },
  { table: AFTER_PREDICTED, power: 0.6 },
];
/** Pseudo-counts of P(d) in P(d | context). */
const CONTEXT_WEIGHT = 20;
/** The count of the longest jump is shared by about this many positions. */
const FAR_POSITIONS = 6;
/** Share of a uniform distribution, which keeps long jumps possible. */
const UNIFORM_SHARE = 0.1;

/** The jump at each place of a row. */
const JUMPS = Array.from({ length: JUMP_ROW }, (_, place) =>
  Math.max(-MAX_JUMP, Math.min(MAX_JUMP, place - JUMP_CENTRE)),
);

/** P(d), by place. With no counts it favours a step of one word. */
function overallShares(counts: Float32Array): Float64Array {
  const sums = Float64Array.from(JUMPS, (jump, place) =>
    jump === place - JUMP_CENTRE ? 10 / (1 + Math.abs(jump - 1)) : 0,
  );
  for (let at = 0; at < JUMP_TABLE; at++) sums[at % JUMP_ROW] += counts[FROM_GIVEN + at];
  const total = sums.reduce((sum, count) => sum + count);
  return Float64Array.from(JUMPS, (jump) => sums[JUMP_CENTRE + jump] / total);
}

export function estimateJumps(counts: Float32Array): Float32Array {
  const overall = overallShares(counts);
  const weights = sharedArray(Float32Array, JUMP_VALUES).fill(1);
  for (const { table, power } of POWERS) {
    for (let row = table; row < table + JUMP_TABLE; row += JUMP_ROW) {
      let total = 0;
      for (let place = 0; place < JUMP_ROW; place++) total += counts[row + place];
      for (let place = 0; total > 0 && place < JUMP_ROW; place++) {
        const count = counts[row + JUMP_CENTRE + JUMPS[place]];
        weights[row + place] = ((count / overall[place] + CONTEXT_WEIGHT) / (total + CONTEXT_WEIGHT)) ** power;
      }
    }
  }
  const base = overall.map(
    (share, place) => (1 - UNIFORM_SHARE) * (Math.abs(JUMPS[place]) === MAX_JUMP ? share / FAR_POSITIONS : share),
  );
  for (let at = 0; at < JUMP_TABLE; at++) {
    weights[FROM_GIVEN + at] = weights[FROM_GIVEN + at] * base[at % JUMP_ROW] + UNIFORM_SHARE / (2 * MAX_JUMP + 1);
  }
  return weights;
}
