/**
 * Minimum-Bayes-risk choice from an n-best list (Kumar and Byrne 2004), in linear time: each translation is scored by
 * BLEU against the list's expected n-gram counts (DeNero, Chiang and Knight 2009). Of equals, the earlier wins.
 */
import { PairIndex } from '../core/pair-index.js';
import type { Translation } from './translation.js';

const ORDER = 4;
/** Scores are multiplied by this to give log probabilities. It suits weights of the default size, as tuning leaves. */
const DEFAULT_SHARPNESS = 1;

/** The list must be best first and not empty. */
export function leastRisky(translations: readonly Translation[], sharpness: number = DEFAULT_SHARPNESS): Translation {
  const words = new Map<string, number>();
  const ngrams = new PairIndex();
  // Each translation's n-grams by number, ORDER for each start, and -1 past its end.
  const lists = translations.map(({ tokens }) => {
    const ids = tokens.map((token) => words.get(token) ?? words.set(token, words.size).size - 1);
    const list = new Int32Array(ORDER * ids.length).fill(-1);
    for (let start = 0; start < ids.length; start++) {
      for (let n = 0, ngram = -1; n < ORDER && start + n < ids.length; n++) {
        ngram = ngrams.add(ngram, ids[start + n]);
        list[ORDER * start + n] = ngram;
      }
    }
    return list;
  });

  const masses = translations.map(({ score }) => Math.exp(sharpness * (score - translations[0].score)));
  const total = masses.reduce((sum, mass) => sum + mass);
  const expected = new Float64Array(ngrams.size);
  let expectedLength = 0;
  for (const [rank, list] of lists.entries()) {
    for (const ngram of list) if (ngram >= 0) expected[ngram] += masses[rank] / total;
    expectedLength += ((list.length / ORDER) * masses[rank]) / total;
  }

  const seen = new Int32Array(ngrams.size);
  const gains = lists.map((list) => {
    const length = list.length / ORDER;
    let gain = Math.min(0, 1 - expectedLength / length);
    for (let n = 0; n < Math.min(ORDER, length); n++) {
      let matches = 0;
      for (let at = n; at < ORDER * (length - n); at += ORDER) {
        matches += Math.max(0, Math.min(1, expected[list[at]] - seen[list[at]]++));
      }
      gain += Math.log(matches / (length - n)) / ORDER;
    }
    for (const ngram of list) if (ngram >= 0) seen[ngram] = 0;
    return gain;
  });
  return translations[gains.reduce((best, gain, rank) => (gain > gains[best] ? rank : best), 0)];
}
