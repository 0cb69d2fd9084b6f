export function addTo<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** The keys that count at least `floor`, commonest first. */
export function commonest<Key>(counts: ReadonlyMap<Key, number>, floor: number, most: number): Key[] {
  const kept = [...counts].filter(([, count]) => count >= floor).sort((a, b) => b[1] - a[1]);
  return kept.slice(0, most).map(([key]) => key);
}

export function countItems<Item>(lists: Iterable<Iterable<Item>>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const list of lists) for (const item of list) addTo(counts, item, 1);
  return counts;
}

/** The value that occurs most, and how often. The first of equals wins. */
export function mostFrequent<T>(values: Iterable<T>): [T | undefined, number] {
  let best: [T | undefined, number] = [undefined, 0];
  for (const entry of countItems([values])) if (entry[1] > best[1]) best = entry;
  return best;
}

/** The values scaled to sum to 1. */
export function normalized(values: readonly number[]): number[] {
  const total = values.reduce((sum, value) => sum + value, 0);
  return values.map((value) => value / total);
}
