import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { silentReporter } from '../../src/core/reporter.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { measureRoom } from '../../src/runtime/machine.js';
import { CapacityGuard, estimateNeeds } from '../../src/train/capacity.js';
import { RECIPE_NAMES, RECIPES } from '../../src/train/recipes.js';
import { CLI, twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';

const GB = 2 ** 30;
const PLENTY = { memory: 1000 * GB, freeMemory: 1000 * GB, disk: 1000 * GB };
const text = encodeText(new Array(1000).fill(new Array(25).fill('word')));
const THOUSAND_PAIRS = { source: text, target: text };

/** Reads thousands of pairs, and gives the refusal with the number that came before it. */
function readUntilRefused(guard) {
  for (let thousands = 0; ; thousands++) {
    try {
      guard.addPairs(THOUSAND_PAIRS);
    } catch ({ message }) {
      return { message, pairs: 1000 * thousands };
    }
  }
}

test.each([
  ['memory', { memory: 2 * GB }, /more than the 2.0 GB of memory/],
  ['disk', { disk: 0.5 * GB }, /more than the 512 MB of disk space/],
])('too little %s stops the reading, and the number of pairs that is named does fit', (_, room, cause) => {
  const { message, pairs } = readUntilRefused(new CapacityGuard(RECIPES.best, { ...PLENTY, ...room }, 2));
  expect(message).toMatch(cause);
  const named = Number(/About ([\d,]+) pairs/.exec(message)[1].replaceAll(',', ''));
  expect(named).toBeLessThan(pairs + 1000);
  expect(named).toBeGreaterThan(0.9 * pairs);
});

test('fewer threads, or no extra text, are advised where they would help', () => {
  const room = { ...PLENTY, memory: 0.5 * GB };
  expect(readUntilRefused(new CapacityGuard(RECIPES.best, room, 64)).message).toMatch(
    /No pair would fit. With --threads 1, about [\d,]+ would/,
  );
  const extraText = { sentences: { values: { length: 1e8 } } };
  expect(() => new CapacityGuard(RECIPES.best, room, 1).confirm(THOUSAND_PAIRS, extraText, silentReporter)).toThrow(
    /Without --lm-text/,
  );
});

test('a limit that no corpus could meet is told the least that would do', () => {
  const { message } = readUntilRefused(new CapacityGuard(RECIPES.best, { ...PLENTY, memory: 0.1 * GB }, 2));
  expect(message).toMatch(/No pair would fit. The smallest corpus needs about 200 MB/);
});

test('memory that other programs hold gives a warning, not a refusal', () => {
  const warnings = [];
  const reporter = { ...silentReporter, warn: (message) => warnings.push(message) };
  for (const freeMemory of [0.1 * GB, GB]) {
    new CapacityGuard(RECIPES.best, { ...PLENTY, freeMemory }, 2).confirm(THOUSAND_PAIRS, undefined, reporter);
  }
  expect(warnings).toEqual([expect.stringMatching(/about \d+ MB of memory, and 102 MB is free/)]);
});

test('the estimate rises with the corpus and the threads', () => {
  const size = fc.nat(1e9);
  fc.assert(
    fc.property(
      fc.constantFrom(...RECIPE_NAMES),
      size,
      size,
      fc.integer({ min: 1, max: 64 }),
      (name, tokens, more, threads) => {
        const less = estimateNeeds({ name }, { tokens, extraTokens: 0, threads });
        const larger = estimateNeeds({ name }, { tokens: tokens + more + 1, extraTokens: 0, threads });
        expect(larger.memory).toBeGreaterThan(less.memory);
        expect(larger.disk).toBeGreaterThan(less.disk);
        expect(estimateNeeds({ name }, { tokens, extraTokens: 0, threads: threads + 1 }).memory).toBeGreaterThan(
          less.memory,
        );
      },
    ),
  );
});

test('a folder that cannot be asked sets no limit on the disk', () => {
  const path = scratch();
  expect(measureRoom(path()).disk).toBeLessThan(Number.POSITIVE_INFINITY);
  expect(measureRoom(path('missing')).disk).toBe(Number.POSITIVE_INFINITY);
});

test("the command heeds a container's limit and leaves nothing behind, unless --max-memory allows more", () => {
  const out = scratch()('model');
  const train = ['train', KITCHEN, '--from', 'de', '--to', 'en', '--recipe', 'moses', '--threads', '1', '--out', out];
  const limit = 'data:text/javascript,process.constrainedMemory = () => 50 * 2 ** 20';
  const inContainer = (...args) =>
    spawnSync(process.execPath, ['--import', limit, CLI, ...train, ...args], { encoding: 'utf8' });
  expect(inContainer()).toMatchObject({ status: 1, stderr: expect.stringContaining('the 50 MB of memory') });
  expect(existsSync(out)).toBe(false);
  expect(inContainer('--max-memory', '1G').status).toBe(0);
  expect(twinbank([...train, '--max-memory', 'lots']).stderr).toMatch(/number of gigabytes/);
});
