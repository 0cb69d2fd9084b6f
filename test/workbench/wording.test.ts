import { expect, test } from 'vitest';
import { writtenTokens } from '../../src/web/wording.js';

test('a tag is shown with the spaces that it was written with', () => {
  expect(writtenTokens(['Die', '<a␣id="1">', 'Suppe'], 'Die <a id="1">Suppe').join('')).toBe('Die <a id="1">Suppe');
});
