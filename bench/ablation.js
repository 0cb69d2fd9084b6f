// Trains `best`, `moses`, and `best` with each part left out, and prints their test scores as Markdown tables.
//   npm run ablation -- DATA [--set europarl] [--only best,moses]
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { readLines } from '../dist/io/text-input.js';
import { Scorer, scoreTranslations } from '../dist/jobs/score.js';
import { trainStages } from '../dist/jobs/train.js';
import { translateLines } from '../dist/jobs/translate.js';
import { confidenceInterval, difference, resample } from '../dist/metrics/bootstrap.js';
import { withRuntime } from '../dist/runtime/runtime.js';
import { savedStage } from '../dist/runtime/stages.js';
import { RECIPES } from '../dist/train/recipes.js';
import { TRANSLATION_SETS } from './translation-sets.js';

const { best, moses } = RECIPES;
const without = (changes) => ({ recipe: { ...best, ...changes } });
const besides = (...names) => best.features.filter((name) => !names.includes(name));

const SYSTEMS = {
  best: { recipe: best },
  moses: { recipe: moses },
  'no treebank': { recipe: best, treebank: false },
  'no source reordering': without({ preorders: false }),
  'no context network': without({ features: besides('context-network') }),
  'no stem scores': without({ stemLengths: [] }),
  'no class, tag or operation models': without({
    wordClasses: [],
    features: besides('class-models', 'tag-model', 'operation-sequence', 'tag-operations'),
  }),
  'no guesses or compound splitting': without({ guessesWords: false, splitsCompounds: false }),
};

const command = new Command('ablation')
  .argument('<data>', 'the data folder')
  .addOption(new Option('--set <name>', 'the corpora').choices(Object.keys(TRANSLATION_SETS)).default('europarl'))
  .option('--only <systems>', `some of: ${Object.keys(SYSTEMS).join(', ')}`, (names) => names.split(','))
  .option('--directions <list>', 'such as de-en,en-es', (names) => names.split(','))
  .option('--threads <n>', 'worker threads', Number)
  .option('--seed <n>', 'for training', Number)
  .option('--work <folder>', 'keeps the stages for another run; empty it when the code changes')
  .parse();
const { set, only = Object.keys(SYSTEMS), directions, threads, seed, work } = command.opts();

async function measure(system, { from, to, tokenized, train, dev, test }, job) {
  const request = { ...system, inputs: [train], dev, from, to, tokenized, out: job.folder };
  const { model } = (await trainStages(request, job)).result;
  // The stored translations are left out, so that a test sentence that also occurs in training earns nothing.
  const setup = { model: { ...model, memory: undefined }, settings: { tokenized } };
  const hypotheses = await job.stage('test', { setup, lines: await readLines(`${test}.${from}`) }, async ({ lines }) =>
    (await translateLines(setup, lines, job.executor)).map(({ translation }) => translation),
  );
  const references = [await readLines(`${test}.${to}`)];
  const options = { language: to, lowercase: true, metrics: ['bleu', 'chrf', 'meteor'] };
  const scores = await scoreTranslations({ hypotheses, references, ...options }, job);
  const cased = await scoreTranslations({ hypotheses, references, metrics: ['bleu'] }, job);
  const scorer = await Scorer.open(references, { ...options, metrics: ['bleu'] });
  const [resampled] = resample(await scorer.measure(hypotheses, job), 1);
  return { ...scores, cased: cased.bleu, resampled };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const signed = (value) => `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(2)}`;

/** The mean change over the directions, with the 95% interval of a paired bootstrap. */
function change(results, baseline) {
  const changes = results.map(({ resampled }, at) => difference(resampled, baseline[at].resampled));
  const samples = changes[0].samples.map((_, draw) => mean(changes.map((one) => one.samples[draw])));
  const { low, high } = confidenceInterval({ samples });
  return `${signed(mean(results.map(({ bleu }, at) => bleu - baseline[at].bleu)))} (${signed(low)} to ${signed(high)})`;
}

const folder = work ?? mkdtempSync(join(tmpdir(), 'twinbank-ablation-'));
mkdirSync(folder, { recursive: true });
try {
  await withRuntime({ threads, seed }, async (runtime) => {
    const job = { ...runtime, folder, stage: savedStage(folder, runtime) };
    const all = await TRANSLATION_SETS[set](command.args[0], folder);
    const corpora = all.filter(({ from, to }) => directions?.includes(`${from}-${to}`) ?? true);
    const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
    const headings = [
      'System',
      ...corpora.map(({ from, to }) => `${from}→${to}`),
      'Mean',
      'Change (95%)',
      'chrF',
      'METEOR',
      'Cased BLEU',
    ];
    print(headings);
    print(headings.map((_, column) => (column === 0 ? '---' : '--:')));
    let first;
    for (const name of only) {
      const results = [];
      for (const corpus of corpora) {
        results.push(await measure(SYSTEMS[name], corpus, job));
        const { bleu, chrf, meteor, cased } = results.at(-1);
        console.error(
          name,
          corpus.from,
          corpus.to,
          [bleu, chrf, meteor, cased].map((score) => score.toFixed(2)).join(' '),
        );
      }
      const average = (metric) => mean(results.map((result) => result[metric])).toFixed(2);
      const bleu = results.map((result) => result.bleu.toFixed(2));
      print([
        name,
        ...bleu,
        average('bleu'),
        first ? change(results, first) : '',
        ...['chrf', 'meteor', 'cased'].map(average),
      ]);
      first ??= results;
    }
  });
} finally {
  if (!work) rmSync(folder, { recursive: true });
}
