/**
 * Sorts sentences into the two groups whose letters differ most: a mixture of two multinomials over letter pairs,
 * fitted by EM. A corpus that joins texts in two spelling systems falls apart along that line.
 */
import { letterRuns } from '../text/letter-runs.js';
import { VocabularyBuilder } from '../text/vocabulary.js';

const ROUNDS = 20;
/** Added to the count of each letter pair. */
const SMOOTHING = 0.5;

/** For each letter pair, ln P(pair | second group) − ln P(pair | first group). */
function logOddsOf(sentences: readonly Int32Array[], shares: Float64Array, pairCount: number): Float64Array {
  const [first, second] = [0, 1].map(() => new Float64Array(pairCount).fill(SMOOTHING));
  for (const [index, pairs] of sentences.entries()) {
    for (const pair of pairs) {
      first[pair] += 1 - shares[index];
      second[pair] += shares[index];
    }
  }
  const [firstTotal, secondTotal] = [first, second].map((counts) => counts.reduce((sum, count) => sum + count, 0));
  return first.map((count, pair) => Math.log(second[pair] / secondTotal) - Math.log(count / firstTotal));
}

/** The group of each sentence, 0 or 1. The sentences are lists of lower-cased words. */
export function spellingGroups(sentences: readonly (readonly string[])[]): Uint8Array {
  const pairs = new VocabularyBuilder();
  const pairsOfWord = new Map(
    [...new Set(sentences.flat())].map((word) => [word, letterRuns(word, 2).map((pair) => pairs.add(pair))]),
  );
  const encoded = sentences.map((words) => Int32Array.from(words.flatMap((word) => pairsOfWord.get(word) ?? [])));
  // Texts mostly follow each other, so the two halves are a good start. For shuffled text they are a random one.
  let shares = Float64Array.from(sentences, (_, index) => Number(index >= sentences.length / 2));
  for (let round = 0; round < ROUNDS; round++) {
    const logOdds = logOddsOf(encoded, shares, pairs.size);
    shares = shares.map(
      (_, index) => 1 / (1 + Math.exp(-encoded[index].reduce((sum, pair) => sum + logOdds[pair], 0))),
    );
  }
  return Uint8Array.from(shares, Math.round);
}
