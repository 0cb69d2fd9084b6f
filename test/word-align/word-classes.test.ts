import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeText } from '../../src/corpus/corpus.js';
import { clusterWords } from '../../src/corpus/word-classes.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { textOf } from '../support/text.js';

test('words that stand in the same places share a class', () => {
  const kinds = [
    ['the', 'a'],
    ['cook', 'waiter', 'guest'],
    ['sings', 'waits', 'eats'],
  ];
  const text = encodeText(kinds[0].flatMap((a) => kinds[1].flatMap((b) => kinds[2].map((c) => [a, b, c]))));
  const [classes, vocabulary] = [clusterWords(text, 3), new Vocabulary(text.vocabulary)];
  const found = kinds.map((words) => [...new Set(words.map((word) => classes[vocabulary.idOf(word)]))]);
  expect(found.flat().sort()).toEqual([0, 1, 2]);
});

/** The log likelihood of a class bigram model, without the terms that classes cannot change. */
function objective(sentences: string[][], classOf: (word: string) => number) {
  const entropy = (keys: unknown[]) =>
    keys.reduce((sum: number, key) => sum + Math.log(keys.filter((other) => other === key).length), 0);
  const bigrams = sentences.flatMap((words) => {
    const classes = ['edge', ...words.map(classOf), 'edge'];
    return classes.slice(1).map((second, at) => `${classes[at]} ${second}`);
  });
  return entropy(bigrams) - 2 * entropy(sentences.flat().map(classOf));
}

test('in the end no word gains from another class', () => {
  const sentence = fc.array(fc.constantFrom(...'abcdef'), { minLength: 4, maxLength: 8 });
  // Every word is common enough to be visited in each pass.
  const texts = fc.array(sentence, { minLength: 2, maxLength: 6 }).map((all) => [...all, ...all, ...all]);
  fc.assert(
    fc.property(texts, (sentences) => {
      const text = encodeText(sentences);
      const [classes, vocabulary] = [clusterWords(text, 3), new Vocabulary(text.vocabulary)];
      const classOf = (word: string) => classes[vocabulary.idOf(word)];
      const moves = vocabulary
        .words()
        .flatMap((moved) => [0, 1, 2].map((to) => (word: string) => (word === moved ? to : classOf(word))));
      expect(Math.max(...moves.map((move) => objective(sentences, move)))).toBeCloseTo(
        objective(sentences, classOf),
        6,
      );
    }),
    { numRuns: 25 },
  );
});

test('an empty text, and one with fewer words than classes, are clustered too', () => {
  expect(clusterWords(textOf(), 50)).toHaveLength(0);
  expect([...clusterWords(textOf('', 'one two'), 50)]).toEqual([0, 1]);
});
