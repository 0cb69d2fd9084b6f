// Runs a copy of the build whose thresholds are so low that the example corpus counts as a large one.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/index.js';
import { CLI } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TEST = KITCHEN.replace(/train$/, 'test');
const CORPUS = [KITCHEN, '--from', 'de', '--to', 'en'];

/** These only cut the work up, or order it, and must not change a result. By module, then by constant. */
const CUTS = {
  'corpus/encode-lines': { ROOM_FOR_TOKENS: 64 },
  'inputs/load-corpus': { SHARD_CHARACTERS: 4000 },
  'inputs/load-text': { SHARD_CHARACTERS: 4000 },
  'lm/context-index': { SHARD_TOKENS: 500, LEAST_PART_SENTENCES: 50 },
  'lm/ngram-walker': { COMMON_WORD_SLOTS: 8 },
  'formats/arpa/writer': { LINES_PER_SHARD: 300, LINES_PER_PIECE: 100 },
  'phrases/occurrences': { LEAST_SHARD_TOKENS: 60 },
  'phrases/target-counts': { MOST_ROOM: 64 },
  'io/lent-bytes': { PIECE_BYTES: 4096 },
  'tree-align/link-trees': { SHARD_PAIRS: 70 },
  'tree-align/induce/induce-trees': { SHARD_PAIRS: 70 },
  'translate/rewrite-corpus': { SHARD_SENTENCES: 70 },
  'train/stages': { LARGE_CORPUS: 100 },
};

/** Past these, a stage learns from a sample or prunes. */
const SAMPLES = {
  'word-align/shard': { SHARD_CELLS: '{ least: 2000, most: 4000 }', MODEL1_CELLS: 10_000 },
  'decode/context/train': { MOST_WORDS_READ: 1000 },
  'decode/decoder': { MAX_KEPT_OPTIONS: 100 },
  'meaning/meaning': { SAMPLE_PAIRS: 300 },
  'phrases/reordering-prior': { SAMPLE_SENTENCES: 100 },
  'train/held-out': { MOST_TRAINING_PAIRS: 250 },
  'translate/preorder-training': { MOST_PAIRS: 200 },
  'tree-align/scored/fit-scoring': { SAMPLE_PAIRS: 100 },
};

const commandOf =
  (main) =>
  (...args) =>
    execFileSync(process.execPath, [main, ...args, '--quiet'], { encoding: 'utf8', maxBuffer: 1 << 28 });
const usual = commandOf(CLI);

function lowered(thresholds, edits = {}) {
  const path = scratch();
  for (const name of ['dist', 'package.json']) cpSync(ROOT + name, path(name), { recursive: true });
  for (const name of ['node_modules', 'models']) symlinkSync(ROOT + name, path(name), 'junction');
  const replace = (module, pattern, text) => {
    const code = readFileSync(path(`dist/${module}.js`), 'utf8');
    expect(code.search(pattern), `${pattern} in ${module}`).not.toBe(-1);
    writeFileSync(path(`dist/${module}.js`), code.replace(pattern, text));
  };
  for (const [module, constants] of Object.entries(thresholds)) {
    for (const [name, value] of Object.entries(constants)) {
      replace(module, new RegExp(`(?<=const ${name} = )[^;]+`), String(value));
    }
  }
  for (const [module, [pattern, text]] of Object.entries(edits)) replace(module, pattern, text);
  return commandOf(path('dist/cli/program.js'));
}

test('tables and language models do not depend on how the work is cut', () => {
  const large = lowered(CUTS);
  const phrases = ['phrases', ...CORPUS, '--smoothing', 'kneser-ney', '--threads', '2'];
  expect(large(...phrases)).toBe(usual(...phrases));
  const lm = ['lm', 'train', `${KITCHEN}.en`, '--lang', 'en', '--prune', '0,0,1', '--threads', '2'];
  expect(
    large(...lm)
      .split('\n')
      .sort(),
  ).toEqual(
    usual(...lm)
      .split('\n')
      .sort(),
  );
});

test('a model trained in small shards, and tuned before it is built, translates as the usual one does', () => {
  const [fromLarge, fromUsual] = [lowered(CUTS), usual].map((twinbank) => {
    const out = scratch()('model');
    twinbank('train', ...CORPUS, '--no-parser', 'en', '--threads', '1', '--out', out);
    return twinbank('translate', out, `${TEST}.de`, '--n-best', '3', '--threads', '1');
  });
  expect(fromLarge).toBe(fromUsual);
});

test('a model that is pruned, and learnt in part from samples, still translates well', async () => {
  const path = scratch();
  const large = lowered(SAMPLES, { 'train/pruning': [/fromWords: (\d)e6/g, 'fromWords: $1'] });
  large('train', ...CORPUS, '--threads', '1', '--out', path('model'));
  large('translate', path('model'), `${TEST}.de`, '--threads', '1', '--out', path('output'));
  const { bleu } = JSON.parse(usual('score', path('output'), '--ref', `${TEST}.en`, '--metrics', 'bleu', '--json'));
  expect(bleu).toBeGreaterThan(85);

  const { features } = (await loadModel(path('model'))).decoder;
  const [, bigrams, trigrams] = features.find(({ name }) => name === 'lm').model.ngramCounts;
  expect(trigrams).toBeLessThan(bigrams / 2);
});
