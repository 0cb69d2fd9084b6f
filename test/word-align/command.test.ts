import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { linesOf, toyCorpus } from './toy-corpus.js';

const LANGUAGES = ['--from', 'xx', '--to', 'yy', '--tokenized'];
const text = (sentences: string[][]) => sentences.map((words) => `${words.join(' ')}\n`).join('');

function toyFolder(pairs: number, longest?: number) {
  const { source, target, truth } = toyCorpus(pairs, longest);
  source[2] = [];
  const path = scratch({ 'c.xx': text(source), 'c.yy': text(target), gold: linesOf(truth).slice(0, 2).join('\n') });
  return { path, run: (...args: string[]) => twinbank(['align-words', ...args], { cwd: path() }) };
}

test('one thread and two give the same links and the same saved aligner, which links its text as before', () => {
  const { path, run } = toyFolder(600, 80);
  const [one, two] = ['1', '2'].map((threads) => run('c', ...LANGUAGES, '--threads', threads, '--save', threads));
  expect(one.stderr).toContain('1 with an empty side');
  expect(one.stdout.split('\n').map((line) => line !== '')).toEqual(
    Array.from({ length: 601 }, (_, at) => at !== 2 && at !== 600),
  );
  expect(two.stdout).toBe(one.stdout);
  expect(readFileSync(path('2')).equals(readFileSync(path('1')))).toBe(true);
  expect(run('c', '--model', '1', '--tokenized', '--threads', '1').stdout).toBe(one.stdout);
  expect(run('c', '--model', '1', '--from', 'yy', '--to', 'xx')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('links xx to yy'),
  });
});

test('JSON gives links, probabilities and a score; gold links give an error rate; tables are written', () => {
  const { path, run } = toyFolder(300);
  const lines = run('c', ...LANGUAGES, '--json', '--lexicon', 'lex')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines[0].probabilities).toContainEqual([...lines[0].links[0], expect.closeTo(1, 1)]);
  expect(lines[0].score).toBeGreaterThan(0);
  expect(lines[2]).toEqual({ links: [], probabilities: [], score: null });
  expect(readFileSync(path('lex.f2e'), 'utf8')).toMatch(/^uuuv aaab (0\.9|1\.0)\d{6}$/m);
  expect(JSON.parse(run('c', ...LANGUAGES, '--evaluate', 'gold', '--json').stdout)).toMatchObject({ pairs: 2, aer: 0 });
});

test('two files are symmetrised alike in either order, and refused when they are one direction', () => {
  const cwd = scratch({ a: '0-0 0-1 3-4\n', b: '0-0 1-0 3-3\n', short: '' })();
  const run = (forward: string, reverse: string) =>
    twinbank(['align-words', '--forward', forward, '--reverse', reverse], { cwd });
  expect([run('a', 'b').stdout, run('b', 'a').stdout]).toEqual(['0-0 0-1 1-0 3-4\n', '0-0 0-1 1-0 3-4\n']);
  expect(run('a', 'a').stderr).toContain('look like the same direction');
  expect(run('a', 'short').stderr).toContain('a has 1 lines, but short has 0');
});

test('--save leaves a file of the user alone', () => {
  const { path, run } = toyFolder(5);
  const before = readFileSync(path('c.xx'));
  expect(run('c', ...LANGUAGES, '--save', 'c.xx').status).toBe(1);
  expect(readFileSync(path('c.xx'))).toEqual(before);
});

test('cluster options need --executor slurm, and that needs Slurm', () => {
  const { path, run } = toyFolder(5);
  expect(run('c', ...LANGUAGES, '--partition', 'long').status).toBe(2);
  const args = [CLI, 'align-words', 'c', ...LANGUAGES, '--executor', 'slurm'];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: path(),
    env: { PATH: path() },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("needs Slurm's scontrol command")]);
});
