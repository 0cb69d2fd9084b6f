// What a model learns of its corpus's own letters, capitals, access keys and plural forms.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadModel, RECIPES, Translator, train, withRuntime } from '../../src/index.js';
import { learnLetters } from '../../src/text/alphabet.js';
import { CaseRules } from '../../src/text/casing.js';
import { twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';

async function trained(name: string, text: string, from: string, to: string, options = {}) {
  const path = scratch({ [name]: text });
  const warnings: string[] = [];
  const reporter = { progress() {}, note() {}, warn: (message: string) => warnings.push(message) };
  const request = { inputs: [path(name)], from, to, out: path('model'), treebank: false as const, ...options };
  await withRuntime({ threads: 1, reporter }, (runtime) => train(request, runtime));
  const model = await loadModel(path('model'));
  const translate = (line: string, more = {}, settings = {}) =>
    new Translator(model, settings).translate(line, more).translation;
  return { model, translate, warnings };
}

const bars = (...lines: string[]) => lines.map((line) => `${line.replace(' = ', ' ||| ')}\n`).join('');
const po = (language: string, forms: string, ...entries: string[]) =>
  `msgid ""\nmsgstr "Language: ${language}\\nContent-Type: text/plain; charset=UTF-8\\nPlural-Forms: ${forms}\\n"\n\n${entries.join('\n\n')}\n`;
const entry = (source: string, target: string) => `msgid ${JSON.stringify(source)}\nmsgstr ${JSON.stringify(target)}`;

test('headings teach no capitals, and a source in capitals is followed', async () => {
  const headings = Array(6).fill(['THE SALT = LA SAL', 'HOUSE = CASA']).flat();
  const { translate } = await trained(
    'c.txt',
    bars(...headings, 'It is white. = Es blanca.', 'It is. = Es.', 'white = blanca', 'is = es'),
    'en',
    'es',
  );
  expect([translate('The house is white.'), translate('WHITE HOUSE')]).toEqual([
    expect.stringMatching(/^La casa [a-z ]+\.$/),
    expect.stringMatching(/^[A-Z ]+$/),
  ]);
});

test('a common word in capitals keeps them', async () => {
  const { translate } = await trained(
    'c.txt',
    bars('Copy the file = Copia el archivo', 'file = archivo', 'Copy = Copia'),
    'en',
    'es',
  );
  expect(translate('Copy FILE')).toBe('Copia ARCHIVO');
});

test('an unknown first word that moves loses its capital, unless it is a name', async () => {
  const { model } = await trained(
    'c.txt',
    bars('Come lentamente = Eats slowly', 'Come con Marisa = Eats with Marisa', 'Come = Eats'),
    'es',
    'en',
  );
  const translator = new Translator(model);
  expect(
    ['Velozmente come', 'Luisa come'].map((line) => translator.translate(line, { prefix: 'Eats' }).translation),
  ).toEqual(['Eats velozmente', 'Eats Luisa']);
});

test('Turkish has its own case rules, in the model and in the glossary', async () => {
  const pairs = [
    'this = bu',
    'city = şehir',
    'good = iyi',
    'light = ışık',
    'This city = Bu şehir',
    'In İstanbul = İstanbul içinde',
    'It is good. = İyi.',
  ];
  const into = await trained('c.txt', bars(...pairs), 'en', 'tr');
  expect([into.translate('GOOD CITY'), into.translate('Good light')]).toEqual(['İYİ ŞEHİR', 'İyi ışık']);
  const from = await trained(
    'c.txt',
    bars(...pairs.map((pair) => pair.split(' = ').reverse().join(' = '))),
    'tr',
    'en',
  );
  expect([
    from.translate('ŞEHİR'),
    from.translate('Işık', {}, { glossary: [{ source: 'ışık', target: 'glow' }] }),
  ]).toEqual(['CITY', 'Glow']);
});

test.each([
  ['en', 'İstanbul', 'istanbul', 'Istanbul'],
  ['az', 'İl', 'il', 'İl'],
  ['nl', 'IJs', 'ijs', 'IJs'],
  ['el', 'Όρος', 'όρος', 'Όρος'],
])('in %s, %s is %s in lower case, and then %s', (language, word, lower, capitalised) => {
  const rules = new CaseRules(language);
  expect([rules.lower(word), rules.capitalise(lower)]).toEqual([lower, capitalised]);
});

const STEMS = ['ka', 'mi', 'tu', 'we', 'xa', 'yu'];
test.each([
  ['+', (stem) => `+${stem} m+k+`, 'a b'],
  [':', (stem) => `${stem}: ne`, 'a b'],
  ['`´', (stem) => `${stem}\` ${stem}´`, 'a b'],
  ['7', (stem) => `${stem}7a`, 'a b'],
  ['', (stem) => `${stem}: ne`, 'a: b'],
  ['', (stem) => `${stem}, ${stem}? ${stem}-${stem}.`, 'a b'],
])('the corpus shows the letters "%s"', (letters, lineOf, translation) => {
  expect(
    learnLetters(
      STEMS.map(lineOf),
      STEMS.map(() => translation),
    ),
  ).toBe(letters);
});

test('a model keeps words with such letters whole, and remembers the letters that it was told', async () => {
  const pairs = STEMS.flatMap((stem) => [`${stem}o = +${stem}+`, `el ${stem}o = m+k+ +${stem}+`]);
  const { model, translate } = await trained('c.txt', bars(...pairs, 'el = m+k+', 'sol = tau='), 'es', 'hch', {
    letters: { hch: '=' },
  });
  expect([model.letters, translate('el sol kao')]).toEqual([{ source: '', target: '+=' }, 'm+k+ tau= +ka+']);
  expect(twinbank(['tokenize', '--lang', 'hch', '--letters', 'hch=+:'], { input: '+ka: m+k+.' }).stdout).toBe(
    '+ka: m+k+ .\n',
  );
});

test("a catalogue is learnt without its access keys and line wraps, and they come back in the corpus's manner", async () => {
  const entries = [
    entry('_Open', '開く(_O)'),
    entry('_Close', '閉じる(_C)'),
    entry('Tab', 'タブ'),
    entry('Open %s', '%s を開く'),
    entry('Close the\nlast tab?', '最後のタブを\n閉じますか?'),
  ];
  const { translate } = await trained('ja.po', po('ja', 'nplurals=1; plural=0;', ...entries), 'en', 'ja');
  expect(['Open', 'C_lose', '&Tab', 'Open {name}'].map((line) => translate(line))).toEqual([
    '開く',
    '閉じる(_L)',
    'タブ(&T)',
    '{name} を開く',
  ]);
  expect(translate('Close the\nlast tab?')).toBe('最後のタブを\n閉じますか?');
});

test('each plural form is learnt for the numbers that it serves, also for a new sentence', async () => {
  const rule = 'nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);';
  const plural = (verb: string, translation: string) =>
    [
      `msgid "${verb} %d file"`,
      `msgid_plural "${verb} %d files"`,
      ...['файл', 'файла', 'файлов'].map((form, at) => `msgstr[${at}] "${translation} %d ${form}"`),
    ].join('\n');
  const { translate } = await trained(
    'ru.po',
    po('ru', rule, plural('Open', 'Открыть'), plural('Copy', 'Копировать'), entry('Delete', 'Удалить')),
    'en',
    'ru',
  );
  expect(
    [2, 5].flatMap((count) => ['Open %d files', 'Delete %u files'].map((text) => translate(text, { count }))),
  ).toEqual(['Открыть %d файла', 'Удалить %u файла', 'Открыть %d файлов', 'Удалить %u файлов']);
});

test('a slipped run is not learnt as it stands', async () => {
  const [sources, targets] = ['de', 'en'].map((language) =>
    readFileSync(`${KITCHEN}.${language}`, 'utf8').trimEnd().split('\n'),
  );
  const lines = sources.map((source, at) => `${source} = ${targets[at >= 100 && at < 130 ? at + 1 : at]}`);
  const recipe = { ...RECIPES.best, tunesItself: false, contextNetwork: false };
  const { translate, warnings } = await trained('c.txt', bars(...lines), 'de', 'en', { recipe });
  expect(warnings.join()).toContain('slipped');
  expect(sources.slice(105, 125).filter((source, at) => translate(source) === targets[106 + at])).toEqual([]);
});
