import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { LanguageModel } from '../../src/lm/language-model.js';
import { flatten } from '../../src/store/container.js';
import { MODEL_FORMAT } from '../../src/store/formats.js';
import { loadModel } from '../../src/store/model-folder.js';
import { quantizeModel } from '../../src/train/quantize.js';
import { RECIPES } from '../../src/train/recipes.js';
import { Translator } from '../../src/translate/translator.js';

const load = () => loadModel(fileURLToPath(new URL('../fixtures/format-1/model', import.meta.url)));
const exact = await load();
const quantized = quantizeModel(exact);

test('only the best recipe quantises', () => {
  expect(Object.keys(RECIPES).filter((name) => RECIPES[name].quantizes)).toEqual(['best']);
});

test('a quantised model is smaller, translates alike, and leaves the exact one as it was', async () => {
  const bytesOf = ({ memory, learnt, ...model }) =>
    flatten(MODEL_FORMAT.shape.store(model, 'model')).arrays.reduce((sum, array) => sum + array.byteLength, 0);
  expect(bytesOf(quantized)).toBeLessThan(0.8 * bytesOf(exact));
  expect(new Translator(quantized).translate('Die Suppe ist im Ofen.').translation).toBe('The broth is in the oven.');
  expect(exact.decoder).toEqual((await load()).decoder);
});

test('every score stays within half a step', () => {
  const [before, after] = [exact, quantized].map(({ decoder: { table } }) =>
    [...table.scores, ...table.reordering].flatMap((column) => Array.from(column, (score) => score * table.scoreUnit)),
  );
  expect(Math.max(...after.map((score, at) => Math.abs(score - before[at])))).toBe(1 / 8);

  const [first, second] = [exact, quantized].map(
    ({ decoder }) => new LanguageModel(decoder.features.find(({ name }) => name === 'lm').model),
  );
  for (let word = 0; word <= first.unknown; word++) {
    const error = second.score(second.startState, word) - first.score(first.startState, word);
    expect(Math.abs(error)).toBeLessThanOrEqual(1 / 32);
    expect(second.nextState).toBe(first.nextState);
  }
});

test("an embedding's values stay within half of their row's new scale", () => {
  const [before, after] = [exact, quantized].map((model) => model.syntax.parser.weights.embeddings);
  const width = before.values.length / before.scales.length;
  const errors = Array.from(after.values, (value, at) => {
    const row = Math.floor(at / width);
    return Math.abs(value - (before.values[at] * before.scales[row]) / after.scales[row]);
  });
  expect(Math.max(...errors)).toBeLessThanOrEqual(0.5);
  expect(Math.max(...Array.from(after.values, Math.abs))).toBe(7);
});
