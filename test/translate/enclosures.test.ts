import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMarks, placeMarks } from '../../src/translate/enclosures.js';

const found = (line, isNew = () => true) =>
  findMarks(line.split(' '), isNew).enclosures.map(({ opening, closing }) => [opening, closing]);

test('only marks that pair up round something, without crossing, are enclosures', () => {
  expect(found('<b> a <br> <x/> </b> <i> </i> ) (')).toEqual([[0, 4]]);
  expect(found('<b> ( a </b> )')).toEqual([[0, 3]]);
  expect(found('" a " <b> b </b>', () => false)).toEqual([[3, 5]]);
});

test('whatever the links, every mark comes back once and properly nested', () => {
  const tokens = fc.array(fc.constantFrom('a', '<b>', '</b>', '(', ')', '"'), { size: 'medium' });
  fc.assert(
    fc.property(tokens, fc.array(fc.array(fc.nat(20), { maxLength: 2 })), (sentence, sources) => {
      const all = findMarks(sentence, () => true);
      const { enclosures } = all;
      const openingOf = new Map(enclosures.map(({ opening, closing }) => [closing, opening]));
      const marks = placeMarks({ ...all, before: [], after: [] }, sources).flat();
      const open = [];
      for (const mark of marks) {
        if (openingOf.has(mark)) expect(open.pop()).toBe(openingOf.get(mark));
        else open.push(mark);
      }
      expect([open, new Set(marks).size, marks.length]).toEqual([[], 2 * enclosures.length, 2 * enclosures.length]);
    }),
  );
});
