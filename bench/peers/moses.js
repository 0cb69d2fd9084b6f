// mgiza, Moses's scripts, lmplz and Moses2. Each gives a named measurement; steps that jobs share run once.
import { join } from 'node:path';
import { linesOf, mean, readLines } from '../inputs.js';
import { inTurn } from '../measure.js';
import { stored } from '../report.js';

const POP_LIMIT = 400;
const MERT_ROUNDS = 10;
const REORDERING = ['-reordering', 'msd-bidirectional-fe'];

/** Runs steps of train-model.perl. With several threads, the two directions run side by side and share them. */
function trainingSteps({ moses, threads, inputs, stopwatch }, first, last, flags, options) {
  const corpus = ['-corpus', inputs.reference('train'), '-f', 'de', '-e', 'en', '-model-dir', '.'];
  const args = [...corpus, '-first-step', first, '-last-step', last];
  const parallel = threads > 1 ? ['-parallel', '-cores', threads] : ['-cores', 1];
  return stopwatch.run(join(moses, 'scripts/training/train-model.perl'), [...args, ...parallel, ...flags], options);
}

function giza(bench) {
  const flags = ['-external-bin-dir', bench.mgiza, '-mgiza', '-mgiza-cpus', Math.ceil(bench.threads / 2)];
  return bench.inputs.once('mgiza', () => trainingSteps(bench, 1, 2, flags, { keep: true }));
}

export async function lmplz({ moses, stopwatch }, text, memory = '1G') {
  const args = ['-o', 5, '-S', memory, '-T', '.', '--text', text, '--arpa', 'lm.arpa'];
  return { name: 'lmplz', ...(await stopwatch.run(join(moses, 'bin/lmplz'), args)) };
}

/** From the stored word links to gzipped phrase and reordering tables. */
export function mosesPhrases(bench) {
  const name = 'Moses';
  if (!bench.moses) return stored(name, 11.8);
  const links = ['-alignment-file', bench.inputs.reference('aligned'), '-alignment', 'grow-diag-final-and'];
  return bench.inputs.once('Moses phrases', async () => ({
    name,
    ...(await trainingSteps(bench, 4, 7, [...links, ...REORDERING])),
  }));
}

/** A whole untuned system, with the settings of twinbank's `paper` or `moses` recipe. */
export function mosesTraining(bench, recipe) {
  const name = 'mkcls, mgiza, Moses, lmplz';
  if (!bench.moses || !bench.mgiza) return stored(name, 42);
  return bench.inputs.once(`Moses ${recipe}`, async () => {
    const aligned = await giza(bench);
    const [forward, reverse] = ['giza.de-en', 'giza.en-de'].map((folder) => join(aligned.folder, folder));
    const links = ['-giza-f2e', forward, '-giza-e2f', reverse, '-alignment'];
    const tables =
      recipe === 'paper'
        ? [await trainingSteps(bench, 3, 6, [...links, 'grow-diag-final'])]
        : [await trainingSteps(bench, 3, 3, [...links, 'grow-diag-final-and']), await mosesPhrases(bench)];
    return { name, ...inTurn(aligned, ...tables, await lmplz(bench, bench.inputs.reference('train.en'))) };
  });
}

/** The stored moses.ini, with absolute paths. */
function absoluteIni(inputs) {
  const absolute = (line) => line.replace(/(?<=path=)\S+/, (name) => inputs.reference(name));
  return inputs.write('moses.ini', readLines(inputs.reference('moses.ini')).map(absolute));
}

export async function mert({ mert, moses, threads, inputs, stopwatch }) {
  if (!mert) return stored('MERT', 480, 530);
  const lowerCased = (name) => readLines(inputs.europarl(name)).map((line) => line.toLowerCase());
  const dev = ['dev.de', 'dev.en'].map((name) => inputs.write(name, lowerCased(name)));
  const args = [...dev, join(moses, 'bin/moses'), absoluteIni(inputs), '--mertdir', join(moses, 'bin')];
  const settings = ['--maximum-iterations', MERT_ROUNDS, '--threads', threads, `--decoder-flags=-threads ${threads}`];
  const script = join(moses, 'scripts/training/mert-moses.pl');
  return { name: 'MERT', ...(await stopwatch.run(script, [...args, ...settings], { repeat: 1 })) };
}

function runMoses2({ moses, inputs, stopwatch }, threads, reported) {
  const search = ['-search-algorithm', 1, '-cube-pruning-pop-limit', POP_LIMIT];
  const args = ['-f', absoluteIni(inputs), ...search, '-threads', threads, '-output-hypo-score', 'true'];
  return stopwatch.run(join(moses, 'bin/moses2'), args, { input: inputs.reference('test.de'), reported });
}

const MOSES2 = `Moses2, cube pruning ${POP_LIMIT}`;

/** The whole process, which loads the text tables. */
export async function moses2(bench) {
  if (!bench.moses) return stored(`${MOSES2}, 1 thread`, 6.9, 630);
  return { name: MOSES2, ...(await runMoses2(bench, bench.threads)) };
}

/** One thread, with loading left out, and with `meanScore`. */
export async function moses2Decoding(bench) {
  if (!bench.moses) return { ...stored(MOSES2, 3, 630), meanScore: -201.114 };
  const run = await runMoses2(bench, 1, (output, log) => ({
    // Both of its times count from the start of the process.
    seconds: log.match(/Decoding took (\S+)/)[1] - log.match(/Loaded : \[(\S+)\]/)[1],
    cpu: undefined,
    meanScore: mean(linesOf(output).map(Number.parseFloat)),
  }));
  return { name: MOSES2, ...run };
}
