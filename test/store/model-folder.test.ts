import { cpSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { linkWords, loadModel, loadTreebank, pharaohLines, train, tuneModel, withRuntime } from '../../src/index.js';
import { CorrectionsFile } from '../../src/store/corrections-file.js';
import { loadPart, loadPartIfAny, openFolder } from '../../src/store/folder.js';
import { ALIGNER_FORMAT, MODEL_FORMAT } from '../../src/store/formats.js';
import { loadTrainingPairs } from '../../src/store/model-folder.js';
import { scratch } from '../support/files.js';

const storedAligner = async (path: string) => loadPartIfAny(await openFolder(path), ALIGNER_FORMAT);

const CORPUS = 'Das Haus\tThe house\nDas Buch\tThe book\nEin Buch\tA book\n';
const LINKS = Array(3).fill('0-0 1-1\n');
const LANGUAGES = { from: 'de', to: 'en' };

test.each([
  [undefined, 'treebank'],
  [false, 'training pairs'],
])('with treebank %s, a model and its tuned copy keep their pairs once, in the %s', async (treebank, kind) => {
  const path = scratch({ 'train.tsv': CORPUS, 'dev.tsv': 'Ein Haus\tA house\n' });
  await withRuntime({ threads: 1 }, async (runtime) => {
    await train({ inputs: [path('train.tsv')], ...LANGUAGES, treebank, out: path('model') }, runtime);
    await tuneModel({ inputs: [path('dev.tsv')], ...LANGUAGES, model: path('model'), out: path('tuned') }, runtime);
    for (const folder of [await openFolder(path('model')), await openFolder(path('tuned'))]) {
      const kinds = ['translation model', 'translation memory', 'word aligner', kind];
      expect(Object.keys(folder.parts).sort()).toEqual(kinds.sort());
      expect((await loadPart(folder, MODEL_FORMAT)).memory).toBeUndefined();
      expect((await loadModel(folder.path)).memory.keys).toHaveLength(3);
      const pairs = await loadTrainingPairs(folder.path);
      expect([...pharaohLines(pairs.wordLinks)].join('')).toBe(LINKS.join(''));
      const { links } = await linkWords(pairs, { aligner: await storedAligner(folder.path) }, runtime);
      expect(links).toEqual(pairs.wordLinks);
    }
  });
});

test('a format 1 model has no aligner, and its pairs are those of its treebank', async () => {
  const path = fileURLToPath(new URL('../fixtures/format-1/model', import.meta.url));
  expect(await storedAligner(path)).toBeUndefined();
  expect((await loadTrainingPairs(path)).wordLinks.offsets).toHaveLength(25);
});

test('a tuned copy keeps the log of corrections, once however often it is tuned', async () => {
  const path = scratch({ 'dev.tsv': 'Die Suppe ist heiß.\tThe soup is hot.\n' });
  cpSync('test/fixtures/format-1/model', path('model'), { recursive: true });
  cpSync('test/fixtures/format-1/treebank/corrections.jsonl', path('model/corrections.jsonl'));
  const log = await new CorrectionsFile(path('model')).read();
  expect(log.entries).not.toEqual([]);
  for (const model of ['model', 'model', 'tuned']) {
    const request = { inputs: [path('dev.tsv')], ...LANGUAGES, model: path(model), out: path('tuned'), rounds: 1 };
    await withRuntime({ threads: 1 }, (runtime) => tuneModel(request, runtime));
  }
  expect(await new CorrectionsFile(path('tuned')).read()).toEqual(log);
  expect((await loadTreebank(path('tuned'))).treeLinks).toEqual((await loadTreebank(path('model'))).treeLinks);
});
