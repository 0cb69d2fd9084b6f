/** The share of words that stay near their relative place in translation. The rest may land anywhere in the group. */
const NEAR_SHARE = 0.65;
/** The mean distance that those move, in words, per root of the group's words. */
const SPREAD = 1;
const STEPS = 64;

const tables: Float32Array[] = [];

/**
 * For a group of this many words, the density of a translation's place by its distance from the word's own, where
 * both run from 0 to 1: a Laplace distribution over an even floor. Read it with `densityAt`.
 */
export function distortionTable(words: number): Float32Array {
  const size = Math.ceil(words);
  if (tables[size]) return tables[size];
  const scale = SPREAD / Math.sqrt(size);
  const massInside = 1 - scale * (1 - Math.exp(-1 / scale));
  tables[size] = Float32Array.from(
    { length: STEPS + 1 },
    (_, step) => 1 - NEAR_SHARE + (NEAR_SHARE * Math.exp(-(step + 0.5) / STEPS / scale)) / (2 * scale * massInside),
  );
  return tables[size];
}

export function densityAt(table: Float32Array, sourcePlace: number, targetPlace: number): number {
  return table[(Math.abs(sourcePlace - targetPlace) * STEPS) | 0];
}
