/** Modified Kneser-Ney smoothing straight from its equations, on strings. Ids follow `markersOf`. */
export function slowKneserNey(sentences: number[][], size: number, order: number, prune: number[] = []) {
  const [start, end] = [size, size + 1];
  const raw = new Map<string, number>();
  for (const sentence of sentences) {
    const words = [start, ...sentence, end];
    for (let last = 1; last < words.length; last++) {
      for (let first = last; first >= 0 && last - first < order; first--) {
        const key = words.slice(first, last + 1).join();
        raw.set(key, (raw.get(key) ?? 0) + 1);
      }
    }
  }
  const ngrams = [...raw].map(([key, count]) => {
    const words = key.split(',').map(Number);
    const extensions = [...raw.keys()].filter((other) => other.replace(/^\d+,?/, '') === key).length;
    return {
      words,
      context: words.slice(0, -1).join(),
      adjusted: words.length === order || words[0] === start ? count : extensions,
      kept: count > (prune[words.length - 1] ?? prune.at(-1) ?? 0),
    };
  });
  const discounts = Array.from({ length: order }, (_, n) => {
    const t = (k: number) => ngrams.filter(({ words, adjusted }) => words.length === n + 1 && adjusted === k).length;
    const estimated = [1, 2, 3].map((k) => k - ((k + 1) * (t(1) / (t(1) + 2 * t(2))) * t(k + 1)) / t(k));
    return estimated.every((discount, k) => discount > 0 && discount <= k + 1) ? estimated : [0.5, 1, 1.5];
  });
  const probability = (context: number[], word: number): number => {
    const followers = ngrams.filter((ngram) => ngram.context === context.join());
    const lower = context.length > 0 ? probability(context.slice(1), word) : 1 / (followers.length + 1);
    let [total, own, reserved] = [0, 0, 0];
    for (const { words, adjusted, kept } of followers) {
      const discount = kept ? discounts[context.length][Math.min(adjusted, 3) - 1] : adjusted;
      total += adjusted;
      reserved += discount;
      if (words.at(-1) === word) own = adjusted - discount;
    }
    return total === 0 ? lower : (own + reserved * lower) / total;
  };
  return (before: number[], word: number) =>
    Math.log10(probability(order === 1 ? [] : [start, ...before].slice(1 - order), word));
}
