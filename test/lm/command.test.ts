import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

const TEXT = 'The kettle boils.\n\nThe <s> kettle sings.\nA kettle boils.\n';

test('a model gives the same scores from ARPA and from the binary form, line for line', () => {
  const cwd = scratch({ text: TEXT })();
  twinbank(['lm', 'train', 'text', '--order', '3', '--lowercase', '--out', 'model.arpa.gz'], { cwd });
  twinbank(['lm', 'train', '--order', '3', '--lowercase', '--format', 'binary', '--out', 'model'], {
    cwd,
    input: TEXT,
  });
  const [arpa, binary] = ['model.arpa.gz', 'model'].map((model) =>
    twinbank(['lm', 'score', model, '--lowercase'], { cwd, input: 'THE kettle boils.\n\nA <s> teapot\n' }),
  );
  expect(arpa.stdout).toMatch(/^-[\d.]+\t0\n-[\d.]+\t0\n-[\d.]+\t1\n$/);
  expect(arpa.stderr).toMatch(/^Perplexity [\d.]+ on 10 tokens/);
  expect(binary).toEqual(arpa);
});

test('blank input is refused', () => {
  expect(twinbank(['lm', 'train'], { input: ' \n' })).toMatchObject({
    status: 1,
    stderr: 'error: standard input: there is no text to train on.\n',
  });
});

test("pruning counts in lmplz's form get the right form as an answer", () => {
  const { status, stderr } = twinbank(['lm', 'train', '--prune', '0', '0', '1']);
  expect(status).toBe(2);
  expect(stderr).toContain('--prune 0,0,1');
});

test('a text of many shards gives one model on one thread and on two, with every n-gram that it announces', async () => {
  const random = new Random(3);
  // Thousands of words follow "the", so its n-grams are shared out.
  const word = () => `word${random.below(1 + random.below(150))}`;
  const sentence = () => `the rare${random.below(3000)} ${Array.from({ length: 8 }, word).join(' ')}`;
  const path = scratch({ text: `${Array.from({ length: 40_000 }, sentence).join('\n')}\n` });
  for (const threads of ['1', '2']) {
    await twinbank(['lm', 'train', path('text'), '--order', '3', '--threads', threads, '--out', path(threads)]);
  }
  const arpa = readFileSync(path('1'), 'utf8');
  expect(readFileSync(path('2'), 'utf8') === arpa).toBe(true);
  const announced = Array.from(arpa.matchAll(/^ngram \d=(\d+)$/gm), ([, count]) => Number(count));
  const sections = arpa.split(/\n\\\d-grams:\n/).slice(1);
  expect(sections.map((section) => new Set(section.match(/(?<=^\S+\t)[^\t\n]+/gm)).size)).toEqual(announced);
  expect(announced[2]).toBeGreaterThan(200_000);
});
