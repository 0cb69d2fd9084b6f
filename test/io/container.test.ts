import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { fingerprint } from '../../src/io/fingerprint.js';
import { loadContainer, saveContainer, writeContainerFile } from '../../src/store/container.js';
import { scratch } from '../support/files.js';

const FORMAT = { kind: 'sample', version: 2 };
const VALUE = {
  name: '__proto__ "é"',
  limit: Number.NEGATIVE_INFINITY,
  parts: [Uint8Array.of(1, 2, 3), { scores: Float64Array.of(0.5, Number.NaN), none: new Int32Array() }],
  view: Int16Array.of(7, 8, 9).subarray(1),
};

async function saved() {
  const path = scratch()('sample.twb');
  await saveContainer(path, FORMAT, VALUE);
  return path;
}

test('plain data comes back equal, in memory that threads can share', async () => {
  const loaded = await loadContainer<typeof VALUE>(await saved(), FORMAT);
  expect(loaded).toEqual(VALUE);
  expect(loaded.view.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(fingerprint(loaded)).toBe(fingerprint(VALUE));
});

test('a file that is cut short or has any byte changed is refused by name', async () => {
  const path = await saved();
  const bytes = readFileSync(path);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.boolean(), async (at, cuts) => {
      writeFileSync(path, cuts ? bytes.subarray(0, at) : bytes.map((byte, index) => (index === at ? byte ^ 4 : byte)));
      const error = await loadContainer(path, FORMAT).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain(path);
    }),
  );
});

test.each([
  [{ kind: 'sample', version: 1 }, /format 2.*Upgrade/],
  [{ kind: 'treebank', version: 2 }, /"sample", not "treebank"/],
])('a reader of %o names what is wrong', async (format, message) => {
  await expect(loadContainer(await saved(), format)).rejects.toThrow(message);
});

test("saving never replaces a user's file", async () => {
  const path = scratch({ 'notes.txt': 'my notes' })('notes.txt');
  await expect(writeContainerFile(path, FORMAT, VALUE)).rejects.toThrow(/did not write/);
  expect(readFileSync(path, 'utf8')).toBe('my notes');
});

test('a name that ends in .gz is zipped, and either form loads under either name', async () => {
  const path = scratch();
  const large = { ...VALUE, numbers: Float64Array.from({ length: 300_000 }, (_, at) => at) };
  await writeContainerFile(path('a.gz'), FORMAT, large);
  const zipped = readFileSync(path('a.gz'));
  writeFileSync(path('plain.gz'), gunzipSync(zipped));
  writeFileSync(path('zipped'), zipped);
  for (const name of ['a.gz', 'plain.gz', 'zipped']) {
    expect(fingerprint(await loadContainer(path(name), FORMAT))).toBe(fingerprint(large));
  }
  for (const length of [5, 500, zipped.length - 3]) {
    writeFileSync(path('cut.gz'), zipped.subarray(0, length));
    await expect(loadContainer(path('cut.gz'), FORMAT)).rejects.toThrow(/cut\.gz: .*cut short/);
  }
});

test('the fingerprint tells apart values, array types and structure', () => {
  const values = [Uint8Array.of(1), Int8Array.of(1), Uint8Array.of(2), [Uint8Array.of(1)], [1], { a: 1 }, { b: 1 }];
  expect(new Set(values.map(fingerprint)).size).toBe(values.length);
});
