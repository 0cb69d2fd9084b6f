import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { decodeText, encodeText } from '../../src/corpus/corpus.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import { PhraseTable } from '../../src/phrases/phrase-table.js';
import { suitsStemScores, withStemScores } from '../../src/phrases/stem-scores.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { inputsOf, randomSamples } from './fixtures.js';

const stem = (word) => word.slice(0, 2);

/** Model 1 as the textbook has it. It gives the score of some words, given others. */
function slowScorer(givens, predicted) {
  let probability = (_given, _word) => 1;
  for (let round = 0; round < 4; round++) {
    const [counts, totals] = [{}, {}];
    for (const [at, words] of predicted.entries()) {
      const others = ['', ...givens[at].map(stem)];
      for (const word of words.map(stem)) {
        const sum = others.reduce((total, given) => total + probability(given, word), 0);
        for (const given of others) {
          counts[`${given} ${word}`] = (counts[`${given} ${word}`] ?? 0) + probability(given, word) / sum;
          totals[given] = (totals[given] ?? 1) + probability(given, word) / sum;
        }
      }
    }
    probability = (given, word) => (counts[`${given} ${word}`] ?? 0) / (totals[given] ?? 1);
  }
  const explained = (others, word) =>
    ['', ...others].reduce((sum, given) => sum + probability(stem(given), stem(word)), 1e-3);
  return (others, words) => words.reduce((sum, word) => sum + Math.log(Math.min(1, explained(others, word)) / 0.15), 0);
}

test("each pair's stem scores are those of a plain Model 1, in both directions", async () => {
  const word = fc.constantFrom('aaa', 'aab', 'bba', 'c');
  await fc.assert(
    fc.asyncProperty(randomSamples(1, word), async (samples) => {
      const inputs = inputsOf(samples);
      const { corpus } = inputs;
      const plain = await buildPhraseTable(inputs, {}, inlineExecutor);
      const table = new PhraseTable(await withStemScores({ table: plain, corpus, stemLengths: [2] }, inlineExecutor));
      expect(table.scoreNames.slice(4)).toEqual(['sourceStems2', 'targetStems2']);
      const [sources, targets] = [corpus.source, corpus.target].map((text) => [...decodeText(text)]);
      const [sourceScore, targetScore] = [slowScorer(targets, sources), slowScorer(sources, targets)];
      for (const pair of table.pairs()) {
        const source = new Vocabulary(corpus.source.vocabulary).wordsOf(pair.source);
        const target = new Vocabulary(corpus.target.vocabulary).wordsOf(pair.target);
        expect(pair.scores[4]).toBeCloseTo(sourceScore(target, source), 3);
        expect(pair.scores[5]).toBeCloseTo(targetScore(source, target), 3);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a few very long pairs count as a large corpus', () => {
  const corpusOf = (pairs) => {
    const text = encodeText(Array(pairs).fill(Array(1000).fill('a')));
    return { source: text, target: text };
  };
  expect([20, 21].map((pairs) => suitsStemScores(corpusOf(pairs)))).toEqual([true, false]);
});
