/** Discounts of modified Kneser-Ney smoothing (Chen and Goodman 1998, equation 26). */

/** Each order has this many entries, indexed by count, in a table of counts of counts or of discounts. */
export const COUNT_CLASSES = 5;
const LARGEST_DISCOUNTED = 3;
const FIXED_DISCOUNTS = [0, 0.5, 1, 1.5];

export function tallyCount(countsOfCounts: Int32Array, contextLength: number, count: number): void {
  if (count < COUNT_CLASSES) countsOfCounts[COUNT_CLASSES * contextLength + count]++;
}

export function discountOf(discounts: Float64Array, contextLength: number, count: number): number {
  return discounts[COUNT_CLASSES * contextLength + Math.min(count, LARGEST_DISCOUNTED)];
}

/**
 * D(k) = k - (k + 1) Y t(k + 1) / t(k), with Y = t(1) / (t(1) + 2 t(2)), where t(k) n-grams have count k.
 * An order whose counts are too few or too even for that gets fixed discounts.
 */
export function estimateDiscounts(countsOfCounts: Int32Array): Float64Array {
  const discounts = new Float64Array(countsOfCounts.length);
  for (let at = 0; at < discounts.length; at += COUNT_CLASSES) {
    const t = countsOfCounts.subarray(at);
    const y = t[1] / (t[1] + 2 * t[2]);
    const estimated = [1, 2, 3].map((k) => k - ((k + 1) * y * t[k + 1]) / t[k]);
    // A discount of 0 would leave nothing for unseen words. Division by a count of 0 fails this test too.
    const usable = estimated.every((discount, k) => discount > 0 && discount <= k + 1);
    discounts.set(usable ? [0, ...estimated] : FIXED_DISCOUNTS, at);
  }
  return discounts;
}
