// The same commands in this build and in a build of the previous release, in turn. Each build uses its own models.
import { join } from 'node:path';
import { corpusFlags, GERMAN_ENGLISH, readLines } from '../inputs.js';
import { median } from '../measure.js';
import { storedTrees } from '../peers/trees.js';
import { faster } from '../report.js';
import { timeAnswers } from './translation.js';

const PEER = 'The previous release';
const LANGUAGES = corpusFlags(GERMAN_ENGLISH);
/** A job of a second or so is run at least this often, since its time varies by a tenth. */
const SHORT_JOB_RUNS = 5;

/**
 * The median run of each build. `argsOf` is given `ours` or `peer`. The builds take turns, so that a drift in the
 * machine's speed falls on both.
 */
async function inBothBuilds(bench, argsOf, { threads = bench.threads, runs = SHORT_JOB_RUNS, ...options } = {}) {
  if (!bench.previous) throw new Error('it needs --previous');
  const timed = { ours: [], peer: [] };
  for (let run = 0; run < Math.max(runs, bench.repeat); run++) {
    for (const [side, build] of Object.entries({ ours: undefined, peer: bench.previous })) {
      timed[side].push(await bench.stopwatch.command(argsOf(side), threads, { ...options, build, repeat: 1 }));
    }
  }
  const [ours, peer] = [timed.ours, timed.peer].map((own) => median(own, ({ seconds }) => seconds));
  return { ours, peer: { name: PEER, ...peer } };
}

async function train(bench, flags, runs) {
  const args = ['train', bench.inputs.europarl('train'), ...flags, '--out', 'model'];
  const trained = await inBothBuilds(bench, () => args, { runs, keep: true });
  return { trained, modelOf: (side) => join(trained[side].folder, 'model') };
}

/** The default recipe, as a user runs it: on text that is taken as raw. */
export async function* previousBest(bench) {
  const { inputs } = bench;
  const { trained, modelOf } = await train(bench, ['--dev', inputs.europarl('dev'), '--from', 'de', '--to', 'en'], 1);
  yield { job: '`train` (`best`) with `--dev`', ...trained, goal: faster(1, 2) };

  const text = inputs.europarl('test.de');
  const translated = await inBothBuilds(bench, (side) => ['translate', modelOf(side), text], { runs: 3 });
  yield { job: '`translate`, `best` recipe, 1,000 sentences', ...translated, goal: faster(1.3, 2) };

  const converse = (child) => timeAnswers(child, readLines(text).slice(0, 1));
  const first = await inBothBuilds(bench, (side) => ['translate', modelOf(side)], { converse });
  yield { job: '`translate`, `best` recipe, to the first sentence', ...first, goal: faster(0.77, 1) };
}

/** By job: the command, and its threads if they are not the benchmark's. */
function stageCommands(inputs) {
  const reference = (name) => inputs.reference(name);
  const links = ['--word-links', reference('aligned.grow-diag-final-and')];
  const tables = ['--out', 'phrases.gz', '--reordering-table', 'reordering.gz'];
  const trees = [storedTrees(inputs), ...LANGUAGES, '--recipe', 'paper', '--lexicon', reference('lex')];
  const parsed = ['--lang', 'de', '--tokenized', '--format', 'conllu', '--out', 'parsed.conllu'];
  return {
    '`translate moses.ini`': [['translate', reference('moses.ini'), reference('test.de'), '--tokenized']],
    '`align-words`': [['align-words', reference('train'), ...LANGUAGES]],
    '`parse`, 1 thread': [['parse', inputs.europarl('train.de'), ...parsed], 1],
    '`align-trees --recipe paper`': [['align-trees', ...trees, '--out', 'linked']],
    '`phrases`': [['phrases', reference('train'), ...LANGUAGES, ...links, ...tables]],
    '`lm train`': [['lm', 'train', reference('train.en'), '--tokenized', '--out', 'lm.arpa']],
    '`score`': [['score', reference('test.1best'), '--ref', reference('test.en'), '--metrics', 'bleu,chrf,ter']],
  };
}

export async function* previousStages(bench) {
  const goal = faster(1);
  const paper = await train(bench, [...LANGUAGES, '--recipe', 'paper'], 3);
  yield { job: '`train --recipe paper`', ...paper.trained, goal };

  const { modelOf } = await train(bench, [...LANGUAGES, '--recipe', 'moses'], 1);
  const translate = (side) => ['translate', modelOf(side), bench.inputs.europarl('test.de'), '--tokenized'];
  yield { job: '`translate`, `moses` recipe', ...(await inBothBuilds(bench, translate)), goal };

  for (const [job, [args, threads]] of Object.entries(stageCommands(bench.inputs))) {
    yield { job, ...(await inBothBuilds(bench, () => args, { threads })), goal };
  }
}
