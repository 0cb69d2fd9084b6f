// Times twinbank beside its peers: npm run bench -- DATA [options]
// Each job is a generator that takes the bench below and yields results (see report.js).
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../dist/cli/options.js';
import { Inputs } from './inputs.js';
import { http } from './jobs/http.js';
import { learning } from './jobs/learning.js';
import { treebankMemory, wordLinksMemory } from './jobs/memory.js';
import { previousBest, previousStages } from './jobs/previous.js';
import { longDocuments, sentences } from './jobs/sentences.js';
import { languageModel, parse, phrases, score, treeLinks, wordLinks } from './jobs/stages.js';
import { threads, threadsAtScale } from './jobs/threads.js';
import { scale, trainBest, trainMoses, trainPaper } from './jobs/training.js';
import { decode, length, responsiveness, translate } from './jobs/translation.js';
import { Stopwatch } from './measure.js';
import { formatResult, formatTable } from './report.js';

const JOBS = {
  'train-paper': trainPaper,
  'train-moses': trainMoses,
  'train-best': trainBest,
  decode,
  translate,
  sentences,
  'long-documents': longDocuments,
  'word-links': wordLinks,
  parse,
  'tree-links': treeLinks,
  phrases,
  lm: languageModel,
  score,
  responsiveness,
  http,
  learning,
  length,
  threads,
  scale,
};
/** These run when --previous is given. */
const PREVIOUS_JOBS = { 'previous-best': previousBest, 'previous-stages': previousStages };
/** These take up to an hour each, and run only when --only names them. */
const LONG_JOBS = {
  'threads-at-scale': threadsAtScale,
  'word-links-memory': wordLinksMemory,
  'treebank-memory': treebankMemory,
};
const ALL_JOBS = { ...JOBS, ...PREVIOUS_JOBS, ...LONG_JOBS };

function jobNames(text) {
  const names = text.split(',');
  if (names.every((name) => Object.hasOwn(ALL_JOBS, name))) return names;
  throw new InvalidArgumentError(`Choose from ${Object.keys(ALL_JOBS).join(', ')}.`);
}

/** Programs run in scratch folders, and npm moves to the package's root. */
const absolute = (path) => resolve(process.env.INIT_CWD ?? '', path);
const program = (name) => (name.includes('/') ? absolute(name) : name);

const command = new Command('bench')
  .description('Time twinbank beside its peers. Needs GNU time, and xz for --large.')
  .argument('<data>', 'the data folder, which holds europarl/, reference/, word-alignment/ and hansards/', absolute)
  .option('--only <jobs>', `some of ${Object.keys(ALL_JOBS).join(', ')}`, jobNames)
  .option('--repeat <n>', 'take the median of this many runs', wholeNumber(1), 1)
  .option('--threads <n>', 'for twinbank and the peers alike', wholeNumber(1), availableParallelism())
  .option('--large', 'add large inputs to word-links and lm, use them in threads, and add the scale job')
  .option('--mert', "run Moses's tuner, which takes several minutes")
  .optionsGroup('Peers (one that is left out is given by its time in another run, where there is one):')
  .option('--previous <dir>', 'a built copy of the previous release, with dist/ and node_modules/', absolute)
  .option('--moses <dir>', 'a built Moses, with bin/ and scripts/', absolute)
  .option('--mgiza <dir>', 'the folder of mgiza, mkcls, snt2cooc and merge_alignment.py', absolute)
  .option('--eflomal <program>', "eflomal's C program", program)
  .option('--sub-tree-aligner <program>', "the Sub-Tree Aligner's align", program)
  .option('--python <program>', "a Python with spaCy and spaCy's small German and English models", program)
  .option('--sacrebleu <program>', 'sacreBLEU', program)
  .parse();
const options = command.opts();
if (options.mert && !options.moses) command.error('error: --mert needs --moses');
const names =
  options.only ??
  Object.keys({ ...JOBS, ...(options.previous && PREVIOUS_JOBS) }).filter((name) => options.large || name !== 'scale');

const work = mkdtempSync(join(tmpdir(), 'twinbank-bench-'));
process.on('exit', () => rmSync(work, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));
const stopwatch = new Stopwatch(work, options.repeat);
const bench = { ...options, stopwatch, inputs: new Inputs(command.processedArgs[0], work, stopwatch, options.threads) };

const setting = [
  `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)} at the start`,
  `Node ${process.versions.node}`,
  `${options.threads} threads unless stated`,
  options.repeat > 1 ? `medians of ${options.repeat} runs` : 'single runs',
].join('; ');
const results = [];
const failed = [];
for (const name of names) {
  try {
    for await (const result of ALL_JOBS[name](bench)) {
      results.push(result);
      console.log(formatResult(result));
      if (result.failed) failed.push(result.job);
    }
  } catch (error) {
    failed.push(name);
    console.error(`${name} failed: ${error.message}`);
  }
}
console.log(`\n${formatTable(results)}\n${setting}.`);
if (failed.length > 0) {
  console.error(`Failed: ${failed.join('; ')}`);
  process.exitCode = 1;
}
