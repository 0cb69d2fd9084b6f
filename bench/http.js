// Times the HTTP API on loopback, against servers that it starts itself:
//   node bench/http.js --model MODEL --text FILE [--tokenized] [--treebank DIR]

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { pairCount } from '../dist/corpus/corpus.js';
import { withRuntime } from '../dist/runtime/runtime.js';
import { writeFolder } from '../dist/store/folder-writer.js';
import { TREEBANK_FORMAT } from '../dist/store/formats.js';
import { loadTreebank } from '../dist/store/treebank-folder.js';
import { enlarged, searchesOf } from './search-cases.js';

const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const CLIENTS = 50;
const MAX_SENTENCES = 5000;
const SEARCH_PAIRS = 100_000;
const SEARCH_RUNS = 5;
/** For each process that is started. */
const TIMEOUT_MS = 180_000;

const command = new Command('bench/http.js')
  .option('--model <dir>', 'a model folder, to time translation')
  .option('--text <file>', `its source sentences; the first ${MAX_SENTENCES} are used`)
  .option('--tokenized', 'the text is tokenised')
  .option('--treebank <dir>', `a folder with a treebank, to time search; its pairs are repeated up to ${SEARCH_PAIRS}`)
  .parse();
const options = command.opts();
if (!options.model !== !options.text || !(options.model || options.treebank)) command.help({ error: true });
const flags = ['--quiet', ...(options.tokenized ? ['--tokenized'] : [])];

async function timed(job) {
  const start = performance.now();
  const result = await job();
  return { result, ms: performance.now() - start };
}

/** Runs `job` with a function that calls a fresh server. Any answer but a success is an error. */
async function withServer(folder, job) {
  const args = [CLI, 'serve', folder, '--port', '0', ...flags];
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'], timeout: TIMEOUT_MS });
  const agent = new Agent({ keepAlive: true });
  try {
    const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
    const { port } = new URL(String(printed));
    return await job(async (path, body) => {
      const asked = request({ host: '127.0.0.1', port, path: `/api/${path}`, method: body ? 'POST' : 'GET', agent });
      const [response] = await once(asked.end(JSON.stringify(body)), 'response');
      const reply = await json(response);
      if (response.statusCode >= 300) throw new Error(`${path}: ${response.statusCode} ${reply.error}`);
      return reply;
    });
  } finally {
    agent.destroy();
    server.kill();
  }
}

async function benchTranslation() {
  const lines = readFileSync(options.text, 'utf8').trimEnd().split('\n').slice(0, MAX_SENTENCES);
  const run = (input) =>
    timed(() =>
      execFileSync(process.execPath, [CLI, 'translate', options.model, ...flags], {
        input,
        encoding: 'utf8',
        timeout: TIMEOUT_MS,
        maxBuffer: 1 << 28,
      }),
    );
  const [start, whole] = [await run(lines[0]), await run(lines.join('\n'))];
  const expected = whole.result.split('\n');
  const latencies = [];
  let [next, errors, differing] = [0, 0, 0];
  const served = await withServer(options.model, async (call) => {
    // Both sides leave out the time to their first answer.
    await call('translate', { text: lines[0] });
    const client = async () => {
      for (let line = next++; line < lines.length; line = next++) {
        const { result, ms } = await timed(() => call('translate', { text: lines[line] }).catch(() => undefined));
        latencies.push(ms);
        if (!result) errors++;
        else if (result.translation !== expected[line]) differing++;
      }
    };
    return timed(() => Promise.all(Array.from({ length: CLIENTS }, client)));
  });
  const rate = (ms) => (1000 * lines.length) / ms;
  const [direct, http] = [rate(whole.ms - start.ms), rate(served.ms)];
  const latency = (share) => latencies.sort((a, b) => a - b)[Math.floor(share * latencies.length)].toFixed(0);
  console.log(`Translating ${lines.length} sentences`);
  console.log(
    `  command: ${direct.toFixed(0)} a second after its first answer, ${rate(whole.ms).toFixed(0)} as a whole process`,
  );
  console.log(
    `  HTTP, ${CLIENTS} clients, one sentence a request: ${http.toFixed(0)} a second, ${((100 * http) / direct).toFixed(0)}% of the first`,
  );
  console.log(`  latency: median ${latency(0.5)} ms, 99th percentile ${latency(0.99)} ms`);
  console.log(`  errors: ${errors}; translations that differ from the command's: ${differing}`);
  if (errors + differing > 0) process.exitCode = 1;
}

async function timeSearches(call) {
  const [{ tokens }] = (await call('search?limit=1')).hits;
  for (const [name, path] of Object.entries(searchesOf(tokens))) {
    const runs = [];
    for (let run = 0; run < SEARCH_RUNS; run++) runs.push(await timed(() => call(path)));
    const times = runs.map(({ ms }) => ms).sort((a, b) => a - b);
    console.log(
      `  ${name}: median ${times[SEARCH_RUNS >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms, ${runs[0].result.pairCount} pairs`,
    );
  }
  await call('pairs/0/edits', { action: 'approve' });
  console.log(
    `  saving an edit: ${(await timed(() => call('pairs/1/edits', { action: 'approve' }))).ms.toFixed(0)} ms`,
  );
}

async function benchSearch() {
  const given = await loadTreebank(options.treebank);
  const treebank = enlarged(given, SEARCH_PAIRS);
  const build = async (job) => {
    job.store(TREEBANK_FORMAT, treebank);
    return { languages: treebank.languages, facts: {} };
  };
  const folder = mkdtempSync(join(tmpdir(), 'twinbank-bench-'));
  try {
    await withRuntime({ threads: 1 }, (runtime) => writeFolder(folder, 'treebank', runtime, build));
    const distinct = Math.min(SEARCH_PAIRS, pairCount(given.corpus));
    console.log(
      `Searching ${SEARCH_PAIRS} pairs (${distinct} distinct) with ${treebank.treeLinks.confidence.length} links`,
    );
    await withServer(folder, timeSearches);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (options.model) await benchTranslation();
if (options.treebank) await benchSearch();
