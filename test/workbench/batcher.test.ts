import { expect, test } from 'vitest';
import { Batcher } from '../../src/server/batcher.js';

test('items that must wait are batched, and a bad one fails alone', async () => {
  const batches: number[][] = [];
  const halveAll = async (items: readonly number[]) => {
    batches.push([...items]);
    if (items.some((item) => item % 2)) throw new Error('odd');
    return items.map((item) => item / 2);
  };
  const batcher = new Batcher(halveAll, 1, 2);
  const results = await Promise.all([2, 4, 6, 7, 8].map((item) => batcher.run(item).catch(String)));
  expect(results).toEqual([1, 2, 3, 'Error: odd', 4]);
  expect(batches).toEqual([[2], [4, 6], [7, 8], [7], [8]]);
});
