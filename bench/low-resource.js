// Trains on each small language's `train` files, and prints the scores on its `dev` files as a Markdown table.
//   npm run bench:low-resource -- DATA [--only best] [--directions es-shp,shp-es]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { readLines } from '../dist/io/text-input.js';
import { scoreTranslations } from '../dist/jobs/score.js';
import { trainStages } from '../dist/jobs/train.js';
import { translateLines } from '../dist/jobs/translate.js';
import { withRuntime } from '../dist/runtime/runtime.js';
import { savedStage } from '../dist/runtime/stages.js';
import { RECIPES } from '../dist/train/recipes.js';

const LANGUAGES = ['bzd', 'cni', 'hch', 'shp'];
const DIRECTIONS = [...LANGUAGES.map((language) => `es-${language}`), ...LANGUAGES.map((language) => `${language}-es`)];
const { best } = RECIPES;
const SYSTEMS = {
  best,
  'no unified spelling': { ...best, unifiesSpelling: false },
  'no lookalikes': { ...best, usesLookalikes: false },
  'not adapted': { ...best, adaptsToRareWords: false },
};

const command = new Command('low-resource')
  .argument('<data>', 'the data folder')
  .option('--only <systems>', `some of: ${Object.keys(SYSTEMS).join(', ')}`, (names) => names.split(','))
  .option('--directions <list>', 'such as es-shp,shp-es', (names) => names.split(','))
  .option('--threads <n>', 'worker threads', Number)
  .option('--work <folder>', 'keeps the translations, and the stages for another run; empty it when the code changes')
  .parse();
const { only = Object.keys(SYSTEMS), directions = DIRECTIONS, threads, work } = command.opts();

async function timed(run) {
  const start = performance.now();
  return { result: await run(), seconds: (performance.now() - start) / 1000 };
}

const characters = (lines) => [...lines.join('\n')].length;

async function measure(system, direction, job) {
  const [from, to] = direction.split('-');
  const stem = (part) => join(command.args[0], 'low-resource', from === 'es' ? to : from, part);
  const request = { recipe: SYSTEMS[system], inputs: [stem('train')], from, to, out: job.folder };
  const training = await timed(async () => (await trainStages(request, job)).result.model);
  const [lines, references] = [await readLines(`${stem('dev')}.${from}`), await readLines(`${stem('dev')}.${to}`)];
  const translating = await timed(() => translateLines({ model: training.result, settings: {} }, lines, job.executor));
  const hypotheses = translating.result.map(({ translation }) => translation);
  writeFileSync(join(job.folder, `${system}.${direction}.txt`), `${hypotheses.join('\n')}\n`);
  const scores = await scoreTranslations({ hypotheses, references: [references], metrics: ['chrf++', 'bleu'] }, job);
  const length = characters(hypotheses) / characters(references);
  return [
    ...[scores['chrf++'], scores.bleu, length].map((figure) => figure.toFixed(2)),
    ...[training.seconds, lines.length / translating.seconds].map(Math.round),
  ];
}

const folder = work ?? mkdtempSync(join(tmpdir(), 'twinbank-low-resource-'));
mkdirSync(folder, { recursive: true });
try {
  await withRuntime({ threads }, async (runtime) => {
    const job = { ...runtime, folder, stage: savedStage(folder, runtime) };
    const print = (cells) => console.log(`| ${cells.join(' | ')} |`);
    print(['System', 'Direction', 'chrF++', 'BLEU', 'Length', 'Training, s', 'Sentences a second']);
    print(['---', '---', '--:', '--:', '--:', '--:', '--:']);
    for (const system of only) {
      for (const direction of directions) print([system, direction, ...(await measure(system, direction, job))]);
    }
  });
} finally {
  if (!work) rmSync(folder, { recursive: true });
}
