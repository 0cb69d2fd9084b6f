// Trains the parsers in models/ from open data: npm run train-parsers -- DATA [LANGUAGE...]
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { twinbank } from '../conformance/twinbank.js';

const [data, ...asked] = process.argv.slice(2);
if (!data) {
  console.error('Usage: npm run train-parsers -- DATA [LANGUAGE...]');
  process.exit(2);
}

const treebank = (name) => join(data, 'treebanks', name);
const masc = readdirSync(treebank('en-masc')).filter((name) => name.endsWith('.mrg'));

// No Europarl dev or test file may appear here: translation is scored on them.
const RECIPES = {
  de: {
    treebanks: ['de-gsd/train-part.conllu.gz', 'de-gsd/train-part-untagged.conllu.gz'],
    text: ['europarl/en-de/large.de', 'tatoeba/en-de/all.de.gz'],
    dev: 'de-gsd/dev.conllu.gz',
    flags: ['--epochs', '45', '--dropout', '0.3'],
  },
  en: {
    treebanks: ['en-ewt/train.conllu.gz', ...masc.sort().map((name) => `en-masc/${name}`)],
    text: ['europarl/en-de/large.en', 'tatoeba/en-de/all.en.gz'],
    dev: 'en-ewt/dev.conllu.gz',
    flags: ['--epochs', '25', '--dropout', '0.2'],
  },
  es: {
    treebanks: [
      'es-gsd/train-heads-only.conllu.gz',
      // The only sentences with tags and relations, so they come three times.
      ...new Array(3).fill('es-ancora/ud-train-part.conllu.gz'),
      'es-ancora/train.brackets.gz',
    ],
    text: ['europarl/en-es/large.es', 'tatoeba/en-es/all.es.gz'],
    dev: 'es-gsd/dev.conllu.gz',
    flags: ['--epochs', '14', '--dropout', '0.2'],
  },
};

for (const language of asked.length > 0 ? asked : Object.keys(RECIPES)) {
  const { treebanks, text, dev, flags } = RECIPES[language];
  const out = fileURLToPath(new URL(`../models/${language}.twb`, import.meta.url));
  const inputs = [...treebanks.map(treebank), ...text.flatMap((name) => ['--text', join(data, name)])];
  console.log(`Training ${out}`);
  console.log(
    twinbank(['parser', 'train', ...inputs, '--lang', language, '--dev', treebank(dev), '--out', out, ...flags]),
  );
}
