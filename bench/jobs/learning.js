// The cost of learning a pair, of starting with many learnt, and of finding a near match in a large memory.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { rowsOf } from '../../dist/core/rows.js';
import { encodeText } from '../../dist/corpus/corpus.js';
import { learn, serveWorkbench } from '../../dist/index.js';
import { LearntPairs } from '../../dist/learning/learnt-pairs.js';
import { buildMemory } from '../../dist/memory/trained-memory.js';
import { TranslationMemory } from '../../dist/memory/translation-memory.js';
import { counted, readLines, wordsOf } from '../inputs.js';
import { median } from '../measure.js';
import { atMost } from '../report.js';

const LEARNT_PAIRS = 10_000;
const REQUESTS = 200;
const MEMORY_PAIRS = 800_000;

/** The seconds that each call takes, one after another. */
async function timeEach(items, call) {
  const times = [];
  for (const item of items) {
    const start = performance.now();
    await call(item);
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((first, second) => first - second);
}

/** Judged by the time that 99 calls in 100 stay within. */
function latency(job, times, limit, more = '') {
  const seconds = times[Math.floor(0.99 * (times.length - 1))];
  const note = `99th percentile of ${times.length}; median ${(1000 * median(times)).toFixed(1)} ms${more}`;
  return { job, ours: { seconds }, goal: () => atMost(1000 * seconds, ' ms', limit), note };
}

async function overHttp(model, pairs, threads) {
  const server = await serveWorkbench(model, { port: 0, threads });
  const headers = server.key ? { authorization: `Bearer ${server.key}` } : {};
  try {
    return await timeEach(pairs, async (pair) => {
      const reply = await fetch(`${server.url}api/learn`, { method: 'POST', headers, body: JSON.stringify(pair) });
      if (!reply.ok) throw new Error(await reply.text());
      await reply.json();
    });
  } finally {
    await server.close();
  }
}

/** Half of the sentences are stored ones with a word left out, and half are not stored at all. */
async function nearMatches(inputs) {
  const [french, english] = ['fr', 'en'].map((language) => readLines(inputs.hansards(language)));
  const bytesOf = (lines) =>
    rowsOf(
      Uint8Array,
      lines.slice(0, MEMORY_PAIRS).map((line) => Buffer.from(line)),
    );
  const source = encodeText(french.slice(0, MEMORY_PAIRS).map(wordsOf));
  const data = buildMemory({ source, sources: bytesOf(french), translations: bytesOf(english), tokenized: false });
  const languages = { source: 'fr', target: 'en' };
  const memory = new TranslationMemory(data, new LearntPairs(languages), languages, wordsOf);
  const spread = (lines) =>
    Array.from({ length: REQUESTS }, (_, at) => lines[Math.floor((at * lines.length) / REQUESTS)]);
  const stored = spread(french.slice(0, MEMORY_PAIRS).filter((line) => wordsOf(line).length >= 8));
  const changed = stored.map((line) => wordsOf(line).toSpliced(3, 1).join(' '));
  const found = changed.filter((line) => memory.nearest(line)[0]?.similarity >= 70).length;
  const times = await timeEach([...changed, ...spread(french.slice(MEMORY_PAIRS))], (line) => memory.nearest(line));
  const job = `Find a near match among ${counted(MEMORY_PAIRS, 'pairs')}`;
  return latency(job, times, 20, `; found for ${found} of ${changed.length} stored sentences less a word`);
}

export async function* learning({ inputs, stopwatch, threads }) {
  const { model: trained } = await inputs.trained('best');
  const model = join(inputs.work, 'learning-model');
  cpSync(trained, model, { recursive: true });
  const { source, reference } = inputs.unseenPairs(LEARNT_PAIRS);
  await learn({ model, inputs: [{ source, target: reference }], tokenized: true });

  const [sources, targets] = ['test.de', 'test.en'].map((name) => readLines(inputs.europarl(name)));
  const line = inputs.write('one-line.de', sources.slice(0, 1));
  const start = (folder) => stopwatch.command(['translate', folder, line, '--tokenized'], threads, { repeat: 3 });
  const [before, after] = [await start(trained), await start(model)];
  const added = after.seconds - before.seconds;
  yield {
    job: `Start with ${counted(LEARNT_PAIRS, 'learnt pairs')}, and translate a line`,
    ours: after,
    goal: () => atMost(added, ' s more', 1),
    note: `${added.toFixed(2)} s more than with none`,
  };

  const pairs = sources.slice(0, REQUESTS).map((text, at) => ({ source: text, target: targets[at] }));
  yield latency('Learn a pair over HTTP', await overHttp(model, pairs, threads), 50);
  yield await nearMatches(inputs);
}
