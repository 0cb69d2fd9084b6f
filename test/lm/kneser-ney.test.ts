import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { Random } from '../../src/core/random.js';
import { rowsOf } from '../../src/core/rows.js';
import { estimateLanguageModel } from '../../src/lm/kneser-ney.js';
import { EMPTY_STATE, LanguageModel } from '../../src/lm/language-model.js';
import { slowKneserNey } from './oracle.js';
import { scoreSentence } from './score-sentence.js';

const SIZE = 8;
const sentence = fc.array(fc.nat(SIZE - 1), { maxLength: 9 });
const estimate = (sentences: number[][], order: number, prune: number[] = [], size = SIZE) =>
  estimateLanguageModel(rowsOf(Int32Array, sentences), size, { order, prune }, inlineExecutor);

function stateAfter(model: LanguageModel, words: number[], state = model.startState) {
  for (const word of words) {
    model.score(state, word);
    state = model.nextState;
  }
  return state;
}

test('scores equal those of the equations, at any order, with and without pruning', async () => {
  const pruning = fc.constantFrom([], [0, 1], [0, 0, 1], [0, 1, 2]);
  const corpus = fc.array(sentence, { minLength: 1, maxLength: 14, size: 'max' });
  await fc.assert(
    fc.asyncProperty(corpus, fc.integer({ min: 1, max: 10 }), pruning, sentence, async (text, order, counts, other) => {
      const prune = counts.slice(0, order);
      const model = new LanguageModel(await estimate(text, order, prune));
      const expected = slowKneserNey(text, SIZE, order, prune);
      for (const words of [text[0], [...other, model.unknown, ...text[0]]]) {
        [...words, model.sentenceEnd].forEach((word, at) => {
          const before = words.slice(0, at);
          expect(model.score(stateAfter(model, before), word)).toBeCloseTo(expected(before, word), 5);
        });
      }
    }),
  );
});

test.each([
  ['four lines', [[0, 1, 2], [1, 2], [3], []]],
  ['no singletons', [0, 0, 0, 0].map(() => [0, 1, 2, 3])],
])('probabilities sum to 1 in a corpus with %s', async (_, text) => {
  const model = new LanguageModel(await estimate(text, 5));
  for (const before of [[], [0], [0, 1, 2], [3, 3]]) {
    const state = stateAfter(model, before);
    const words = [0, 1, 2, 3, model.sentenceEnd, model.unknown];
    expect(words.reduce((sum, word) => sum + 10 ** model.score(state, word), 0)).toBeCloseTo(1, 5);
  }
});

test('a state forgets the words that can no longer matter', async () => {
  const text = [
    [0, 1, 2, 3],
    [4, 1, 2, 3],
  ];
  const model = new LanguageModel(await estimate(text, 4));
  expect(stateAfter(model, [0, 1, 2])).not.toBe(stateAfter(model, [4, 1, 2]));
  expect(stateAfter(model, [3, 1, 2])).toBe(stateAfter(model, [1, 2], EMPTY_STATE));
  expect(stateAfter(model, [0, 7])).toBe(EMPTY_STATE);
  const pruned = new LanguageModel(await estimate(text, 4, [0, 1]));
  expect(stateAfter(pruned, [0, 1, 2])).toBe(stateAfter(pruned, [4, 1, 2]));
  expect(stateAfter(pruned, [0])).toBe(EMPTY_STATE);
});

test('a text of several shards gives the same scores however its words are numbered', async () => {
  const size = 300;
  const random = new Random(1);
  const text = Array.from({ length: 15_000 }, () =>
    Array.from({ length: 20 }, () => Math.floor(size * random.float() ** 4)),
  );
  const mirrored = text.map((words) => words.map((word) => size - 1 - word));
  const data = await estimate(text, 3, [], size);
  const [model, other] = [data, await estimate(mirrored, 3, [], size)].map((each) => new LanguageModel(each));
  expect(data.blocks.length).toBeGreaterThan(1);
  for (let i = 0; i < 200; i++) expect(scoreSentence(model, text[i])).toBeCloseTo(scoreSentence(other, mirrored[i]), 5);
});

test('wrong options and an empty text are refused', async () => {
  await expect(estimate([[0]], 11)).rejects.toThrow(/from 1 to 10/);
  await expect(estimate([[0]], 3, [0, 2, 1])).rejects.toThrow(/never falling/);
  await expect(estimate([], 3)).rejects.toThrow(/no sentence/);
});
