import { expect, test } from 'vitest';
import { inventsNothing } from '../../src/translate/inventions.js';
import { textOf } from '../support/text.js';

const WORDS = ['eggs', '12', '%s'];
const allows = inventsNothing(textOf(WORDS.join(' ')).vocabulary);

test.each([
  [2, 'eggs', true],
  [1, '12', true],
  [1, '12 eggs', false],
  [2, '12', false],
  [1, '%s', false],
])('%i source words may give "%s": %s', (length, target, allowed) => {
  expect(allows({ source: Array(length).fill(0), target: target.split(' ').map((word) => WORDS.indexOf(word)) })).toBe(
    allowed,
  );
});
