import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPairs } from '../../src/message/marks.js';
import { placeMarks } from '../../src/translate/style-marks.js';

test('whatever the links, every mark comes back once and properly nested', () => {
  const tokens = fc.array(fc.constantFrom('a', '<b>', '</b>', '<i>', '</i>'), { size: 'medium' });
  fc.assert(
    fc.property(tokens, fc.array(fc.array(fc.nat(20), { maxLength: 2 })), (sentence, sources) => {
      const styles = findPairs(sentence.map((text) => ({ text })));
      const openingOf = new Map(styles.map(({ opening, closing }) => [closing, opening]));
      const marks = placeMarks(styles, sources).flat();
      const open = [];
      for (const mark of marks) {
        if (openingOf.has(mark)) expect(open.pop()).toBe(openingOf.get(mark));
        else open.push(mark);
      }
      expect([open, new Set(marks).size, marks.length]).toEqual([[], 2 * styles.length, 2 * styles.length]);
    }),
  );
});
