import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { madeUpPairs } from './support.js';

const pairs = madeUpPairs(300);
const lines = (side) => pairs.map((pair) => pair[side]);
/** Target 100 is lost, so the next 59 come early. Targets 200 to 239 belong to other sentences. */
const targets = lines('target')
  .toSpliced(160, 0, '')
  .toSpliced(100, 1)
  .toSpliced(200, 40, ...madeUpPairs(40, 2).map(({ target }) => target));
const FILES = { 'c.xx': `${lines('source').join('\n')}\n`, 'c.ka': `${targets.join('\n')}\n` };
const CORPUS = 'c --from xx --to ka --tokenized --threads 1'.split(' ');

test('check --clean repairs a slipped run, leaves out an unrelated one, and says so', () => {
  const path = scratch(FILES);
  const { stdout } = twinbank(['check', ...CORPUS, '--clean', 'clean.tsv'], { cwd: path() });
  expect(stdout).toMatch(/Repaired (5[789]|6\d) of the slipped pairs/);
  const written = readFileSync(path('clean.tsv'), 'utf8').trim().split('\n').slice(1);
  const right = pairs.map(({ source, target }) => `${source}\t${target}`);
  expect(written.filter((line) => !right.includes(line))).toEqual([]);
  expect(written).toEqual(expect.arrayContaining(right.slice(102, 158)));
});

test('check --clean --keep all changes nothing', () => {
  const path = scratch(FILES);
  twinbank(['check', ...CORPUS, '--clean', 'same', '--keep', 'all'], { cwd: path() });
  expect(readFileSync(path('same.ka'), 'utf8')).toBe(FILES['c.ka']);
});

test('train repairs the run, and remembers the right translations', () => {
  const cwd = scratch(FILES)();
  expect(twinbank(['train', ...CORPUS, '--out', 'model'], { cwd }).stderr).toMatch(
    /slipped.*Repaired \d+ .*left out \d+/,
  );
  const input = lines('source').slice(110, 120).join('\n');
  const { stdout } = twinbank(['translate', 'model', '--tokenized', '--threads', '1'], { cwd, input });
  expect(stdout.trim().split('\n')).toEqual(lines('target').slice(110, 120));
});

test("pairs with the user's own links are left out, not paired afresh", () => {
  const cwd = scratch({ ...FILES, links: targets.map((target) => (target ? '0-0\n' : '\n')).join('') })();
  const { status, stderr } = twinbank(['treebank', ...CORPUS, '--word-links', 'links', '--out', 'bank'], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/slipped.*pairs are left out/)]);
});
