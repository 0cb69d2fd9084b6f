// Whole trainings, on Europarl and at scale.
import { corpusFlags, counted, FRENCH_ENGLISH, GERMAN_ENGLISH, readLines, sizeOf } from '../inputs.js';
import { inTurn } from '../measure.js';
import { mert, mosesTraining } from '../peers/moses.js';
import { spacyOnBothSides, subTreeAligner } from '../peers/trees.js';
import { atMost, faster } from '../report.js';

/** The sum of its steps. Turning parses into brackets and pooling the treebank's phrases would cost the peers more. */
async function paperChain(bench, name, ...further) {
  const steps = [await mosesTraining(bench, 'paper'), await spacyOnBothSides(bench), await subTreeAligner(bench)];
  steps.push(...further);
  const describe = (step) => `${step.name} ${step.seconds.toFixed(1)} s${step.stored ? ' †' : ''}`;
  const peer = { name, ...inTurn(...steps), stored: steps.some((step) => step.stored) };
  return { peer, note: steps.map(describe).join('; '), goal: faster(5, 10) };
}

const pairsOf = (inputs) => sizeOf(inputs.europarl('train.de'), 'pairs');

export async function* trainPaper(bench) {
  const { inputs, stopwatch, threads } = bench;
  const ours = await inputs.trained('paper');
  const chain = await paperChain(bench, "The paper's chain");
  const job = `\`train --recipe paper\`, ${pairsOf(inputs)}`;
  yield { job, ours, ...chain };
  const request = { inputs: [inputs.europarl('train')], ...GERMAN_ENGLISH, recipe: 'paper' };
  yield { job: `${job}, library`, ours: await stopwatch.library('train', request, threads), peer: chain.peer };
}

export async function* trainMoses(bench) {
  const job = `\`train --recipe moses\`, ${pairsOf(bench.inputs)}`;
  yield { job, ours: await bench.inputs.trained('moses'), peer: await mosesTraining(bench, 'moses') };
}

export async function* trainBest(bench) {
  const ours = await bench.inputs.trained('best');
  const chain = await paperChain(bench, "The paper's chain and MERT", await mert(bench));
  yield { job: `\`train\` (\`best\`) with tuning, ${pairsOf(bench.inputs)}`, ours, ...chain };
}

/** The default recipe on a tenth of Hansards, then on all of it. Each runs once. */
export async function* scale({ inputs, stopwatch, threads }) {
  const train = (source, target) => {
    const args = ['train', '--source', source, '--target', target, ...corpusFlags(FRENCH_ENGLISH), '--out', 'model'];
    return stopwatch.command(args, threads, { repeat: 1 });
  };
  const whole = ['fr', 'en'].map((language) => inputs.hansards(language));
  const pairs = readLines(whole[0]).length;
  const fewer = Math.round(pairs / 10);
  const tenth = await train(
    ...whole.map((path, side) => inputs.write(`tenth-${side}`, readLines(path).slice(0, fewer))),
  );
  yield { job: `\`train\` (\`best\`), Hansards, ${counted(fewer, 'pairs')}`, ours: tenth };
  const ours = await train(...whole);
  const growth = ours.seconds / tenth.seconds;
  const limits = [
    atMost(ours.seconds / 60, ' min', 30, 12),
    atMost(ours.megabytes / 1024, ' GB', 8, 4),
    atMost(growth, '-fold', 12),
  ];
  yield {
    job: `\`train\` (\`best\`), Hansards, ${counted(pairs, 'pairs')}`,
    ours,
    goal: () => limits.join('; '),
    note: `${growth.toFixed(1)} times as long as a tenth of the pairs`,
  };
}
