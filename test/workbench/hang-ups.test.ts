import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { expect, onTestFinished, test, vi } from 'vitest';
// Threads run the built code.
import { ThreadExecutor } from '../../dist/runtime/executors/thread-executor.js';
import { encodeTextTask } from '../../src/inputs/load-text.js';
import { translateRoutes } from '../../src/server/translate-routes.js';
import { TranslationQueue } from '../../src/server/translation-queue.js';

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
  const routes = translateRoutes(new TranslationQueue({ translate, translateAll }, 1)).onError((_, context) =>
    context.body(null, 500),
  );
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
  const executor = new ThreadExecutor(1);
  onTestFinished(() => executor.close());
  const setup = { language: 'en' };
  executor.keep(encodeTextTask, setup);
  const encode = async (text, signal) => (await executor.map(encodeTextTask, setup, [text], '', signal).next()).value;
  const countTokens = async (text, signal?) => (await encode(text, signal)).sentences.values.length;
  expect(await countTokens('one\n')).toBe(1);
  const stopper = new AbortController();
  const answers = [
    countTokens('A long text.\n'.repeat(1e6), stopper.signal).catch(({ name }) => name),
    countTokens('one two\n'),
    countTokens('one two three\n', new AbortController().signal),
  ];
  await setImmediate();
  stopper.abort();
  expect(await Promise.all(answers)).toEqual(['AbortError', 2, 3]);
});
