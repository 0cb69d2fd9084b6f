import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { together } from '../../src/core/executor.js';

test('work done together fails with its first error, but only once the rest has ended', async () => {
  const ended = [];
  const slow = setImmediate().then(() => {
    ended.push('slow');
    throw new Error('later');
  });
  await expect(together([slow, Promise.reject(new Error('first'))])).rejects.toThrow('first');
  expect(ended).toEqual(['slow']);
});
