// Decoding and translating.
import { createInterface } from 'node:readline';
import { counted, readLines, sizeOf, wordsOf } from '../inputs.js';
import { median } from '../measure.js';
import { moses2, moses2Decoding } from '../peers/moses.js';
import { atLeast, atMost, faster } from '../report.js';

/** Moses2's, with cube pruning and a pop limit of 400. */
const LEAST_MEAN_SCORE = -201.114;
const PIPED_LINES = 21;
/** A command that has not answered by then is waiting for the end of its input. */
const PATIENCE_MS = 60_000;
const SENTENCE_LENGTHS = [25, 100, 250, 1000];
const WORDS_AT_EACH_LENGTH = 4000;
const WARM_UP_LINES = 100;

export async function* decode(bench) {
  const { inputs, stopwatch } = bench;
  const text = inputs.reference('test.de');
  const ours = await stopwatch.library('decode', { ini: inputs.reference('moses.ini'), text }, 1);
  const peer = await moses2Decoding(bench);
  yield {
    job: `Decode ${sizeOf(text, 'sentences')}, 1 thread, loading left out, library`,
    ours,
    peer,
    goal: (ratio) => `${faster(1, 2)(ratio)}; score ${atLeast(ours.meanScore, '', LEAST_MEAN_SCORE)}`,
    note: `mean model score ${ours.meanScore.toFixed(3)} against ${peer.meanScore.toFixed(3)}`,
  };
}

export async function* translate(bench) {
  const { inputs, stopwatch, threads } = bench;
  const [{ model }, text] = [await inputs.trained('moses'), inputs.europarl('test.de')];
  const command = (...args) => stopwatch.command(['translate', ...args, '--tokenized'], threads);
  const peer = await moses2(bench);
  const size = `whole process, ${sizeOf(text, 'sentences')}`;
  const job = `\`translate\`, \`moses\` recipe, ${size}`;
  yield { job, ours: await command(model, text), peer, goal: faster(2, 4), note: 'Moses2 loads text tables' };
  yield { job: `${job}, library`, ours: await stopwatch.library('translate', { model, text }, threads), peer };
  const ours = await command(inputs.reference('moses.ini'), inputs.reference('test.de'));
  yield { job: `\`translate moses.ini\`, ${size}`, ours, peer, note: 'both load the same text tables' };
}

/** Pipes in one line at a time, and waits for its answer. The first wait includes starting the process. */
export async function timeAnswers(child, lines) {
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const giveUp = setTimeout(() => child.stdin.end(), PATIENCE_MS);
  const waits = [];
  for (const line of lines) {
    const start = performance.now();
    child.stdin.write(`${line}\n`);
    const { done } = await answers.next();
    waits.push((performance.now() - start) / 1000);
    if (done || child.stdin.writableEnded) break;
  }
  clearTimeout(giveUp);
  child.stdin.end();
  return { seconds: waits[0], cpu: undefined, laterWaits: waits.slice(1) };
}

export async function* responsiveness({ inputs, stopwatch, threads }) {
  const args = ['translate', (await inputs.trained('best')).model, '--tokenized'];
  const text = inputs.europarl('test.de');
  const lines = readLines(text);
  const converse = (child) => timeAnswers(child, lines.slice(0, PIPED_LINES));
  const first = await stopwatch.command(args, threads, { converse });
  if (first.laterWaits.length < PIPED_LINES - 1) throw new Error('a piped line was not answered until the input ended');
  const [usual, slowest] = [median(first.laterWaits), Math.max(...first.laterWaits)].map((s) =>
    counted(1000 * s, 'ms'),
  );
  yield {
    job: '`translate`, `best` recipe, from the start to the first sentence',
    ours: first,
    goal: () => atMost(first.seconds, ' s', 0.5),
    note: `each further piped line: median ${usual}, at most ${slowest}`,
  };
  const ours = await stopwatch.command([...args, text], threads);
  const rate = lines.length / ours.seconds;
  yield {
    job: `\`translate\`, \`best\` recipe, whole process, ${counted(lines.length, 'sentences')}`,
    ours,
    goal: () => atLeast(rate, ' a second', 100),
    note: counted(rate, 'sentences a second'),
  };
}

/** The same words, cut into sentences of each length. There is no punctuation to split them at. */
export async function* length({ inputs, stopwatch }) {
  const { model } = await inputs.trained('best');
  const lines = readLines(inputs.europarl('test.de'));
  const warmUp = inputs.write('warm-up.de', lines.slice(-WARM_UP_LINES));
  const words = wordsOf(lines.join(' ')).filter((word) => /\p{L}/u.test(word));
  let shortest;
  for (const size of SENTENCE_LENGTHS) {
    const sentence = (_, at) => words.slice(at * size, (at + 1) * size).join(' ');
    const text = inputs.write('long.de', Array.from({ length: WORDS_AT_EACH_LENGTH / size }, sentence));
    const ours = await stopwatch.library('translateWarm', { model, text, warmUp }, 1);
    shortest ??= ours;
    yield {
      job: `Translate ${counted(WORDS_AT_EACH_LENGTH, 'words')} in sentences of ${size}, \`best\`, 1 thread, loading left out, library`,
      ours,
      note: `a word takes ${(ours.seconds / shortest.seconds).toFixed(2)} times as long as in sentences of ${SENTENCE_LENGTHS[0]}`,
    };
  }
}
