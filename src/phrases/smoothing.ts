/** Discounts for a pair's count (Foster, Kuhn and Johnson 2006), with the constants of Moses's `consolidate`. */
export const SMOOTHINGS = ['none', 'good-turing', 'kneser-ney'] as const;
export type Smoothing = (typeof SMOOTHINGS)[number];

const GOOD_TURING_LIMIT = 8;
const KNESER_NEY_LIMIT = 3;

/** Entry `k` counts the distinct pairs of class `k`; entry 0 counts them all. */
export const COUNT_CLASSES = GOOD_TURING_LIMIT + 2;

/** Pooled alignments give fractional counts. One is discounted like the next whole count, in proportion. */
export const countClass = (count: number): number => Math.ceil(count);

/** From c(f,e), and the product of the two phrases' numbers of partners, to the numerator of both probabilities. */
export type Smoother = (count: number, partnerProduct: number) => number;

function goodTuring(pairsOfClass: Float64Array): Smoother {
  const factors = [0.01];
  for (let k = 1; k <= GOOD_TURING_LIMIT; k++) {
    const estimate = (((k + 1) / k) * (pairsOfClass[k + 1] + 0.1)) / (pairsOfClass[k] + 0.1);
    factors.push(Math.max(factors[k - 1], Math.min(1, estimate)));
  }
  return (count) => (count <= GOOD_TURING_LIMIT ? count * factors[countClass(count)] : count);
}

function kneserNey(pairsOfClass: Float64Array): Smoother {
  const y = pairsOfClass[1] / (pairsOfClass[1] + 2 * pairsOfClass[2]);
  const discounts = Array.from({ length: KNESER_NEY_LIMIT + 1 }, (_, k) => {
    const estimate = k - ((k + 1) * y * pairsOfClass[k + 1]) / pairsOfClass[k];
    // A tiny corpus can lack a class, or give a negative estimate.
    return estimate >= 0 ? Math.min(estimate, k - 0.1) : k / 2;
  });
  return (count, partnerProduct) => {
    const k = countClass(count);
    const discount = (discounts[Math.min(k, KNESER_NEY_LIMIT)] * count) / k;
    return count - discount + (discount * partnerProduct) / pairsOfClass[0];
  };
}

export function smootherFor(smoothing: Smoothing, pairsOfClass: Float64Array): Smoother {
  if (smoothing === 'none') return (count) => count;
  return smoothing === 'good-turing' ? goodTuring(pairsOfClass) : kneserNey(pairsOfClass);
}
