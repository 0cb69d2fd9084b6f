import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { bodyOf, paragraph, run, wordFile } from './word-files.js';

test('a model from two JSON files translates documents', async () => {
  const path = scratch({
    'en.json': '{"a": "hot soup", "b": "cold tea"}',
    'de.json': '{"b": "kalter Tee", "a": "heiße Suppe"}',
    'old.json': '{"a": "Eintopf"}',
    'lines.md': '```\nhot soup\n',
    'a.docx': await wordFile(paragraph(run('hot so'), run('up'))),
  });
  const command = (line, input = '') => twinbank([...line.split(' '), '--threads', '1'], { cwd: path(), input });
  expect(command('train --source en.json --target de.json --from en --to de --out model').status).toBe(0);
  expect(JSON.parse(command('translate model en.json --existing old.json').stdout)).toEqual({
    a: 'Eintopf',
    b: 'kalter Tee',
  });
  expect(command('translate model --format html', '<p>cold tea</p>').stdout).toBe('<p>kalter Tee</p>');
  expect(command('translate model lines.md --format text').stdout).toBe('```\nheiße Suppe\n');
  expect(command('translate model a.docx --out b.docx').status).toBe(0);
  expect(await bodyOf(readFileSync(path('b.docx')))).toBe(paragraph(run('heiße Suppe')));
});

test.each([
  ['a.docx', /needs --out/],
  ['a.md --existing b.md', /JSON and Android/],
  ['a.json --json', /plain text/],
])('translate model %s is refused before the model is read', (rest, message) => {
  expect(twinbank(['translate', 'model', ...rest.split(' ')])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
