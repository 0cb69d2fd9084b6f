// eflomal's C program, with the defaults of its Python wrapper. Numbering the words and symmetrising are not timed.
import { join } from 'node:path';
import { wordsOf } from '../inputs.js';

const SAMPLERS = 3;
const NULL_PRIOR = 0.2;
const HMM_WITH_FERTILITY = 3;
/** Longer sentences are given to it as empty. */
const MAX_WORDS = 1023;

/** A header of the sentence and word counts, then each sentence as its length and its words' numbers. */
function numbered(lines) {
  const numbers = new Map();
  const numberOf = (word) => numbers.get(word) ?? numbers.set(word, numbers.size).size - 1;
  const sentences = lines.map((line) => {
    const words = wordsOf(line.toLowerCase()).map(numberOf);
    return words.length > MAX_WORDS ? '0' : [words.length, ...words].join(' ');
  });
  return [`${lines.length} ${numbers.size}`, ...sentences];
}

/** The result also has the files of the `forward` and `reverse` links. */
export async function eflomal({ eflomal, threads, inputs, stopwatch }, source, target) {
  const last = Math.max(2, Math.round(5000 / Math.sqrt(source.length)));
  const earlier = Math.max(1, Math.floor(last / 4));
  const args = [
    ...['-s', inputs.write('eflomal.source', numbered(source)), '-t', inputs.write('eflomal.target', numbered(target))],
    ...['-m', HMM_WITH_FERTILITY, '-n', SAMPLERS, '-N', NULL_PRIOR],
    ...['-1', Math.max(2, earlier), '-2', earlier, '-3', last],
    ...['-f', 'forward', '-r', 'reverse', '-q'],
  ];
  const run = await stopwatch.run(eflomal, args, { env: { OMP_NUM_THREADS: threads }, keep: true });
  return { name: 'eflomal', ...run, forward: join(run.folder, 'forward'), reverse: join(run.folder, 'reverse') };
}
