/** Neighbouring words that differ, by their positions in the own sentence and in the other. Either list may be empty. */
interface Difference {
  readonly added: number[];
  readonly removed: number[];
  /** The other sentence's position of the shared word that comes before them. */
  readonly after?: number;
}

interface Comparison {
  /** From the other sentence's positions to the own one's. */
  readonly shared: Map<number, number>;
  readonly differences: Difference[];
}

/** The shared words are a longest common subsequence. `own` and `other` list positions in written order. */
export function compareWords(
  own: readonly number[],
  other: readonly number[],
  areSame: (own: number, other: number) => boolean,
): Comparison {
  const longest = Array.from({ length: own.length + 1 }, () => new Uint16Array(other.length + 1));
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      const diagonal = areSame(own[i], other[j]) ? 1 + longest[i + 1][j + 1] : 0;
      longest[i][j] = Math.max(diagonal, longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const shared = new Map<number, number>();
  const gaps: Difference[] = [{ added: [], removed: [] }];
  for (let [i, j] = [0, 0]; i < own.length || j < other.length; ) {
    const gap = gaps[gaps.length - 1];
    if (i < own.length && j < other.length && areSame(own[i], other[j])) {
      gaps.push({ added: [], removed: [], after: other[j] });
      shared.set(other[j++], own[i++]);
    } else if (j === other.length || (i < own.length && longest[i + 1][j] >= longest[i][j + 1]))
      gap.added.push(own[i++]);
    else gap.removed.push(other[j++]);
  }
  return { shared, differences: gaps.filter(({ added, removed }) => added.length + removed.length > 0) };
}
