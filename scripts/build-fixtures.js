// Stores a tiny file or folder of every kind in test/fixtures/format-N, for the present format. Build first.
// Run it only until that format is released: from then on, the fixtures stand for what users have stored.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { RECIPES, train, withRuntime } from '../dist/index.js';
import { FOLDER_FORMAT } from '../dist/store/folder.js';

const PAIRS = 24;

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const stored = (name) => inProject(`test/fixtures/format-${FOLDER_FORMAT}/${name}`);
const work = mkdtempSync(join(tmpdir(), 'twinbank-fixtures-'));

function twinbank(command, ...paths) {
  const args = [inProject('dist/cli/main.js'), ...command.split(' '), ...paths, '--threads', '1', '--quiet'];
  execFileSync(process.execPath, args, { cwd: work, stdio: ['ignore', 'ignore', 'inherit'] });
}

for (const language of ['de', 'en']) {
  const lines = readFileSync(inProject(`examples/kitchen/train.${language}`), 'utf8').split('\n');
  writeFileSync(join(work, `tiny.${language}`), `${lines.slice(0, PAIRS).join('\n')}\n`);
}
writeFileSync(join(work, 'glossary.tsv'), 'Suppe\tbroth\n');
rmSync(stored(''), { recursive: true, force: true });
mkdirSync(stored(''));

const corpus = 'tiny --from de --to en';
twinbank('parse tiny.de --lang de --format conllu --out tiny.conllu');
twinbank('parser train tiny.conllu --lang de --width 16 --epochs 200 --out', stored('parser.twb'));
twinbank(`train ${corpus} --glossary glossary.tsv --source-parser`, stored('parser.twb'), '--out', stored('model'));
twinbank(`train ${corpus} --recipe moses --out`, stored('model-without-treebank'));
// The corpus is too small for the default recipe to choose these.
const recipe = { ...RECIPES.best, features: ['word-pieces'], usesLookalikes: true };
const withPieces = { inputs: [join(work, 'tiny')], from: 'de', to: 'en', recipe, treebank: false };
await withRuntime({ threads: 1 }, (runtime) => train({ ...withPieces, out: stored('model-with-pieces') }, runtime));
twinbank(`treebank ${corpus} --out`, stored('treebank'));
copyFileSync(inProject('test/fixtures/format-1/treebank/corrections.jsonl'), stored('treebank/corrections.jsonl'));
twinbank(`experiment ${corpus} --out`, stored('experiment'));
twinbank(`align-words ${corpus} --save`, stored('aligner.twb'));
twinbank('lm train tiny.en --lang en --order 3 --format binary --out', stored('lm.twb'));
rmSync(work, { recursive: true });
