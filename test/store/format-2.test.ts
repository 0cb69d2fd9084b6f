import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { estimateLanguageModel } from '../../src/lm/kneser-ney.js';
import { flatten, loadContainer, saveContainer } from '../../src/store/container.js';
import { containerKind } from '../../src/store/container-source.js';
import { fetchModel } from '../../src/store/fetch-model.js';
import * as formats from '../../src/store/formats.js';
import { loadModel } from '../../src/store/model-folder.js';
import { ngramColumns, ngramRecords } from '../../src/store/ngram-columns.js';
import { packIntegers } from '../../src/store/pack-integers.js';
import { float32, float64, int8, number, record, rising, uint16, uint32 } from '../../src/store/shapes.js';
import { unpackIntegers } from '../../src/store/unpack-integers.js';
import { scratch } from '../support/files.js';

const { MEMORY_FORMAT, MODEL_FORMAT } = formats;
const FORMAT_1 = fileURLToPath(new URL('../fixtures/format-1', import.meta.url));
const bytesOf = (value) => flatten(value).arrays.reduce((sum, array) => sum + array.byteLength, 0);

/** A few common values, some that recur and some that do not, in a list long enough for several runs. */
const skewedIntegers = fc
  .tuple(fc.array(fc.integer(), { minLength: 1, maxLength: 300, size: 'max' }), fc.nat(70_000), fc.nat(31))
  .map(([pool, length, shift]) =>
    Int32Array.from(
      { length },
      (_, at) => (at % 97 === 0 ? at * 7919 : pool[(at * at) % (1 + (at % pool.length))]) >> shift,
    ),
  );

describe('packing', () => {
  test('gives back any integers', () => {
    fc.assert(
      fc.property(fc.oneof(skewedIntegers, fc.int32Array()), (values) => {
        expect(unpackIntegers(packIntegers(values), new Int32Array(values.length)).join()).toBe(values.join());
      }),
      { numRuns: 20 },
    );
  });

  test.each([
    ['one value', uint32, new Uint32Array(100_000).fill(2 ** 32 - 1), 0.01],
    ['a narrow range', int8, Int8Array.from({ length: 100_000 }, (_, at) => (at % 16) - 8), 4.01],
    ['rare large values', uint16, Uint16Array.from({ length: 100_000 }, (_, at) => (at % 100 ? 0 : at)), 1.2],
    ['a few floats', float32, Float32Array.from({ length: 100_000 }, (_, at) => [-0, 0.1, Number.NaN][at % 3]), 2.01],
    ['offsets', rising, Uint32Array.from({ length: 100_000 }, (_, at) => 5 * at + (at % 2)), 3.01],
    ['doubles', float64, Float64Array.from({ length: 1000 }, (_, at) => at / 7), 64],
  ])('keeps %s exactly, in few bits', (_, shape, array, bits) => {
    const stored = shape.store(array, 'array');
    expect((8 * bytesOf(stored)) / array.length).toBeLessThanOrEqual(bits);
    expect(shape.load(stored, 'array')).toEqual(array);
  });

  test('gives back any language model, pruned or not', async () => {
    const sentences = fc.array(fc.array(fc.nat(11), { maxLength: 12 }), { minLength: 1, maxLength: 40, size: 'max' });
    await fc.assert(
      fc.asyncProperty(sentences, fc.integer({ min: 1, max: 6 }), fc.boolean(), async (text, order, prunes) => {
        const options = { order, prune: prunes ? [0, 0, 1].slice(0, order) : [] };
        const model = await estimateLanguageModel(rowsOf(Int32Array, text), 12, options, inlineExecutor);
        expect(ngramRecords(ngramColumns(model))).toEqual(model);
      }),
      { numRuns: 30 },
    );
  });
});

describe('a declared format', () => {
  const pair = { kind: 'pair', version: 2, shape: record({ first: float64, second: float64, size: number }) };

  test('stores equal arrays once', async () => {
    const path = scratch()('pair.twb');
    const first = Float64Array.from({ length: 1000 }, (_, at) => at / 7);
    await saveContainer(path, pair, { first, second: first.slice() });
    expect(readFileSync(path).length).toBeLessThan(1.1 * first.byteLength);
    expect(await loadContainer(path, pair)).toEqual({ first, second: first });
  });

  test.each([
    [{ third: 1 }, 'pair.third'],
    [{ size: '1' }, 'pair.size'],
    [{ first: new Float32Array(1) }, 'pair.first'],
  ])('refuses to store %o', (value, place) => {
    expect(() => pair.shape.store(value, 'pair')).toThrow(`${place} is not as`);
  });

  test('refuses a file with a field that a later release added', async () => {
    const path = scratch()('pair.twb');
    await saveContainer(path, { ...pair, shape: record({ third: number }) }, { third: 1 });
    await expect(loadContainer(path, pair)).rejects.toThrow(/pair\.twb: .*"pair.third" is new. Upgrade/);
  });

  test('is read from plain bytes, which are checked', async () => {
    const path = scratch()('model.twb');
    const { memory, ...model } = await loadModel(join(FORMAT_1, 'model'));
    await saveContainer(path, MODEL_FORMAT, model);
    const bytes = new Uint8Array(readFileSync(path));
    expect(await fetchModel(bytes)).toEqual(model);
    await expect(fetchModel(bytes.subarray(0, -9))).rejects.toThrow(/cut short/);
    bytes[bytes.length - 20] ^= 1;
    await expect(fetchModel(bytes)).rejects.toThrow(/altered/);
  });
});

describe('migration', () => {
  const names = readdirSync(FORMAT_1, { recursive: true }).filter((name) => /^(?!.*experiment-).*\.twb$/.test(name));

  test.each(names)('%s loses nothing on its way into format 2, and is left as it was', async (name) => {
    const [old, path] = [join(FORMAT_1, name), scratch()];
    const [before, kind] = [readFileSync(old), await containerKind(old)];
    const format = Object.values(formats).find((each) => each.kind === kind);
    const { memory, ...value } = await loadContainer(old, format);
    expect({ ...value, memory }).toEqual(await loadContainer(old, { kind, version: 1 }));
    for (const [partFormat, part] of [[format, value], ...(memory ? [[MEMORY_FORMAT, memory]] : [])]) {
      await saveContainer(path('new.twb'), partFormat, part);
      expect(await loadContainer(path('new.twb'), partFormat)).toEqual(part);
    }
    expect(readFileSync(old).equals(before)).toBe(true);
  });
});
