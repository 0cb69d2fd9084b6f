import { expect, onTestFinished, test } from 'vitest';
// Threads run the built code.
import { ThreadExecutor } from '../../dist/runtime/executors/thread-executor.js';
import { collect } from '../../src/core/executor.js';
import { encodeTextTask } from '../../src/inputs/load-text.js';

test('a pool that starts early leaves one core free until there is work, and then keeps every thread', async () => {
  let started = 0;
  const count = () => started++;
  process.on('worker', count);
  const executor = new ThreadExecutor(2);
  onTestFinished(async () => {
    process.off('worker', count);
    await executor.close();
  });
  await executor.expect(encodeTextTask);
  await new Promise(setImmediate);
  expect(started).toBe(1);
  for (let job = 0; job < 3; job++) {
    const encoded = await collect(executor.map(encodeTextTask, { language: 'en' }, Array(8).fill('two words\n')));
    expect(encoded.map(({ sentences }) => sentences.values.length)).toEqual(Array(8).fill(2));
    expect(started).toBe(2);
  }
});
