import { beforeAll, expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { countWords } from '../../src/corpus/corpus.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import { Guesser } from '../../src/translate/guesser.js';
import { trainGuesser } from '../../src/translate/train-guesser.js';
import { textOf } from '../support/text.js';

const SYLLABLES = ['ba', 'do', 'fi', 'gu', 'le', 'mo', 'pa', 'ri', 'sa', 'tu', 've', 'no'];
const stems = SYLLABLES.flatMap((first) => SYLLABLES.map((second) => `${first}${second}r`));
const pairs = [...stems.map((stem) => [`${stem}ación`, `${stem}ation`]), ['cocinamos', 'cook'], ['x-1234', 'x-1234']];
let guesser: Guesser;
const guessed = (word: string) => guesser.guesses(word).map(({ target }) => target.join(' '));

beforeAll(async () => {
  const corpus = { source: textOf(...pairs.map(([word]) => word)), target: textOf(...pairs.map(([, word]) => word)) };
  const wordLinks = [rowsOf(Uint32Array, Array(pairs.length).fill([0]))];
  const table = await buildPhraseTable({ corpus, wordLinks }, {}, inlineExecutor);
  guesser = new Guesser(await trainGuesser(table, countWords(corpus.target)), table);
});

test('a cognate is respelt as the corpus taught', () => {
  expect(guessed('tumofileración')).toContain('tumofileration');
});

test("an unseen inflection gets its relative's translation, beside a copy", () => {
  expect(guessed('cocinaron')).toEqual(expect.arrayContaining(['cocinaron', 'cook']));
});

test('a code is only ever copied, and a known word needs no guess', () => {
  expect([guessed('x-1235'), guessed('cocinamos')]).toEqual([['x-1235'], []]);
});

test('what may be a name gets only a guess that is very like it', () => {
  const asName = (word: string) => guesser.guesses(word, { mayBeName: true }).map(({ target }) => target.join(' '));
  expect(asName('cocinaron')).toContain('cook');
  expect([guessed('cocin'), asName('cocin')]).toEqual([['cocin', 'cook'], ['cocin']]);
});
