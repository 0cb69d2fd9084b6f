// One thread against several, for each heavy stage. The outputs must be the same bytes.
// Only the inputs of --large are judged. A run of a few seconds is largely start-up: each thread compiles the code
// for itself, and a single thread has its compiling and garbage collection done on another core.
import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { corpusFlags, counted, FRENCH_ENGLISH, GERMAN_ENGLISH, sizeOf } from '../inputs.js';
import { storedTrees } from '../peers/trees.js';
import { atLeast } from '../report.js';

/** Of two threads. */
const LEAST_GAIN = 1.7;
const LARGE_PAIRS = 120_000;
const LARGE_TRANSLATION = 2000;

async function digestOf(folder) {
  const hash = createHash('sha256');
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    hash.update(name);
    const path = join(folder, name);
    if (statSync(path).isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** `run(threads)` must keep its folder. The result's `out` is what a command wrote, for later stages to read. */
async function compare({ threads }, job, run) {
  const [one, ours] = [await run(1), await run(threads)];
  const failed = (await digestOf(one.folder)) !== (await digestOf(ours.folder));
  rmSync(one.folder, { recursive: true });
  return {
    job: `${job}, ${threads} threads`,
    ours,
    peer: { name: 'twinbank, 1 thread', ...one },
    note: failed ? '**the bytes differ**' : 'the same bytes',
    failed,
    out: join(ours.folder, 'out'),
  };
}

const compareCommand = (bench, size, args) =>
  compare(bench, `\`${args[0]}\`, ${size}`, (threads) =>
    bench.stopwatch.command([...args, '--out', 'out'], threads, { keep: true }),
  );

/** Links the words of a corpus, parses its English, and extracts its phrases. Returns the files of links and trees. */
async function* corpusStages(bench, stem, languages) {
  const [flags, english] = [corpusFlags(languages), `${stem}.en`];
  const pairs = sizeOf(english, 'pairs');
  const linked = await compareCommand(bench, pairs, ['align-words', stem, ...flags]);
  yield linked;
  const parsed = await compareCommand(bench, sizeOf(english, 'sentences'), [
    'parse',
    english,
    '--lang',
    'en',
    '--tokenized',
  ]);
  yield parsed;
  yield compareCommand(bench, pairs, ['phrases', stem, ...flags, '--word-links', linked.out]);
  return { links: linked.out, targetTrees: parsed.out };
}

const languageModel = (bench, text) =>
  compareCommand(bench, sizeOf(text, 'sentences'), ['lm', 'train', text, '--tokenized']);

async function translation(bench, text) {
  const { model } = await bench.inputs.trained('best');
  return compareCommand(bench, `\`best\`, ${sizeOf(text, 'sentences')}`, ['translate', model, text, '--tokenized']);
}

async function* smallStages(bench) {
  const { inputs } = bench;
  const [flags, train] = [corpusFlags(GERMAN_ENGLISH), inputs.europarl('train')];
  const pairs = sizeOf(`${train}.en`, 'pairs');
  yield* corpusStages(bench, inputs.europarl('large'), GERMAN_ENGLISH);
  yield compareCommand(bench, pairs, ['align-trees', storedTrees(inputs), ...flags]);
  yield languageModel(bench, inputs.europarl('large.en'));
  yield translation(bench, inputs.europarl('test.de'));
  yield compareCommand(bench, `\`paper\`, ${pairs}`, ['train', train, ...flags, '--recipe', 'paper']);
}

async function* largeStages(bench) {
  const { inputs, stopwatch } = bench;
  const stem = inputs.hansardsExcerpt(LARGE_PAIRS);
  const request = { inputs: [stem], ...FRENCH_ENGLISH, ...(yield* corpusStages(bench, stem, FRENCH_ENGLISH)) };
  const job = `Tree links with induced French brackets, ${counted(LARGE_PAIRS, 'pairs')}, files left out, library`;
  yield compare(bench, job, (threads) => stopwatch.library('treeLinksLoaded', request, threads, { keep: true }));
  yield languageModel(bench, inputs.hansards('en'));
  yield translation(bench, inputs.unseenPairs(LARGE_TRANSLATION).source);
}

export async function* threads(bench) {
  if (bench.threads < 2) throw new Error('it needs --threads 2 or more');
  yield* smallStages(bench);
  if (!bench.large) return;
  const goal = bench.threads === 2 ? (ratio) => atLeast(ratio, 'x', LEAST_GAIN) : undefined;
  for await (const result of largeStages(bench)) yield { ...result, goal };
}
