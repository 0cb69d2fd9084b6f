import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { row } from '../../src/core/rows.js';
import { packLink } from '../../src/corpus/links.js';
import { exportFolder } from '../../src/jobs/export.js';
import { train } from '../../src/jobs/train.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { Translator } from '../../src/translate/translator.js';
import { applyCorrections } from '../../src/treebank/corrections/apply.js';
import { scratch } from '../support/files.js';
import { serveHere } from '../support/server.js';
import { annotatedFolder, build } from './annotated.js';
import { SOUP, saveTreebank, treebankOf } from './treebanks.js';

const word = (action, source, target, rest = {}) => ({ action, kind: 'word', source, target, ...rest });

test('a word link is added, undone and redone apart from the tree links, and reaches the export', async () => {
  const { path } = await annotatedFolder();
  const { call } = await serveHere(path('bank'));
  const { body: before } = await call('GET', 'pairs/1');
  const { body: added } = await call('POST', 'pairs/1/edits', word('add', 2, 3));
  expect(added.pair).toMatchObject({ status: 'edited', links: before.links });
  expect(added.pair.wordLinks).toEqual([
    before.wordLinks[0],
    { source: 2, target: 3, manual: true },
    before.wordLinks[1],
  ]);
  await call('DELETE', `corrections/${added.id}`);
  expect((await call('GET', 'pairs/1')).body).toEqual(before);
  await call('POST', `corrections/${added.id}/redo`);
  await call('POST', 'pairs/1/edits', word('remove', 2, 2));
  await withRuntime({ threads: 1 }, (runtime) =>
    exportFolder({ input: path('bank'), out: path('out'), format: 'conllu' }, runtime),
  );
  expect(readFileSync(path('out/links.tsv'), 'utf8').match(/^2\tword.*\d/gm)).toEqual([
    '2\tword\tde-2\t3-4\ten-2\t4',
    '2\tword\tde-2\t5\ten-2\t4',
  ]);
});

test('an edit is refused only if it overrides an unseen one of the same word link', async () => {
  const { call } = await serveHere(await saveTreebank(scratch()('bank'), treebankOf([SOUP])));
  const status = async (body) => (await call('POST', 'pairs/0/edits', body)).status;
  const unseen = { edits: [] };
  expect(await status(word('remove', 1, 1))).toBe(201);
  expect(await status(word('add', 1, 1, unseen))).toBe(409);
  expect(await status(word('add', 1, 2, unseen))).toBe(201);
  expect(await status({ action: 'remove', source: 1, target: 1, ...unseen })).toBe(201);
  expect([await status(word('remove', 0, 3)), await status(word('add', 4, 0))]).toEqual([409, 400]);
});

test('an edit follows its words when they are cut otherwise, and lapses when one is split', () => {
  const address = (start) => ({ start, end: start + 1, label: 'N', level: 0 });
  const edit = (source) => ({
    id: String(source),
    time: '',
    languages: { source: 'de', target: 'en' },
    tokens: { source: ['ab', '␣', 'c'], target: ['x'] },
    changes: [{ action: 'add', kind: 'word', source: address(source), target: address(0) }],
  });
  const { treebank, outcomes } = applyCorrections(treebankOf([{ source: '[S [NP N/a N/b] N/c]', target: 'N/x' }]), [
    edit(0),
    edit(2),
  ]);
  expect([...treebank.wordLinks.values]).toEqual([packLink(2, 0)]);
  expect(outcomes.map(({ unfit }) => unfit.length)).toEqual([1, 0]);
});

test.each(['best', 'paper'])('the %s recipe learns from corrected word links', async (recipe) => {
  const lines = (noun) => [...'abcdef'].map((letter) => `${noun} ${letter}${letter}\n`).join('');
  const path = scratch({ 'a.de': `${lines('Topf')}Salz Brot\n`, 'a.en': `${lines('pot')}bread salt\n` });
  const request = { inputs: [path('a')], from: 'de', to: 'en', recipe, noParser: ['de', 'en'] };
  await build({ ...request, out: path('bank') });
  const { call } = await serveHere(path('bank'));
  const { body } = await call('GET', 'pairs/6');
  for (const { source, target } of body.wordLinks) await call('POST', 'pairs/6/edits', word('remove', source, target));
  for (const { source, target } of body.links)
    await call('POST', 'pairs/6/edits', { action: 'remove', source, target });
  for (const source of [0, 1]) await call('POST', 'pairs/6/edits', word('add', source, 1 - source));
  const saltIn = async (more) => {
    const { model } = await withRuntime({ threads: 1 }, (runtime) => train({ ...request, ...more }, runtime));
    return new Translator(model).translate('Salz').translation.toLowerCase();
  };
  expect(await saltIn({ out: path('plain') })).not.toBe('salt');
  expect(await saltIn({ out: path('model'), treebank: path('bank') })).toBe('salt');
  expect([...row((await loadTreebank(path('model'))).wordLinks, 6)]).toEqual([packLink(0, 1), packLink(1, 0)]);
  copyFileSync(path('bank/corrections.jsonl'), path('plain/corrections.jsonl'));
  expect(await saltIn({ out: path('plain') })).toBe('salt');
});
