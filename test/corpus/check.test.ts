import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { filterPairs, usablePairs } from '../../src/corpus/filter.js';
import { consecutiveOrigins } from '../../src/corpus/origins.js';
import { describeSlips, matchPairs } from '../../src/corpus/slips.js';
import { checkCorpus } from '../../src/jobs/check-corpus.js';
import { openRuntime } from '../../src/runtime/runtime.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { textOf } from '../support/text.js';

/** 300 sentences in two made-up languages that translate word for word. */
const random = new Random(7);
const meanings = Array.from({ length: 300 }, () =>
  Array.from({ length: 4 + random.below(16) }, () => random.below(150)),
);
const spell = (prefix) =>
  meanings.map((words) =>
    words.map((word) => prefix + String.fromCharCode(97 + (word % 26), 97 + word / 26)).join(' '),
  );
const [source, target] = [spell('s'), spell('to')];

const corpusOf = (sources, targets) => ({ source: textOf(...sources), target: textOf(...targets) });
const filesOf = (sources, targets) => scratch({ 'c.en': `${sources.join('\n')}\n`, 'c.de': `${targets.join('\n')}\n` });
const check = (path, options = {}) =>
  checkCorpus({ inputs: [path], from: 'en', to: 'de' }, options, openRuntime({ threads: 1 }));
const words = (count) => Array(count).fill('w').join(' ');

test('the filter keeps long verses, and counts what it leaves out by cause', () => {
  const { kept, summary } = filterPairs(
    corpusOf([words(130), '', words(201), 'a'], [words(110), 'a', words(190), words(10)]),
  );
  expect([...kept]).toEqual([0]);
  expect(summary).toMatch(
    /Kept 1 of 4 .* 1 with an empty side, 1 with a side of more than 200 tokens, 1 with one side over 9 times/,
  );
  expect(() => usablePairs(corpusOf(['', 'a'], ['b', '']))).toThrow(/no usable pair.*2 with an empty side/);
});

test('a sound corpus has no problems and no warning', async () => {
  expect((await check(filesOf(source, target)('c'))).problems).toEqual([]);
  expect(matchPairs(corpusOf(source, target)).slips).toEqual([]);
});

test('an empty file, as a failed export leaves, is refused', async () => {
  await expect(check(scratch({ 'a.csv': '' })('a.csv'))).rejects.toThrow(/no sentence pairs/);
});

test('each kind of faulty pair is reported at its line, and left out of the cleaned corpus', async () => {
  const path = filesOf(
    source.with(19, source[2]).with(39, words(250)),
    target.with(9, ' ').with(19, target[2]).with(29, source[29].toUpperCase()).with(49, target[200]),
  );
  const { problems, cleaned } = await check(path('c'), { clean: path('clean'), keep: ['duplicate'] });
  expect(problems.map(({ kind, line }) => `${line} ${kind}`)).toEqual([
    '10 empty',
    '20 duplicate',
    '30 copied',
    '40 overlong',
    '50 mismatched',
  ]);
  expect(problems[1]).toMatchObject({ file: path('c.en'), message: 'the same pair as line 3' });
  expect(cleaned?.pairs).toBe(296);
  expect(readFileSync(path('clean.de'), 'utf8').split('\n').slice(8, 10)).toEqual([target[8], target[10]]);
});

test.each([
  [100, 112, 1],
  [0, 40, 3],
  [60, 300, 1],
])('pairs %i to %i, slipped by %i, are one run with that offset', (start, end, by) => {
  const run = target.slice(start, end);
  const corpus = corpusOf(source, target.toSpliced(start, run.length, ...run.slice(by), ...run.slice(0, by)));
  const [slip, ...others] = matchPairs(corpus).slips;
  expect([slip.offset, others]).toEqual([-by, []]);
  expect(Math.abs(slip.start - start) + Math.abs(slip.end - end)).toBeLessThanOrEqual(2);
  expect(describeSlips([slip], consecutiveOrigins('c', 300))).toMatch(/slipped.*too early/);
});

test('unequal line counts are refused with both counts and the place of the drift', async () => {
  await expect(check(filesOf(source, target.toSpliced(120, 1))('c'))).rejects.toThrow(
    /has 300 lines, but .* has 299\. .* near line 121:/,
  );
  await expect(check(filesOf(source.toSpliced(200, 2).toSpliced(80, 1), target)('c'))).rejects.toThrow(
    /near line (81|200):/,
  );
  await expect(check(scratch({ 'c.en': '', 'c.de': 'a\n' })('c'))).rejects.toThrow(/has 0 lines/);
});

test("cleaning replaces its own earlier result, but never its input or a user's file", async () => {
  const path = scratch({ 'c.en': 'a\n', 'c.de': 'b\n', 'mine.de': 'precious' });
  for (const _ of [1, 2]) await check(path('c'), { clean: path('clean') });
  await expect(check(path('clean'), { clean: path('clean') })).rejects.toThrow(/being read/);
  await expect(check(path('c'), { clean: path('mine') })).rejects.toThrow(/did not write/);
  expect(() => readFileSync(path('mine.en'))).toThrow();
});

test('the command reports by file, line and id', () => {
  const cwd = scratch({ 'v.csv': 'Verse,en,de\n1:1,Light,Licht\n1:2,Water,\n' })();
  expect(twinbank(['check', 'v.csv', '--id-column', 'Verse'], { cwd })).toMatchObject({
    status: 0,
    stdout: 'v.csv:3: empty: the target is empty (id 1:2)\nChecked 2 pairs (en to de): 1 empty.\n',
  });
  const { stdout } = twinbank(['check', '-', '--from', 'en', '--to', 'de', '--json'], { input: 'a ||| b\na ||| b\n' });
  expect(JSON.parse(stdout)).toMatchObject({ pairs: 2, counts: { duplicate: 1 }, problems: [{ line: 2 }] });
});

test.each([
  ['train', '--dev', 1, /other.en.*slipped/],
  ['experiment', '--test', 1, /other.en.*slipped/],
  ['train', '--dev', 0, /300 of the 300 sentences to tune on also occur/],
])('%s warns of a %s set that has slipped by %i or repeats the corpus', (command, flag, by, warning) => {
  const texts = {
    'c.en': source,
    'c.de': target,
    'other.en': source,
    'other.de': [...target.toSpliced(100, by), ...target.slice(100, 100 + by)],
  };
  const path = scratch(Object.fromEntries(Object.entries(texts).map(([name, lines]) => [name, lines.join('\n')])));
  const options = '--from en --to de --tokenized --recipe paper --no-parser en --no-parser de --threads 1'.split(' ');
  const { status, stderr } = twinbank([command, path('c'), flag, path('other'), ...options, '--out', path('out')]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(warning)]);
});
