/** How a word is capitalised. `iPhone` is `LOWER`, and `MEPs` and `I` are `CAPITALISED`. */
export const LOWER = 0;
export const CAPITALISED = 1;
export const ALL_CAPITALS = 2;
export const SHAPES = 3;
/** The shape of a token with no cased letter. */
export const CASELESS = -1;

export function shapeOf(word: string): number {
  const first = /[\p{Lu}\p{Lt}\p{Ll}]/u.exec(word)?.[0];
  if (first === undefined) return CASELESS;
  if (/\p{Ll}/u.test(first)) return LOWER;
  return /\p{Lu}.*\p{Lu}/u.test(word) && !/(?!ß)\p{Ll}/u.test(word) ? ALL_CAPITALS : CAPITALISED;
}

/** Raises the first letter, unless a digit comes before it, as in `3rd`. */
export function capitalise(word: string): string {
  return word.replace(/(?<=^[^\p{L}\p{N}]{0,2})\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** The regular form of a lower-cased word in a shape. */
export function withShape(word: string, shape: number): string {
  if (shape === ALL_CAPITALS) return word.toUpperCase();
  return shape === CAPITALISED ? capitalise(word) : word;
}

/** Whether a sentence is in capitals throughout, as a heading may be. Two acronyms alone do not count. */
export function isShouted(shapes: readonly number[]): boolean {
  if (shapes.includes(LOWER)) return false;
  const count = (wanted: number): number => shapes.filter((shape) => shape === wanted).length;
  return count(ALL_CAPITALS) > Math.max(2, count(CAPITALISED));
}
