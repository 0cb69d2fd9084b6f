import { expect, test } from 'vitest';
import { encodeText } from '../../src/corpus/corpus.js';
import { groupOf } from '../../src/corpus/runs.js';
import { chooseSlices } from '../../src/train/held-out.js';
import { RECIPES } from '../../src/train/recipes.js';

test.each([
  [800, 10],
  [4000, 50],
  [20_000, 100],
])('the slices of %i pairs are whole runs of %i, which their models do not see', (pairs, length) => {
  const text = encodeText(Array.from({ length: pairs }, (_, pair) => [`w${pair}`]));
  const slices = chooseSlices({ corpus: { source: text, target: text } }, undefined, RECIPES.best, { seed: 1 });
  expect(slices.length).toBeGreaterThan(0);
  for (const { group, heldOut, training } of slices) {
    const runs = new Set(heldOut.map((pair) => Math.floor(pair / length)));
    expect(heldOut).toHaveLength(runs.size * length);
    expect(new Set(heldOut.map((pair) => groupOf(pair, pairs)))).toEqual(new Set([group]));
    expect(training.filter((pair) => runs.has(Math.floor(pair / length)))).toHaveLength(0);
  }
});
