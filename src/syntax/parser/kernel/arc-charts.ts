// The inner loops of `bestArcs`. math.kernel.ts exports them, since the scores lie in that kernel's memory.
import { largestLane } from '../../../neural/kernel/lanes';

/** The largest a[i] + b[i] for i below `count`. */
function bestSum(a: usize, b: usize, count: i32): f32 {
  const nothing = f32x4.splat(-1e30);
  let best = nothing;
  for (; count > 4; count -= 4, a += 16, b += 16) best = f32x4.pmax(best, f32x4.add(v128.load(a), v128.load(b)));
  const inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
  return largestLane(f32x4.pmax(best, v128.bitselect(f32x4.add(v128.load(a), v128.load(b)), nothing, inside)));
}

/**
 * Fills Eisner's charts, which start as zeros and have the shape of `scores` (dependent, head). Cell (from, to) is the
 * best span between them that `from` heads: `complete`, or `incomplete` with `to` as a dependent that may still grow.
 * `turned` is the transpose of `complete`, so that every sum runs along rows.
 */
export function fillArcCharts(
  complete: usize,
  turned: usize,
  incomplete: usize,
  scores: usize,
  stride: usize,
  n: i32,
): void {
  for (let width = 1; width < n; width++) {
    for (let left: usize = 0, right: usize = width; right < <usize>n; left++, right++) {
      const leftLeft = left * stride + 4 * left;
      const rightLeft = right * stride + 4 * left;
      const leftRight = left * stride + 4 * right;
      const facing = bestSum(complete + leftLeft, complete + rightLeft + 4, width);
      store<f32>(incomplete + leftRight, facing + load<f32>(scores + rightLeft));
      store<f32>(incomplete + rightLeft, facing + load<f32>(scores + leftRight));
    }
    // A second loop, since loading four lanes just after storing one of them stalls the processor.
    for (let left: usize = 0, right: usize = width; right < <usize>n; left++, right++) {
      const leftLeft = left * stride + 4 * left;
      const rightLeft = right * stride + 4 * left;
      const leftRight = left * stride + 4 * right;
      const rightward = bestSum(incomplete + leftLeft + 4, turned + rightLeft + 4, width);
      const leftward = bestSum(incomplete + rightLeft, turned + leftLeft, width);
      store<f32>(complete + leftRight, rightward);
      store<f32>(turned + rightLeft, rightward);
      store<f32>(complete + rightLeft, leftward);
      store<f32>(turned + leftRight, leftward);
    }
  }
}
