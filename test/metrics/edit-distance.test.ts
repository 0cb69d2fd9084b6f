import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BandedEditDistance } from '../../src/metrics/edit-distance.js';

/** The whole table, with the cells outside tercom's band left infinite. */
function slowDistance(hypothesis: number[], reference: number[]) {
  const ratio = reference.length / hypothesis.length;
  const half = ratio / 2 > 25 ? Math.ceil(ratio / 2 + 25) : 25;
  let above = Array.from({ length: reference.length + 1 }, (_, j) => j);
  hypothesis.forEach((word, i) => {
    const diagonal = Math.floor((i + 1) * ratio);
    const row = above.map(() => Infinity);
    for (let j = Math.max(0, diagonal - half); j < row.length && j < diagonal + half; j++) {
      row[j] = above[j] + 1;
      if (j > 0) row[j] = Math.min(row[j], row[j - 1] + 1, above[j - 1] + Number(word !== reference[j - 1]));
    }
    above = row;
  });
  return above[reference.length];
}

test('a changed stretch gives the distance that starting afresh gives', () => {
  const words = fc.array(fc.nat(5), { minLength: 1, maxLength: 130, size: 'max' });
  const table = new BandedEditDistance();
  fc.assert(
    fc.property(words, words, fc.nat(), fc.nat(12), (hypothesis, reference, at, extra) => {
      table.reset(reference, hypothesis.length);
      expect(table.set(hypothesis)).toBe(slowDistance(hypothesis, reference));
      const start = at % hypothesis.length;
      const stretch = hypothesis.slice(start, start + extra + 1).reverse();
      const changed = hypothesis.toSpliced(start, stretch.length, ...stretch);
      const expected = slowDistance(changed, reference);
      expect(table.withReplaced(start, stretch)).toBe(expected);
      expect(table.set(changed, start, start + stretch.length)).toBe(expected);
      expect(table.withReplaced(0, changed.slice(0, 1))).toBe(expected);
    }),
  );
});
