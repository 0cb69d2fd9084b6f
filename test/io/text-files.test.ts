import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_LINE_LENGTH } from '../../src/core/limits.js';
import { ByteLender } from '../../src/io/lent-bytes.js';
import { readLines } from '../../src/io/text-input.js';
import { writeTextFile } from '../../src/io/text-output.js';
import { scratch } from '../support/files.js';

const LINES = ['Grüße\u2028und\rmehr', '', '<meta charset="koi8-r"> €'];

test.each([
  ['lf.txt', LINES.join('\n')],
  ['crlf.txt', `\uFEFF${LINES.join('\r\n')}\r\n`],
  ['utf16.txt', Buffer.from(`\uFEFF${LINES.join('\r\n')}`, 'utf16le')],
  ['zipped.txt.gz', gzipSync(LINES.join('\n'))],
])('only LF ends a line in %s', async (name, contents) => {
  expect(await readLines(scratch({ [name]: contents })(name))).toEqual(LINES);
});

test('bytes that are not UTF-8 name their line and the remedy, which then works', async () => {
  const path = scratch({ 'old.txt': Buffer.from('a\nb\nc\nK\xe4se \x80\n', 'latin1') })('old.txt');
  await expect(readLines(path)).rejects.toThrow(/old\.txt, line 4: .*--encoding/);
  expect((await readLines(path, { encoding: 'windows-1252' }))[3]).toBe('Käse €');
});

test('a line past the limit and a cut gzip file are refused', async () => {
  const path = scratch({
    long: `ok\n${'x'.repeat(MAX_LINE_LENGTH + 1)}`,
    'cut.gz': gzipSync('some text').subarray(0, 15),
  });
  await expect(readLines(path('long'))).rejects.toThrow(/line 2: .*limit/);
  await expect(readLines(path('cut.gz'))).rejects.toThrow(/cut short/);
});

test('a result replaces an earlier result, but not once the user has edited it', async () => {
  const path = scratch()('out.txt');
  await writeTextFile(path, 'first\n');
  await writeTextFile(path, ['sec', 'ond\n']);
  appendFileSync(path, 'my edit\n');
  await expect(writeTextFile(path, 'third\n')).rejects.toThrow(/did not write/);
  expect(readFileSync(path, 'utf8')).toBe('second\nmy edit\n');
});

test('a failure halfway leaves the earlier file, and nothing else', async () => {
  const path = scratch();
  await writeTextFile(path('out.txt'), 'whole\n');
  async function* failing() {
    yield 'half';
    throw new Error('stopped');
  }
  await expect(writeTextFile(path('out.txt'), failing())).rejects.toThrow('stopped');
  expect([readdirSync(path()), readFileSync(path('out.txt'), 'utf8')]).toEqual([['out.txt'], 'whole\n']);
});

test.each([
  ['a workbook', Buffer.from('PK\x03\x04\x14\0'), /workbook/],
  ['UTF-16 with no mark', Buffer.from('Suppe\n', 'utf16le'), /--encoding utf-16le/],
])('%s is not mistaken for text', async (_, contents, message) => {
  await expect(readLines(scratch({ a: contents })('a'))).rejects.toThrow(message);
});

test.each(['out', 'out.gz'])('lent bytes are reused only once they are safely in %s', async (name) => {
  const lender = new ByteLender();
  const lines = Array.from({ length: 200 }, (_, number) => `line ${number}\n`);
  const buffers = new Set();
  async function* pieces() {
    for (let at = 0; at < lines.length; at += 2) {
      const lent = lines.slice(at, at + 2).map((line) => lender.lend(Buffer.from(line)));
      for (const { bytes } of lent) buffers.add(bytes.buffer);
      yield* lent;
    }
  }
  const path = scratch()(name);
  await writeTextFile(path, pieces());
  const written = readFileSync(path);
  expect((name.endsWith('.gz') ? gunzipSync(written) : written).toString()).toBe(lines.join(''));
  expect(buffers.size).toBe(2);
});

test('writing a file removes what a killed writer of that file left, and nothing else', async () => {
  const others = ['out.bak', 'out.gz.0123abcd.twinbank-partial'];
  const path = scratch(Object.fromEntries([...others, 'out.0123abcd.twinbank-partial'].map((name) => [name, 'x'])));
  await writeTextFile(path('out'), 'text');
  expect(readdirSync(path()).sort()).toEqual(['out', ...others]);
});
