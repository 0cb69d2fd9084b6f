/** Limited-memory BFGS (Nocedal 1980) with a backtracking line search, for a few dozen variables. */

/** Gives the value at `point`, and writes the gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Change {
  readonly step: Float64Array;
  readonly slope: Float64Array;
  /** step · slope, which is positive. */
  readonly curvature: number;
}

/** Armijo's share of the promised decrease that a step must deliver. */
const SUFFICIENT_DECREASE = 1e-4;

const dot = (a: Float64Array, b: Float64Array): number => a.reduce((sum, value, i) => sum + value * b[i], 0);
const plus = (a: Float64Array, factor: number, b: Float64Array): Float64Array => a.map((x, i) => x + factor * b[i]);

function descentDirection(gradient: Float64Array, changes: readonly Change[]): Float64Array {
  let direction: Float64Array = gradient.map((slope) => -slope);
  const shares: number[] = [];
  for (let i = changes.length - 1; i >= 0; i--) {
    shares[i] = dot(changes[i].step, direction) / changes[i].curvature;
    direction = plus(direction, -shares[i], changes[i].slope);
  }
  const last = changes.at(-1);
  const scale = last ? last.curvature / dot(last.slope, last.slope) : 0.5 / Math.sqrt(dot(gradient, gradient));
  direction = direction.map((value) => value * scale);
  for (const [i, { step, slope, curvature }] of changes.entries()) {
    direction = plus(direction, shares[i] - dot(slope, direction) / curvature, step);
  }
  return direction;
}

/** Stops after `evaluations` calls of the objective, or when a step promises less than `tolerance`. */
export function minimize(
  objective: Objective,
  start: Float64Array,
  evaluations: number,
  tolerance: number,
): Float64Array {
  const changes: Change[] = [];
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = objective(point, gradient);
  let direction = descentDirection(gradient, changes);
  for (let used = 1; used < evaluations && -dot(direction, gradient) > tolerance; used++) {
    const next = plus(point, 1, direction);
    const nextGradient = new Float64Array(start.length);
    const nextValue = objective(next, nextGradient);
    if (!(nextValue <= value + SUFFICIENT_DECREASE * dot(direction, gradient))) {
      direction = direction.map((length) => length / 3);
      continue;
    }
    const slope = plus(nextGradient, -1, gradient);
    const curvature = dot(direction, slope);
    if (curvature > 0) changes.push({ step: direction, slope, curvature });
    [point, gradient, value] = [next, nextGradient, nextValue];
    direction = descentDirection(gradient, changes);
  }
  return point;
}
