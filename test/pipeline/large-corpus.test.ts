// Runs a copy of the build whose thresholds are so low that the example corpus counts as a large one.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statfsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/index.js';
import { CLI } from '../support/cli.js';
import { folderChecksums, KITCHEN, scratch } from '../support/files.js';
import { loweredBuild } from '../support/lowered-build.js';

const TEST = KITCHEN.replace(/train$/, 'test');
const CORPUS = [KITCHEN, '--from', 'de', '--to', 'en'];

/** These only cut the work up, or order it, and must not change a result. By module, then by constant. */
const CUTS = {
  'corpus/encode-lines': { ROOM_FOR_TOKENS: 64 },
  'inputs/load-corpus': { SHARD_CHARACTERS: 4000 },
  'inputs/load-text': { SHARD_CHARACTERS: 4000 },
  'lm/context-index': { SHARD_TOKENS: 500, LEAST_PART_SENTENCES: 50 },
  'lm/ngram-walker': { COMMON_WORD_SLOTS: 8 },
  'formats/arpa/writer': { LINES_PER_SHARD: 300 },
  'phrases/occurrences': { LEAST_SHARD_TOKENS: 60 },
  'phrases/target-counts': { MOST_ROOM: 64 },
  'io/lent-bytes': { PIECE_BYTES: 4096 },
  'tree-align/link-trees': { SHARD_PAIRS: 70 },
  'tree-align/induce/induce-trees': { SHARD_PAIRS: 70 },
  'translate/rewrite-corpus': { SHARD_SENTENCES: 70 },
  'train/stages': { LARGE_CORPUS: 100 },
};

/** With these, `align-words`, `check` and `treebank` keep every long array on disk. */
const ON_DISK = {
  ...CUTS,
  'core/columns': { MOST_HELD: 500 },
  'core/disk-array': { PIECE_LENGTH: 320 },
  'io/scratch': { READ_AHEAD: 100 },
  'store/container-reader': { COPIED_VALUES: 200 },
};

/** Past these, a stage learns from a sample or prunes. */
const SAMPLES = {
  'word-align/shard': { SHARD_CELLS: '{ least: 2000, most: 4000 }', MODEL1_CELLS: 10_000 },
  'decode/context/train': { MOST_WORDS_READ: 1000 },
  'decode/decoder': { MAX_KEPT_OPTIONS: 100 },
  'meaning/meaning': { SAMPLE_PAIRS: 300 },
  'phrases/reordering-prior': { SAMPLE_SENTENCES: 100 },
  'phrases/stem-scores': { MOST_CELLS: 1000 },
  'train/held-out': { MOST_TRAINING_PAIRS: 250 },
  'translate/preorder-training': { MOST_PAIRS: 200 },
  'tree-align/scored/fit-scoring': { SAMPLE_PAIRS: 100 },
};

const commandOf =
  (main) =>
  (...args) =>
    execFileSync(process.execPath, [main, ...args, '--quiet'], { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
const usual = commandOf(CLI);

const lowered = (thresholds, edits?) => commandOf(loweredBuild(thresholds, edits));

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
  const large = lowered(SAMPLES, { 'train/pruning': [/fromWords: (\d)e\d/g, 'fromWords: $1'] });
  large('train', ...CORPUS, '--threads', '1', '--out', path('model'));
  large('translate', path('model'), `${TEST}.de`, '--threads', '1', '--out', path('output'));
  const { bleu } = JSON.parse(usual('score', path('output'), '--ref', `${TEST}.en`, '--metrics', 'bleu', '--json'));
  expect(bleu).toBeGreaterThan(85);

  const { features } = (await loadModel(path('model'))).decoder;
  const [, bigrams, trigrams] = features.find(({ name }) => name === 'lm').model.ngramCounts;
  expect(trigrams).toBeLessThan(bigrams / 2);
});

describe('a corpus on disk', () => {
  const [german, english] = ['de', 'en'].map((code) =>
    readFileSync(`${KITCHEN}.${code}`, 'utf8').trimEnd().split('\n'),
  );
  /** A run that has slipped by one line, an empty side and a duplicate. */
  const slipped = english.map((line, at) => (at >= 100 && at < 160 ? english[at + 1] : line));
  const faulty = [
    ...german.map((line, at) => `${line} ||| ${slipped[at]}`),
    'Ja . ||| ',
    `${german[0]} ||| ${english[0]}`,
    '',
  ].join('\n');
  const LANGUAGES = CORPUS.slice(1);

  const run = (main, args, options = {}) =>
    spawnSync(process.execPath, [main, ...args], { encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  const withTemporary = (TMPDIR) => ({ env: { ...process.env, TMPDIR } });

  /** What a command prints and writes, when it reads the faulty corpus from a file, or from a pipe if it `isLarge`. */
  function resultsOf(main, [command, ...args], isLarge) {
    const [cwd, temporary] = [scratch({ corpus: faulty })(), scratch()()];
    const reading = isLarge ? ['-', '--threads', '2'] : ['corpus', '--threads', '1'];
    const { status, stdout, stderr } = run(main, [command, ...reading, ...LANGUAGES, ...args], {
      cwd,
      input: faulty,
      ...withTemporary(temporary),
    });
    expect(status, stderr).toBe(0);
    expect(stderr.includes('kept in temporary files')).toBe(isLarge);
    expect(readdirSync(temporary)).toEqual([]);
    return { stdout: stdout.replaceAll('standard input', 'corpus'), files: folderChecksums(cwd) };
  }

  test('gives the same links and reports, from a pipe and on two threads', () => {
    const large = loweredBuild(ON_DISK);
    for (const args of [
      ['align-words', '--save', 'aligner', '--out', 'links'],
      ['align-words', '--recipe', 'moses', '--json', '--lexicon', 'lex', '--lowercase'],
      ['check', '--json', '--clean', 'clean'],
    ]) {
      expect(resultsOf(large, args, true), args.join(' ')).toEqual(resultsOf(CLI, args, false));
    }
  });

  test.each([
    ['induced source trees', ['--no-parser', 'de']],
    ["the paper's linker", ['--no-parser', 'de', '--no-parser', 'en', '--recipe', 'paper']],
  ])('gives the same treebank with %s', (_, options) => {
    const corpus = scratch({ corpus: faulty })('corpus');
    const [fromLarge, fromUsual] = [lowered(ON_DISK), usual].map((twinbank) => {
      const out = scratch()('bank');
      twinbank('treebank', corpus, ...LANGUAGES, ...options, '--threads', '1', '--out', out);
      return folderChecksums(out);
    });
    expect(fromLarge).toEqual(fromUsual);
  });

  test.each([
    ['align-words', 'SIGKILL', 'round 1 of 5', 'word-align/tasks', /label: 'Linking words',\s+prepare\(.*\) \{/],
    ['treebank', 'SIGTERM', 'en trees', 'tree-align/link-trees', /label: 'Linking trees',\s+prepare\(.*\) \{/],
  ])('%s resumes after %s, and leaves no temporary file', async (command, signal, stage, module, lastTask) => {
    const [stopped, whole, temporary] = [scratch(), scratch(), scratch()()];
    const main = loweredBuild(ON_DISK, {
      [module]: [lastTask, '$& if (process.env.STOP) process.kill(process.pid, process.env.STOP);'],
    });
    const args = (path) => [command, ...CORPUS, '--threads', '1', '--out', path('result')];
    const { env } = withTemporary(temporary);
    expect(run(main, args(stopped), { env: { ...env, STOP: signal } }).signal).toBe(signal);
    expect(readdirSync(temporary)).toEqual([]);

    expect(run(main, args(stopped), { env }).stderr).toContain(`Reusing the finished stage "${stage}"`);
    usual(...args(whole));
    expect(readdirSync(stopped())).toEqual(['result']);
    expect(folderChecksums(stopped())).toEqual(folderChecksums(whole()));
  });

  const TMPFS = 0x01021994;
  test.runIf(existsSync('/dev/shm') && statfsSync('/dev/shm').type === TMPFS)(
    'does not go to a folder in memory',
    () => {
      const { stderr } = run(loweredBuild(ON_DISK), ['check', ...CORPUS, '--threads', '1'], withTemporary('/dev/shm'));
      expect(stderr).toMatch(/kept in temporary files in (?!\/dev\/shm)/);
    },
  );

  test('is refused with the cause, if the folder is missing or a treebank could not number it', () => {
    const path = scratch();
    const main = loweredBuild({ ...ON_DISK, 'jobs/build-treebank': { MOST_TOKENS: 2000 } });
    expect(run(main, ['check', ...CORPUS, '--threads', '1'], withTemporary(path('gone'))).stderr).toMatch(
      /gone: no such file or folder.*set TMPDIR/,
    );
    expect(run(main, ['treebank', ...CORPUS, '--threads', '1', '--out', path('bank')]).stderr).toMatch(
      /at most 2,000 tokens on each side, which is about \d+ of these pairs/,
    );
    expect(readdirSync(path())).toEqual([]);
  });
});
