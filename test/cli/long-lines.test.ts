import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

const MODEL = fileURLToPath(new URL('../fixtures/format-1/model', import.meta.url));

test.each([
  ['too many tokens', 'a '.repeat(10_001)],
  ['one endless word', 'a'.repeat(999_999)],
  ['more than any reader takes', 'a '.repeat(600_000)],
])('translate prints the lines before one with %s, and names its place', (_, line) => {
  const cwd = scratch({ 'in.txt': `${'7\n'.repeat(40)}${line}\n8\n` })();
  expect(twinbank(['translate', MODEL, 'in.txt', '--threads', '2'], { cwd })).toMatchObject({
    status: 1,
    stdout: '7\n'.repeat(40),
    stderr: expect.stringMatching(/in\.txt, line 41: .*limit/),
  });
});

test('a cell that is too long to translate is named by its line', () => {
  const cwd = scratch({ 'in.tsv': `source\ttarget\n7\t\n${'a '.repeat(10_001)}\t\n` })();
  expect(twinbank(['translate', MODEL, 'in.tsv'], { cwd }).stderr).toMatch(/in\.tsv, line 3: .*limit/);
});
