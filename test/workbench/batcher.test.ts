import { once } from 'node:events';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Batcher } from '../../src/server/batcher.js';

test('items that must wait are batched, and a bad one fails alone', async () => {
  const batches: number[][] = [];
  const halveAll = async (items: readonly number[]) => {
    batches.push([...items]);
    if (items.some((item) => item % 2)) throw new Error('odd');
    return items.map((item) => item / 2);
  };
  const batcher = new Batcher(halveAll, { lanes: 1, capacity: 2 });
  const results = await Promise.all([2, 4, 6, 7, 8].map((item) => batcher.run(item).catch(String)));
  expect(results).toEqual([1, 2, 3, 'Error: odd', 4]);
  expect(batches).toEqual([[2], [4, 6], [7, 8], [7], [8]]);
});

test('callers take turns, and a large item goes alone', async () => {
  const batches: string[] = [];
  const echo = async (items: readonly string[]) => {
    batches.push(items.join(' '));
    return items;
  };
  const batcher = new Batcher(echo, { lanes: 1, capacity: 2, sizeOf: (item) => item.length });
  const send = (...items: string[]) => {
    const { signal } = new AbortController();
    return items.map((item) => batcher.run(item, signal));
  };
  await Promise.all([...send('a', 'b', 'c', 'long', 'd'), ...send('x')]);
  expect(batches).toEqual(['a', 'b x', 'c', 'long', 'd']);
});

test('no waiting item of a caller who has left is run, and every other is answered', async () => {
  const callers = fc.array(fc.record({ leaves: fc.boolean(), items: fc.nat(6) }), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(callers, fc.integer({ min: 1, max: 4 }), async (callers, capacity) => {
      const ran: string[] = [];
      const echo = async (items: readonly string[]) => {
        ran.push(...items);
        return items;
      };
      const batcher = new Batcher(echo, { lanes: 1, capacity });
      const wanted = ['first'];
      const answers = [batcher.run('first')];
      for (const [caller, { leaves, items }] of callers.entries()) {
        const presence = new AbortController();
        const names = Array.from({ length: items }, (_, item) => `${caller}.${item}`);
        answers.push(...names.map((name) => batcher.run(name, presence.signal).catch(() => '')));
        if (leaves) presence.abort();
        else wanted.push(...names);
      }
      expect((await Promise.all(answers)).filter(Boolean)).toEqual(wanted);
      expect(ran.sort()).toEqual(wanted.sort());
    }),
  );
});

test('a batch that is running is stopped once its caller has left', async () => {
  const endless = async (items: readonly string[], signal: AbortSignal) => {
    if (items[0] === 'endless') await once(signal, 'abort');
    signal.throwIfAborted();
    return items;
  };
  const batcher = new Batcher(endless, { lanes: 1, capacity: 1 });
  const presence = new AbortController();
  const answers = [batcher.run('endless', presence.signal).catch(({ name }) => name), batcher.run('next')];
  presence.abort();
  expect(await Promise.all(answers)).toEqual(['AbortError', 'next']);
});
