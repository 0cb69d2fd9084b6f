import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { InputError, loadModel, Translator } from '../../src/browser.js';
import { loadModel as loadFolder } from '../../src/store/model-folder.js';
import { habitsOf, meaningSetupOf } from '../../src/translate/model.js';
import { twinbank } from '../support/cli.js';
import { folderChecksums, scratch } from '../support/files.js';
import { newSentences } from '../support/new-sentences.js';

const FORMAT_1 = 'test/fixtures/format-1';
const MODEL = `${FORMAT_1}/model`;

const exportSite = (input: string, out: string) =>
  twinbank(['export', input, '--format', 'site', '--out', out, '--quiet']);

const site = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
let stderr: string;
let file: Buffer<ArrayBuffer>;

beforeAll(() => {
  ({ stderr } = exportSite(MODEL, site));
  file = readFileSync(join(site, 'model.twb'));
});
afterAll(() => rmSync(site, { recursive: true }));

test('a site holds no stored translation, and the command says what can still be read', async () => {
  expect(stderr).toContain('can still read phrases of your corpus');
  expect(readdirSync(site).filter((name) => name.endsWith('.twb'))).toEqual(['model.twb']);
  const { memory } = await loadFolder(MODEL);
  const sentences = Buffer.from(memory?.translations.values ?? [])
    .toString()
    .split(/(?<=[.?!])/);
  expect(sentences.length).toBeGreaterThan(10);
  const bytes = gunzipSync(file);
  expect(sentences.filter((sentence) => bytes.includes(sentence))).toEqual([]);
  expect((await loadModel(file)).memory).toBeUndefined();
});

test('learnt pairs are left out, and counted', () => {
  const path = scratch({ 'new.tsv': 'de\ten\nDas Gold liegt im Keller.\tThe gold is in the cellar.\n' });
  cpSync(MODEL, path('model'), { recursive: true });
  expect(twinbank(['learn', path('model'), path('new.tsv')]).status).toBe(0);
  expect(exportSite(path('model'), path('site')).stderr).toContain('pairs that the folder has learnt (1)');
  expect(readFileSync(path('site/model.twb')).equals(file)).toBe(true);
});

test('a format 1 model keeps the names and habits that it took from its memory', async () => {
  const [whole, exported] = [await loadFolder(MODEL), await loadModel(file)];
  expect(habitsOf(exported)).toEqual(habitsOf(whole));
  expect(meaningSetupOf(exported)).toEqual(meaningSetupOf(whole));
  expect(meaningSetupOf({ ...whole, memory: undefined })).not.toEqual(meaningSetupOf(whole));
  const [expected, translator] = [new Translator(whole), new Translator(exported)];
  for (const line of newSentences())
    expect(translator.translate(line)).toEqual({ ...expected.translate(line), match: undefined });
});

test('exporting again gives the same files, and leaves an edited page alone', () => {
  const first = folderChecksums(site);
  expect(exportSite(MODEL, site).status).toBe(0);
  expect(folderChecksums(site)).toEqual(first);
  writeFileSync(join(site, 'index.html'), 'ours');
  expect(exportSite(MODEL, site).stderr).toMatch(/index\.html: .*--force/);
});

test('a site carries the licences of the code in it', () => {
  const licences = readFileSync(join(site, 'licences.txt'), 'utf8');
  for (const name of ['twinbank', 'preact', '@formatjs/icu-messageformat-parser']) expect(licences).toContain(name);
});

test('a site needs a model, and a folder of its own', () => {
  const path = scratch({ 'moses.ini': '' });
  cpSync(MODEL, path('model'), { recursive: true });
  expect(exportSite(path('model'), path('model')).stderr).toContain('would publish your corpus');
  expect(exportSite(`${FORMAT_1}/treebank`, path('site')).stderr).toContain('holds no translation model');
  expect(exportSite(path('moses.ini'), path('site')).stderr).toContain('needs a model folder');
  expect(existsSync(path('site'))).toBe(false);
});

test('a folder that holds the model or other files is no place for a site', () => {
  const path = scratch({ 'corpus.tsv': '' });
  cpSync(MODEL, path('models/model'), { recursive: true });
  const forced = (input, out) => twinbank(['export', input, '--format', 'site', '--out', out, '--force']);
  expect(forced(path('models/model'), path()).stderr).toContain('the model lies in this folder');
  expect(exportSite(MODEL, path()).stderr).toMatch(/other files, such as corpus\.tsv.*--force/);
  expect(existsSync(path('index.html'))).toBe(false);
  expect(forced(MODEL, path()).status).toBe(0);
});

test('a model loads from a URL, a blob or bytes, zipped or not', async () => {
  const url = `data:;base64,${file.toString('base64')}`;
  const padded = Buffer.concat([Buffer.alloc(3), gunzipSync(file)]);
  for (const source of [url, new URL(url), new Blob([file]), Uint8Array.from(file).buffer, padded.subarray(3)]) {
    expect((await loadModel(source)).languages).toEqual({ source: 'de', target: 'en' });
  }
});

test('bytes that are no sound model are refused with the cause', async () => {
  const cases = [
    [file.subarray(0, 5000), 'cannot be unzipped'],
    [gunzipSync(file).subarray(0, 50_000), 'cut short'],
    [Buffer.from('<!doctype html><title>Not found</title>'), 'not a twinbank translation model'],
    [readFileSync(`${FORMAT_1}/parser.twb`), 'parser model'],
    ['no address', 'no address: the model was not fetched'],
  ] as const;
  for (const [source, cause] of cases) {
    const error = await loadModel(source).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
  }
});
