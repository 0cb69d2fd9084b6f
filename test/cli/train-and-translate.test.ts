import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openFolder } from '../../src/store/folder.js';
import { loadModel } from '../../src/store/model-folder.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { Translator } from '../../src/translate/translator.js';
import { CLI, twinbank } from '../support/cli.js';
import { folderChecksums, KITCHEN, scratch } from '../support/files.js';

const model = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
const DE_EN = ['--from', 'de', '--to', 'en'];
const TEST = KITCHEN.replace(/train$/, 'test');
const lines = (path: string) => readFileSync(path, 'utf8').trimEnd().split('\n');
let demo: ReturnType<typeof twinbank>;
let translator: Translator;

beforeAll(async () => {
  demo = twinbank(['demo', '--out', model, '--threads', '2']);
  translator = new Translator(await loadModel(model));
});
afterAll(() => rmSync(model, { recursive: true }));

test('the demo shows a linked tree pair, good translations and how to open the result', () => {
  expect(demo.status).toBe(0);
  expect(demo.stdout).toMatch(/NP \[\d+\].*NP \[\d+\]/);
  expect(Number(/BLEU ([\d.]+)/.exec(demo.stdout)?.[1])).toBeGreaterThan(70);
  expect(demo.stdout.trimEnd().split('\n').at(-1)).toContain('twinbank serve');
});

test('one thread gives the same bytes as two, and train reports its held-out scores', () => {
  const out = scratch()('model');
  const { stdout } = twinbank(['train', KITCHEN, ...DE_EN, '--out', out, '--threads', '1']);
  expect(stdout).toMatch(/held out.*chrF \d+.*BLEU [\d.]+ ± [\d.]+, unknown words [\d.]+%/);
  expect(stdout).toContain('text from another domain may score far lower');
  expect(folderChecksums(out)).toEqual(folderChecksums(model));
});

test('every training sentence gets a stored translation', () => {
  const [sources, targets] = [lines(`${KITCHEN}.de`), lines(`${KITCHEN}.en`)];
  const last = (source: string) => targets[sources.lastIndexOf(source)];
  expect(sources.map((source) => translator.translate(source).translation)).toEqual(sources.map(last));
});

test.each([
  ['Wir brauchen 2,5 Eier für %s und %d Gäste.', /2,5 .*%s.*%d/],
  [
    'Das Rezept ist auf https://example.org/Suppe?x=1 und {Name} kocht.',
    /(?=.*https:\/\/example\.org\/Suppe\?x=1)(?=.*\{Name\})/,
  ],
  ['Die <b>Suppe</b> ist <a href="x y">zu kalt</a>.', /^The <b>soup<\/b> is <a href="x y">too cold<\/a>\.$/],
  ['Ich habe <b>die <i>Suppe</i></b> <u>gekocht</u>.', /^I .*<u>cooked<\/u> <b>the <i>soup<\/i><\/b>\.$/],
  ['Er sagt: „Die Suppe ist heiß.“', /: „[Tt]he soup is hot\.“$/],
  ['<p>Die Suppe ist kalt.<br/>', /^<p>The soup is cold\.<br\/>$/],
  ['<hr/>', /^<hr\/>$/],
  ['Quint-Zwyler kocht die Suppe.', /Quint.Zwyler/],
  ['2. Die Suppe hat 80°C.', /^2\. The soup .*80°C/],
  ['McQuillan kocht die Suppe.', /McQuillan/],
  ['Die Zitronensuppe ist heiß.', /^The lemon soup is hot\.$/],
  ['DIE SUPPE IST ZU KALT', /^THE SOUP IS TOO COLD$/],
  ['<s> ||| NULL __proto__ </s>', /(?=.*<s>)(?=.*\|)(?=.*NULL)(?=.*__proto__)/],
])('%s reads as text', (line, expected) => {
  expect(translator.translate(line).translation).toMatch(expected);
});

test('a stored translation takes the tags of a sentence that was stored without them', () => {
  const { translation, phrases } = translator.translate('Stell bitte die <b>Milch</b> in den Kühlschrank.');
  expect([translation, phrases[0].kind]).toEqual(['Please put the <b>milk</b> in the fridge.', 'memory']);
});

test('a placeholder that only the training targets had is never invented', () => {
  const path = scratch({ 'a.txt': 'paka ||| cat %s\nmbwa ||| dog\npaka mdogo ||| small cat %s\n' });
  twinbank(['train', path('a.txt'), '--from', 'sw', '--to', 'xx', '--out', path('model'), '--threads', '1']);
  expect(twinbank(['translate', path('model')], { input: 'mbwa paka\n' }).stdout).toMatch(/^[^%]*cat[^%]*$/);
});

test('the phrases account for every source and target token, and mark unknown words', () => {
  const { phrases, sourceTokens, targetTokens } = translator.translate(
    'Ich habe <b>gestern die</b> Xylophone gekocht.',
  );
  expect(phrases.flatMap((phrase) => phrase.sourcePositions).sort()).toEqual([...sourceTokens.keys()]);
  expect(phrases.flatMap(({ target }) => targetTokens.slice(target.start, target.end))).toEqual(targetTokens);
  expect(phrases.filter((phrase) => phrase.unknown).map(({ source }) => sourceTokens[source.start])).toEqual([
    'Xylophone',
  ]);
});

test('a prefix is kept as typed and completed', () => {
  expect(translator.translate('Die Soße ist zu heiß.', { prefix: 'The Gravy' }).translation).toMatch(
    /^The Gravy .*hot\.$/,
  );
});

test('a glossary holds at translation time, even against a stored translation', () => {
  const stored = lines(`${KITCHEN}.de`).find((line) => line.includes(' Suppe ')) as string;
  const glossary = scratch({ 'terms.csv': 'de,en\nSuppe,Maggi broth\nkleinen Messer,paring knife\n' })('terms.csv');
  const input = `${stored}\nIch habe das Brot mit einem kleinen Messer geschnitten.\n`;
  expect(twinbank(['translate', model, '--glossary', glossary], { input }).stdout).toMatch(
    /Maggi broth.*\n.*paring knife/,
  );
});

test('lines keep their places, and a piped line is answered before the input ends', async () => {
  const child = spawn(process.execPath, [CLI, 'translate', model, '--json']);
  child.stdin.write('Die Soße ist zu heiß.\n');
  const [first] = await once(child.stdout, 'data');
  expect(JSON.parse(first)).toMatchObject({ translation: 'The sauce is too hot.', score: expect.any(Number) });
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(twinbank(['translate', model], { input: '\nSuppe\n \nBrot' }).stdout).toMatch(/^\n.+\n \n.+\n$/);
});

test('a closed pipe ends quietly', async () => {
  const child = spawn(process.execPath, [CLI, 'translate', model, `${KITCHEN}.de`, '--n-best', '20']);
  const errors = child.stderr.toArray();
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([(await once(child, 'exit'))[0], await errors]).toEqual([0, []]);
});

test('a damaged model is refused by name', async () => {
  const copy = scratch()('model');
  cpSync(model, copy, { recursive: true });
  const name = (await openFolder(copy)).parts['translation model'];
  truncateSync(join(copy, name), 50_000);
  expect(twinbank(['translate', copy])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(`${name}: .*cut short`),
  });
});

test.each([
  ['missing', {}, /missing\.de/],
  ['uneven', { 'uneven.de': 'Ja.\nNein.\n', 'uneven.en': 'Yes.\n' }, /2.*1/s],
  ['empty', { 'empty.de': '', 'empty.en': '' }, /no sentence pairs/],
  ['blank', { 'blank.de': 'Ja.\n', 'blank.en': '\n' }, /1 with an empty side/],
])('the %s corpus gets a clear error, and the earlier model stays', (stem, files, message) => {
  const before = folderChecksums(model);
  const { status, stderr } = twinbank(['train', scratch(files)(stem), ...DE_EN, '--out', model]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(folderChecksums(model)).toEqual(before);
});

test('wrong usage has exit status 2, and writes nothing', () => {
  const out = scratch()('model');
  expect(twinbank(['train', KITCHEN, ...DE_EN, '--out', out, '--recipe', 'fancy']).status).toBe(2);
  expect(twinbank(['train', KITCHEN, ...DE_EN, '--out', out, '--no-parser', 'fr']).status).toBe(2);
  expect(twinbank(['train', KITCHEN, ...DE_EN, '--out', out, '--no-treebank', '--source-trees', 'x']).status).toBe(2);
  expect(existsSync(out)).toBe(false);
});

test('links that count other tokens get a warning; the export of the model translates raw text', () => {
  const path = scratch({ 'c.de': 'Der Koch.\n', 'c.en': 'The cook.\n', links: '0-0 1-1\n' });
  const options = ['--recipe', 'moses', '--word-links', path('links'), '--threads', '1'];
  expect(twinbank(['train', path('c'), ...DE_EN, ...options, '--out', path('model')]).stderr).toContain('--tokenized');
  twinbank(['export', path('model'), '--out', path('moses'), '--threads', '1']);
  expect(twinbank(['translate', path('moses/moses.ini'), '--threads', '1'], { input: 'Der Koch' }).stdout).toBe(
    'the cook\n',
  );
});

test("--treebank keeps a treebank's links, in either direction, and links the corpus's other pairs", async () => {
  const out = scratch()('model');
  const args = [KITCHEN, TEST, '--treebank', model, '--from', 'en', '--to', 'de', '--recipe', 'paper', '--out', out];
  expect(twinbank(['train', ...args, '--threads', '1']).stdout).toContain('430 pairs');
  const [given, used] = [(await loadTreebank(model)).treeLinks, (await loadTreebank(out)).treeLinks];
  expect(used.confidence.slice(0, used.links.offsets[400]).sort()).toEqual(given.confidence.slice().sort());
  expect(used.confidence.length).toBeGreaterThan(given.confidence.length);
});

test('--dev sets the weights and adds no word; --lm-text adds a model; tune moves the weights again', async () => {
  const path = scratch({
    'dev.de': `${lines(`${TEST}.de`).join('\n')}\nDas Xylophon.\n`,
    'dev.en': `${lines(`${TEST}.en`).join('\n')}\nThe marimba.\n`,
  });
  const options = ['--recipe', 'moses', '--dev', path('dev'), '--lm-text', `${KITCHEN}.en`, '--threads', '1'];
  expect(twinbank(['train', KITCHEN, ...DE_EN, ...options, '--out', path('model')]).stdout).toContain('31 sentences');
  const tuned = await loadModel(path('model'));
  expect(new Translator(tuned).translate('Das Xylophon.').translation).toContain('Xylophon');
  expect(tuned.decoder.weights).toMatchObject({ extraLm: expect.any(Number), distortion: expect.any(Number) });
  expect(twinbank(['tune', path('model'), TEST, '--rounds', '1', '--out', path('model')]).status).toBe(0);
  expect((await loadModel(path('model'))).decoder.weights).not.toEqual(tuned.decoder.weights);
});

test('a corpus of four lines, in languages with no parser, trains and says how', () => {
  const path = scratch({
    'tiny.tsv': 'sw\tid\npaka mdogo\tkucing kecil\nmbwa mdogo\tanjing kecil\npaka\tkucing\nmbwa mkubwa\tanjing besar\n',
  });
  const { status, stderr } = twinbank([
    'train',
    path('tiny.tsv'),
    '--from',
    'sw',
    '--to',
    'id',
    '--out',
    path('model'),
  ]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/No parser for sw or id.*too few pairs to tune/s)]);
  expect(stderr).toContain('No mark of negation was found for sw:');
  expect(twinbank(['translate', path('model')], { input: 'paka mkubwa\n' }).stdout).toBe('kucing besar\n');
});
