// The corpora that translation quality is measured on. Each gives one entry for each direction.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLines } from '../dist/io/text-input.js';

function europarl(data, name) {
  return ['de-en', 'en-de', 'es-en', 'en-es'].map((direction) => {
    const [from, to] = direction.split('-');
    const tokenized = direction.includes('de');
    const stem = (part) => join(data, 'europarl', tokenized ? 'en-de' : 'en-es', part);
    return { from, to, tokenized, train: stem(name), dev: stem('dev'), test: stem('test') };
  });
}

/** Copies some lines of a corpus to `copy`, and gives that stem. */
async function excerpt(stem, languages, copy, start, end) {
  for (const language of languages) {
    const lines = (await readLines(`${stem}.${language}`)).slice(start, end);
    writeFileSync(`${copy}.${language}`, `${lines.join('\n')}\n`);
  }
  return copy;
}

export const TRANSLATION_SETS = {
  europarl: (data) => europarl(data, 'train'),
  large: (data) => europarl(data, 'large'),
  small: (data, work) =>
    Promise.all(
      europarl(data, 'train').map(async (set) => ({
        ...set,
        train: await excerpt(set.train, [set.from, set.to], join(work, `small-${set.from}-${set.to}`), 0, 1000),
      })),
    ),
  async hansards(data, work) {
    const stem = await unpackHansards(data, work);
    const part = (name, start, end) => excerpt(stem, ['en', 'fr'], join(work, `hansards-${name}`), start, end);
    const parts = {
      train: await part('train', 0, 100_000),
      dev: await part('dev', 100_000, 101_000),
      test: await part('test', -1000),
    };
    return [
      { from: 'fr', to: 'en', tokenized: true, ...parts },
      { from: 'en', to: 'fr', tokenized: true, ...parts },
    ];
  },
};

function unpackHansards(data, work) {
  for (const language of ['en', 'fr']) {
    const text = execFileSync('xz', ['-dc', join(data, 'hansards/en-fr', `train.${language}.xz`)], {
      maxBuffer: 1 << 28,
    });
    writeFileSync(join(work, `hansards.${language}`), text);
  }
  return join(work, 'hansards');
}
