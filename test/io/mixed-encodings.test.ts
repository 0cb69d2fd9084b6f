import { expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { readGlossary } from '../../src/inputs/glossary.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { inOutputStep } from '../../src/io/output/output-step.js';
import { readLines } from '../../src/io/text-input.js';
import { scratch } from '../support/files.js';

const TABLE = 'en,de\nsize,Größe\n';
const FILES = {
  'old.csv': Buffer.from(TABLE, 'latin1'),
  'new.csv': TABLE,
  'marked.csv': `\uFEFF${TABLE}`,
  'pairs.txt': 'size ||| Größe',
};
const encoding = 'windows-1252';

async function warningsOf(job: () => Promise<unknown>) {
  const warnings: string[] = [];
  await inOutputStep((step) => {
    step.reporter = { ...silentReporter, warn: (message) => warnings.push(message) };
    return job();
  });
  return warnings;
}

test('a glossary in UTF-8, and such a file among several, is read as UTF-8 with no warning', async () => {
  const path = scratch(FILES);
  const warnings = await warningsOf(async () => {
    const corpus = await openCorpus({ inputs: Object.keys(FILES).map(path), from: 'en', to: 'de', encoding });
    const terms = await readGlossary(path('new.csv'), { languages: corpus.languages, encoding });
    const pairs = [...(await collect(corpus.pairs())).flat(), ...terms];
    expect(pairs.map(({ target }) => target)).toEqual(Array(5).fill('Größe'));
  });
  expect(warnings).toEqual([]);
});

test('any other file in UTF-8 is named once', async () => {
  const path = scratch(FILES);
  const names = ['old.csv', 'marked.csv', 'new.csv', 'new.csv'];
  const warnings = await warningsOf(() => Promise.all(names.map((name) => readLines(path(name), { encoding }))));
  expect(warnings).toEqual([expect.stringContaining('new.csv is valid UTF-8')]);
});
