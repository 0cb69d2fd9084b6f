// One thread against several, for each heavy stage. The outputs must be the same bytes.
// Small inputs are not judged, since a run of a few seconds is largely start-up: each thread compiles the code for
// itself, and a single thread has its compiling and garbage collection done on another core.
import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { corpusFlags, counted, FRENCH_ENGLISH, GERMAN_ENGLISH, sizeOf } from '../inputs.js';
import { median } from '../measure.js';
import { storedTrees } from '../peers/trees.js';
import { atLeast } from '../report.js';

/** Of two threads. */
const LEAST_GAIN = 1.7;
/** Pairs of Hansards, and sentences to translate. */
const LARGE = { pairs: 120_000, sentences: 2000 };
const FULL_SCALE = { pairs: 837_032, sentences: 10_000 };
/** Chance matters less in a round as long as this, so it is not repeated. */
const LONG_ROUND_SECONDS = 180;
/** On a virtual machine, memory that was just freed is ten times cheaper to take. Resting denies it to both runs. */
const REST_SECONDS = 12;

async function digestOf(folder) {
  const hash = createHash('sha256');
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    hash.update(name);
    const path = join(folder, name);
    if (statSync(path).isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk);
  }
  return hash.digest('hex');
}

/**
 * Runs one thread and several in turn, and gives the medians. `run(threads, options)` passes the options on to the
 * stopwatch. With `keep`, the result's `out` is what a command wrote, for later stages to read.
 */
async function compare({ threads, repeat, rest = 0 }, job, run, { keep } = {}) {
  if (threads < 2) throw new Error('it needs --threads 2 or more');
  const [ones, several, digests] = [[], [], new Set()];
  const isLong = () => ones.length > 0 && ones[0].seconds + several[0].seconds > LONG_ROUND_SECONDS;
  while (ones.length < repeat && !isLong()) {
    for (const runs of [ones, several]) {
      await setTimeout(1000 * rest);
      const result = await run(runs === ones ? 1 : threads, { keep: true, repeat: 1 });
      digests.add(await digestOf(result.folder));
      runs.push(result);
      if (!keep || result !== ones[0]) rmSync(result.folder, { recursive: true });
    }
  }
  const middle = (runs) => median(runs, ({ seconds }) => seconds);
  const ratios = ones.map((one, round) => (one.seconds / several[round].seconds).toFixed(2));
  const failed = digests.size > 1;
  return {
    job: `${job}, ${threads} threads`,
    ours: middle(several),
    peer: { name: 'twinbank, 1 thread', ...middle(ones) },
    note: `${failed ? '**the bytes differ**' : 'the same bytes'}; by round: ${ratios.join(', ')}`,
    failed,
    out: join(ones[0].folder, 'out'),
  };
}

const compareCommand = (bench, size, args, settings) =>
  compare(
    bench,
    `\`${args[0]}\`, ${size}`,
    (threads, options) => bench.stopwatch.command([...args, '--out', 'out'], threads, options),
    settings,
  );

/** Links the words of a corpus, parses its English, and extracts its phrases. Returns the files of links and trees. */
async function* corpusStages(bench, stem, languages) {
  const [flags, english] = [corpusFlags(languages), `${stem}.en`];
  const pairs = sizeOf(english, 'pairs');
  const linked = await compareCommand(bench, pairs, ['align-words', stem, ...flags], { keep: true });
  yield linked;
  const parsing = ['parse', english, '--lang', 'en', '--tokenized'];
  const parsed = await compareCommand(bench, sizeOf(english, 'sentences'), parsing, { keep: true });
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

async function* largeStages(bench, { pairs, sentences }) {
  const { inputs, stopwatch } = bench;
  const stem = inputs.hansardsExcerpt(pairs);
  const request = { inputs: [stem], ...FRENCH_ENGLISH, ...(yield* corpusStages(bench, stem, FRENCH_ENGLISH)) };
  const job = `Tree links with induced French brackets, ${counted(pairs, 'pairs')}, files left out, library`;
  yield compare(bench, job, (threads, options) => stopwatch.library('treeLinksLoaded', request, threads, options));
  // This takes only seconds even on the whole corpus, so it gets more rounds.
  yield languageModel({ ...bench, repeat: 2 * bench.repeat - 1 }, inputs.hansards('en'));
  yield translation(bench, inputs.unseenPairs(sentences).source);
  for (const command of ['treebank', 'train']) {
    const args = [command, stem, ...corpusFlags(FRENCH_ENGLISH)];
    yield compareCommand(bench, counted(pairs, 'pairs'), args);
  }
}

async function* judged(bench, sizes) {
  const goal = bench.threads === 2 ? (ratio) => atLeast(ratio, 'x', LEAST_GAIN) : undefined;
  for await (const result of largeStages({ ...bench, rest: REST_SECONDS }, sizes)) yield { ...result, goal };
}

export const threads = (bench) => (bench.large ? judged(bench, LARGE) : smallStages(bench));

export const threadsAtScale = (bench) => judged(bench, FULL_SCALE);
