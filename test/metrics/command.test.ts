import { expect, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

const TRUTH = 'Die Fähre legt um neun Uhr ab.\nDer Hafen bleibt im Winter offen.\n';

test('scores standard input against a file saved on Windows, in the language of its name', () => {
  const path = scratch({ 'test.de': `\uFEFF${TRUTH.replaceAll('\n', '\r\n')}\r\n` });
  const { stdout } = twinbank(['score', '--ref', path('test.de'), '--lowercase', '--json'], {
    input: TRUTH.toLowerCase(),
  });
  expect(JSON.parse(stdout)).toMatchObject({
    bleu: 100,
    chrf: 100,
    ter: 0,
    signatures: { meteor: expect.stringContaining('stem-german') },
  });
});

test('prints intervals and p-values against another system', () => {
  const cwd = scratch({ ref: TRUTH, old: TRUTH.replace('neun', 'zehn') })();
  const { stdout } = twinbank(['score', 'ref', '--ref', 'ref', '--against', 'old', '--metrics', 'TER'], { cwd });
  expect(stdout).toMatch(/^TER +0\.00 +0\.00 to 0\.00 +7\.69 +0\.00 to 14\.29 +0\.\d{3} +nrefs:1/m);
});

test('names both files when their line counts differ', () => {
  const cwd = scratch({ ref: TRUTH, out: 'Eine Zeile.\n' })();
  expect(twinbank(['score', 'out', '--ref', 'ref'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/out: this has 1 lines, but ref has 2/),
  });
});

test('says that --ref has taken the name of the translations', () => {
  const cwd = scratch({ ref: TRUTH, out: TRUTH })();
  expect(twinbank(['score', '--ref', 'ref', 'out'], { cwd }).stderr).toMatch(/Name their file before --ref/);
});

test('warns of accents that are encoded in two ways, and can make them equal', () => {
  const cwd = scratch({ ref: TRUTH, out: `${TRUTH.normalize('NFD')}\n` })();
  const score = (...flags: string[]) =>
    twinbank(['score', 'out', '--ref', 'ref', '--metrics', 'bleu', ...flags], { cwd });
  expect(score().stderr).toMatch(/^warning: in sentence 1.*--normalize/);
  expect(score('--normalize')).toMatchObject({ stdout: expect.stringMatching(/100\.00.*unicode:nfc/), stderr: '' });
});
