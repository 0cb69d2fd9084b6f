import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { linkScorerText } from '../../src/formats/trees/link-scorer.js';
import { buildTreebank } from '../../src/jobs/build-treebank.js';
import { openRuntime } from '../../src/runtime/runtime.js';
import { unsavedStage } from '../../src/runtime/stages.js';
import { treebankStages, wordLinksStage } from '../../src/train/annotation-stages.js';
import { RECIPES } from '../../src/train/recipes.js';
import { readTrainingInputs } from '../../src/train/training-inputs.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

const NO_PHRASES = { weights: { bias: -100 }, labelPairs: [] };
const FILES = {
  'pairs.txt': 'die Suppe kocht ||| the soup boils\n',
  'de.trees': '(S (NP (DET die) (NOUN Suppe)) (VERB kocht))\n',
  'en.trees': '(S (NP (DET the) (NOUN soup)) (VERB boils))\n',
  links: '0-0 1-1 2-2\n',
  'scorer.json': linkScorerText(NO_PHRASES),
};
const OWN = 'pairs.txt --from de --to en --source-trees de.trees --target-trees en.trees --word-links links';

const run = (line: string, cwd: string) => twinbank(`${line} ${OWN} --threads 1 --quiet --out out`.split(' '), { cwd });
const requestFor = (path: ReturnType<typeof scratch>) => ({
  inputs: [path('pairs.txt')],
  from: 'de',
  to: 'en',
  sourceTrees: path('de.trees'),
  targetTrees: path('en.trees'),
  wordLinks: path('links'),
});

test('a treebank is linked with the given scorer', async () => {
  const path = scratch(FILES);
  const { treeLinks } = await buildTreebank(requestFor(path), openRuntime({ threads: 1 }));
  expect(treeLinks.confidence).toHaveLength(5);
  expect(run('treebank --scorer scorer.json', path()).stdout).toMatch(/with 3 links/);
});

test("the scorer's weights are among the inputs that key the linking stage", async () => {
  const path = scratch(FILES);
  const keyed = new Map();
  const stage: typeof unsavedStage = (name, inputs, compute) => {
    keyed.set(name, inputs);
    return unsavedStage(name, inputs, compute);
  };
  const job = { ...openRuntime({ threads: 1 }), stage };
  const request = { ...requestFor(path), scorer: path('scorer.json') };
  const { training } = await readTrainingInputs(request, RECIPES.best, job);
  await treebankStages(training, await wordLinksStage(training, RECIPES.best, job), RECIPES.best, job);
  expect(keyed.get('tree links').options.scorer).toEqual(NO_PHRASES);
});

test.each(['experiment', 'train --no-treebank'])('%s refuses a scorer that it would not use', (command) => {
  const { status, stderr } = run(`${command} --scorer scorer.json`, scratch(FILES)());
  expect(status).toBe(2);
  expect(stderr).toMatch(/--scorer needs --recipe best|scorers are not used with --no-treebank/);
});

test('treebank warns of a pair that is too large to link', () => {
  const path = scratch(FILES);
  const chain = (word: string) => `${'(X '.repeat(400)}${word}${')'.repeat(400)}`;
  writeFileSync(path('de.trees'), `(S ${['die', 'Suppe', 'kocht'].map(chain).join(' ')})\n`);
  expect(run('treebank', path()).stderr).toMatch(/^warning: pairs left unlinked.*1000 nodes: 1\./);
});

test('a treebank that faces the other way than its corpus is refused', async () => {
  const path = scratch({
    'pairs.txt': 'ja ||| yes\nnein ||| no\n',
    bank: '(X-1 yes)\n(X-1 ja)\n1 1\n\n(X-1 no)\n(X-1 nein)\n1 1\n\n',
  });
  const request = { inputs: [path('pairs.txt')], from: 'de', to: 'en', treebank: path('bank') };
  await expect(buildTreebank(request, openRuntime({ threads: 1 }))).rejects.toThrow(/with en first, but de must/);
});

test('a link file in place of a tree file is named as such', async () => {
  const path = scratch({ ...FILES, 'de.trees': '<?xml version="1.0"?>\n<treealign></treealign>' });
  await expect(buildTreebank(requestFor(path), openRuntime({ threads: 1 }))).rejects.toThrow(/link file.*--treebank/);
});
