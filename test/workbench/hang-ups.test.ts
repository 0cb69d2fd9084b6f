import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { expect, onTestFinished, test, vi } from 'vitest';
// Threads run the built code.
import { ThreadExecutor } from '../../dist/runtime/executors/thread-executor.js';
import { translateRoutes } from '../../src/server/translate-routes.js';
import { scratch } from '../support/files.js';

/** Serves a translator that copies its lines, but never finishes those that say so. */
async function serveCopier() {
  const started: string[] = [];
  const translate = async (line: string, _options: object, signal: AbortSignal) => {
    started.push(line);
    if (line === 'endless') await once(signal, 'abort');
    signal.throwIfAborted();
    return { translation: line };
  };
  const translateAll = (lines: string[], options: object, signal: AbortSignal) =>
    Promise.all(lines.map((line) => translate(line, options, signal)));
  const routes = translateRoutes({ translate, translateAll }, 1).onError((_, context) => context.body(null, 500));
  const server = createServer(getRequestListener(routes.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/translate`, started };
}

test.for([{}, { alternatives: 5 }, { prefix: 'The sa\n'.repeat(499), partialWord: true }])(
  'the work of a client that has hung up is dropped (%#)',
  async (options) => {
    const { url, started } = await serveCopier();
    const client = request(url, { method: 'POST' }).on('error', () => {});
    client.end(JSON.stringify({ text: 'endless\n'.repeat(499), ...options }));
    await vi.waitUntil(() => started.length > 0, 60_000);
    client.destroy();
    const startedBefore = started.length;
    const body = JSON.stringify({
      text: 'two words',
      alternatives: 'alternatives' in options || 'prefix' in options ? 1 : 0,
    });
    expect((await (await fetch(url, { method: 'POST', body })).json()).translation).toBe('two words');
    expect(started.slice(startedBefore)).toEqual(['two words']);
  },
);

test('a thread that is stopped in the middle of a shard is replaced by one that can do the next', async () => {
  const path = scratch({
    'task.mjs': `export const task = {
      label: 'Adding',
      prepare: ({ base, started }) => (number) => {
        if (number < 0) for (Atomics.store(started, 0, 1); ; );
        return base + number;
      },
    };`,
  });
  const executor = new ThreadExecutor(1);
  onTestFinished(() => executor.close());
  const started = new Int32Array(new SharedArrayBuffer(4));
  const add = executor.open({ module: pathToFileURL(path('task.mjs')).href, label: 'Adding' }, { base: 10, started });
  expect(await add(1)).toBe(11);
  const stopper = new AbortController();
  const answers = [add(-1, stopper.signal).catch(({ name }) => name), add(2), add(3, new AbortController().signal)];
  await vi.waitUntil(() => Atomics.load(started, 0), 60_000);
  stopper.abort();
  expect(await Promise.all(answers)).toEqual(['AbortError', 12, 13]);
});
