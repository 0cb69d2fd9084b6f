import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { linkWords, loadModel, pharaohLines, train, tuneModel, withRuntime } from '../../src/index.js';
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
