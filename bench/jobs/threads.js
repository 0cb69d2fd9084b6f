// One thread against several, for each heavy stage. The outputs must be the same bytes.
import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { corpusFlags, GERMAN_ENGLISH, sizeOf } from '../inputs.js';
import { storedTrees } from '../peers/trees.js';
import { atLeast } from '../report.js';
import { SCORED_SENTENCES } from './stages.js';

/** Of two threads. */
const LEAST_GAIN = 1.7;

async function digestOf(folder) {
  const hash = createHash('sha256');
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    hash.update(name);
    const path = join(folder, name);
    if (statSync(path).isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk);
  }
  return hash.digest('hex');
}

/** Each stage is the size of its input, and its command. */
async function* stagesOf({ inputs, large }) {
  const flags = corpusFlags(GERMAN_ENGLISH);
  const [small, corpus, english] = ['train', 'large', 'large.en'].map((name) => inputs.europarl(name));
  const [smallPairs, pairs] = [sizeOf(`${small}.en`, 'pairs'), sizeOf(english, 'pairs')];
  const sentences = (path) => sizeOf(path, 'sentences');
  yield [pairs, ['align-words', corpus, ...flags]];
  yield [sentences(english), ['parse', english, '--lang', 'en', '--tokenized']];
  yield [smallPairs, ['align-trees', storedTrees(inputs), ...flags]];
  const linking = ['align-words', corpus, ...flags, '--out', 'links'];
  const { folder } = await inputs.stopwatch.command(linking, inputs.threads, { keep: true, repeat: 1 });
  yield [pairs, ['phrases', corpus, ...flags, '--word-links', join(folder, 'links')]];
  const text = large ? inputs.hansards('en') : english;
  yield [sentences(text), ['lm', 'train', text, '--tokenized']];
  const { hypotheses, reference } = await inputs.unseen(SCORED_SENTENCES);
  yield [sentences(reference), ['score', hypotheses, '--ref', reference]];
  const test = inputs.europarl('test.de');
  yield [`\`best\`, ${sentences(test)}`, ['translate', (await inputs.trained('best')).model, test, '--tokenized']];
  for (const recipe of large ? ['paper', 'best'] : ['paper']) {
    yield [`\`${recipe}\`, ${smallPairs}`, ['train', small, ...flags, '--recipe', recipe]];
  }
}

export async function* threads(bench) {
  const { stopwatch, threads } = bench;
  if (threads < 2) throw new Error('it needs --threads 2 or more');
  const run = async (args, count) => {
    const measured = await stopwatch.command([...args, '--out', 'out'], count, { keep: true });
    const digest = await digestOf(measured.folder);
    rmSync(measured.folder, { recursive: true });
    return { ...measured, digest };
  };
  for await (const [size, args] of stagesOf(bench)) {
    const [one, ours] = [await run(args, 1), await run(args, threads)];
    const failed = one.digest !== ours.digest;
    yield {
      job: `\`${args[0]}\`, ${size}, ${threads} threads`,
      ours,
      peer: { name: 'twinbank, 1 thread', ...one },
      goal: threads === 2 ? (ratio) => atLeast(ratio, 'x', LEAST_GAIN) : undefined,
      note: failed ? '**the bytes differ**' : 'the same bytes',
      failed,
    };
  }
}
