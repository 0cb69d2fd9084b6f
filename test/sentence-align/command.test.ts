import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { pairFiles } from '../../src/inputs/document-pairs.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { alignSentences } from '../../src/jobs/align-sentences.js';
import { paragraphsOf } from '../../src/text/paragraphs.js';
import { paragraph, run, wordFile } from '../documents/word-files.js';
import { twinbank } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';
import { documentsOf, madeUpPairs } from './support.js';

const ENGLISH = [
  'The "Alpina" hut',
  'Dr. Keller built the hut in 1924. It stands at 2,310 metres, above Zermatt.',
  'Anna Brunner has run it since 1998, and she bakes bread for 40 guests.',
];
const GERMAN = [
  'Die Hütte "Alpina"',
  'Dr. Keller baute die Hütte 1924. Sie steht auf 2.310 Metern, über Zermatt.',
  'Anna Brunner führt sie seit 1998. Sie backt Brot für 40 Gäste.',
];
const PAIRS = [
  [ENGLISH[0], GERMAN[0]],
  ['Dr. Keller built the hut in 1924.', 'Dr. Keller baute die Hütte 1924.'],
  ['It stands at 2,310 metres, above Zermatt.', 'Sie steht auf 2.310 Metern, über Zermatt.'],
  [ENGLISH[2], GERMAN[2]],
];
const HUT = { 'hut.en': ENGLISH.join('\n\n'), 'hut.de': GERMAN.join('\r\n') };
const LANGUAGES = ['--from', 'en', '--to', 'de'];
const textsOf = (pairs) => pairs.map(({ source, target }) => [source, target]);

test.each(['tsv', 'csv', 'tmx'])(
  '%s holds each pair with its confidence, and is read back as a corpus',
  async (format) => {
    const path = scratch(HUT);
    const { status, stdout, stderr } = twinbank(
      ['align-sentences', 'hut.en', 'hut.de', ...LANGUAGES, '--out', `hut.${format}`],
      {
        cwd: path(),
      },
    );
    expect([status, stdout, stderr]).toEqual([0, '', expect.stringMatching(/^Pairs: 4,/m)]);
    const { pairs } = await openCorpus({ inputs: [path(`hut.${format}`)], from: 'en', to: 'de' });
    expect(textsOf((await collect(pairs())).flat())).toEqual(PAIRS);
    expect(readFileSync(path(`hut.${format}`), 'utf8').match(/(?:\t|x-confidence">|,)(?:1|0\.\d+)[\n<]/g)).toHaveLength(
      4,
    );
    expect(readFileSync(path(`hut.${format}`), 'utf8').includes('\t')).toBe(format === 'tsv');
  },
);

const cues = (lines) =>
  lines.map((line, at) => `${at + 1}\n00:00:0${at},000 --> 00:00:0${at},900\n${line}\n`).join('\n');

test.each([
  ['md', ([title, ...rest]) => `# ${title}\n\n${rest.join('\n\n').replace('1924', '**1924**')}\n\n    code();\n`],
  [
    'html',
    ([title, ...rest]) =>
      `<h1>${title}</h1><script>code()</script><p>${rest.join('<p>').replace('1924', '<b>1924</b>')}`,
  ],
  ['srt', cues],
  ['json', (lines) => JSON.stringify({ ...lines })],
])('the prose of %s files is aligned, without their markup', async (extension, write) => {
  const path = scratch({ [`en.${extension}`]: write(ENGLISH), [`de.${extension}`]: write(GERMAN) });
  const [{ groups }] = await alignSentences({
    source: path(`en.${extension}`),
    target: path(`de.${extension}`),
    from: 'en',
    to: 'de',
  });
  expect(textsOf(groups)).toEqual(PAIRS);
});

test('a Word file is aligned with plain text', async () => {
  const paragraphs = ENGLISH.map((text) => paragraph(run(text))).join('');
  const path = scratch({ ...HUT, 'hut.docx': await wordFile(paragraphs) });
  const [{ groups }] = await alignSentences({ source: path('hut.docx'), target: path('hut.de'), from: 'en', to: 'de' });
  expect(textsOf(groups)).toEqual(PAIRS);
});

test('JSON files may have their keys in different orders', async () => {
  const json = (entries) => JSON.stringify(Object.fromEntries(entries.map(([at, text]) => [`key${at}`, text])));
  const path = scratch({ 'en.json': json([...ENGLISH.entries()]), 'de.json': json([...GERMAN.entries()].reverse()) });
  const [{ groups }] = await alignSentences({ source: path('en.json'), target: path('de.json'), from: 'en', to: 'de' });
  expect(textsOf(groups)).toEqual(PAIRS);
});

test('a few sentences with nothing in common are still paired', async () => {
  const english = ['The file could not be opened.', 'Please try again.', 'Settings are saved automatically.'];
  const japanese = ['ファイルを開けませんでした。', 'もう一度試してください。', '設定は自動的に保存されます。'];
  const path = scratch({ en: english.join(' '), ja: japanese.join('') });
  const [{ groups }] = await alignSentences({ source: path('en'), target: path('ja'), from: 'en', to: 'ja' });
  expect(textsOf(groups)).toEqual(english.map((source, at) => [source, japanese[at]]));
});

test('indices count lines, blank ones too', () => {
  const cwd = scratch({
    a: `${PAIRS.map(([english]) => english).join('\n\n')}\n`,
    b: [...PAIRS.map(([, german]) => german).slice(0, 3), ...GERMAN[2].split(/(?<=\.) /)].join('\n'),
  })();
  const { stdout } = twinbank(['align-sentences', 'a', 'b', ...LANGUAGES, '--split', 'lines', '--format', 'indices'], {
    cwd,
  });
  expect(stdout).toBe('[0]:[0]\n[2]:[1]\n[4]:[2]\n[6]:[3, 4]\n');
});

test('two folders give a file for each pair, and name what has no partner', () => {
  const path = scratch({ 'en/a/hut.txt': HUT['hut.en'], 'de/a/hut.txt': HUT['hut.de'], 'en/extra.txt': 'More.' });
  const args = ['align-sentences', 'en', 'de', ...LANGUAGES];
  expect(twinbank(args, { cwd: path() })).toMatchObject({ status: 2, stderr: expect.stringMatching(/need --out/) });
  expect(twinbank([...args, '--out', 'out'], { cwd: path() }).stderr).toMatch(/partner.*extra\.txt/);
  expect(readdirSync(path('out'))).toEqual(['a__hut.tsv']);
});

test.each([
  [['a/1.en', 'a/1.de', 'a/1.gold'], 'a', { 1: 'a/1.en a/1.de' }],
  [['a/README.md', 'a/README.de.md'], 'a', { README: 'a/README.md a/README.de.md' }],
  [['a/x_EN.docx', 'b/x-de.txt', 'a/~$x.docx', 'a/p.png', 'b/p.png'], 'b', { x: 'a/x_EN.docx b/x-de.txt' }],
  [['a/x.md', 'a/x.txt', 'b/x.md', 'b/x.txt'], 'b', { 'x.md': 'a/x.md b/x.md', 'x.txt': 'a/x.txt b/x.txt' }],
  [['a/garden', 'b/garden'], 'b', { garden: 'a/garden b/garden' }],
])('the files %j are paired by name', async (names, target, expected) => {
  const path = scratch(Object.fromEntries(names.map((name) => [name, ''])));
  const pairs = await pairFiles(
    { source: path('a'), target: path(target) },
    { source: 'en', target: 'de' },
    silentReporter,
  );
  const found = pairs.map(({ name, source, target }) => [name, `${source} ${target}`.replaceAll(`${path()}/`, '')]);
  expect(Object.fromEntries(found)).toEqual(expected);
});

test('unrelated documents get a warning, even with --quiet, and no pairs', () => {
  const [one, other] = [1, 2].map((seed) => documentsOf(madeUpPairs(60, seed)));
  const cwd = scratch({ a: one.source.join('\n'), b: other.target.join('\n') })();
  const { stdout, stderr } = twinbank(
    ['align-sentences', 'a', 'b', ...LANGUAGES, '--split', 'lines', '--format', 'tmx', '--quiet'],
    { cwd },
  );
  expect(stderr).toMatch(/a and b do not seem to translate each other/);
  expect(stdout).not.toContain('<tu>');
});

test('an input is never replaced, and one that cannot be aligned is named', async () => {
  const path = scratch({ ...HUT, empty: '\n', 'de.po': '' });
  const request = { source: path('hut.en'), target: path('hut.de'), from: 'en', to: 'de' };
  await expect(alignSentences({ ...request, out: path('hut.de'), force: true })).rejects.toThrow(/being read/);
  await expect(alignSentences({ ...request, target: path('empty') })).rejects.toThrow(/empty: .*no text/);
  await expect(alignSentences({ ...request, target: path('de.po') })).rejects.toThrow(/holds pairs already/);
  await expect(alignSentences({ ...request, target: path() })).rejects.toThrow(/two documents or two folders/);
});

test('a model helps in either direction, and one of other languages is refused', async () => {
  const path = scratch({
    en: 'The soup is hot.\nThe bread is old.\nThe water is cold.\n',
    de: 'Die Suppe ist heiß.\nDas Wasser ist kalt.\n',
  });
  const options = '--from de --to en --recipe paper --no-parser en --no-parser de --threads 1'.split(' ');
  expect(twinbank(['train', KITCHEN, ...options, '--out', path('model')]).status).toBe(0);
  for (const [from, to] of [
    ['en', 'de'],
    ['de', 'en'],
  ]) {
    const request = { source: path(from), target: path(to), from, to };
    const confidence = async (model?) => {
      const [{ groups }] = await alignSentences({ ...request, model });
      return (
        groups.find(
          ({ source, target }) => [source, target].sort().join() === 'Das Wasser ist kalt.,The water is cold.',
        )?.confidence ?? 0
      );
    };
    expect(await confidence(path('model'))).toBeGreaterThan((await confidence()) + 0.2);
  }
  const request = { source: path('en'), target: path('de'), from: 'en', to: 'fr', model: path('model') };
  await expect(alignSentences(request)).rejects.toThrow(/model is for de and en/);
});

test.each([
  ['A title\nOne line. And more.\nThe last', ['A title', 'One line. And more.', 'The last']],
  [
    'Title\nThe path climbs through the woods and\nthen crosses the stream by a bridge of\nlogs. It is steep.\n\nThe end.',
    [
      'Title',
      'The path climbs through the woods and then crosses the stream by a bridge of logs. It is steep.',
      'The end.',
    ],
  ],
  [
    '道は森の中を登り、それから\n丸太の橋で小川を渡って小屋\nに着く。',
    ['道は森の中を登り、それから丸太の橋で小川を渡って小屋に着く。'],
  ],
])('plain text %j has its paragraphs', (text, paragraphs) =>
  expect(paragraphsOf(text.split('\n'))).toEqual(paragraphs),
);

test('one file given twice is refused, and a copy of it is warned of', async () => {
  const path = scratch({ ...HUT, 'copy.de': HUT['hut.en'] });
  const warnings = [];
  const reporter = { ...silentReporter, warn: (message) => warnings.push(message) };
  const align = (name) =>
    alignSentences({ source: path('hut.en'), target: path(name), from: 'en', to: 'de' }, { reporter });
  await expect(align('hut.en')).rejects.toThrow('both documents are');
  await align('copy.de');
  expect(warnings).toContainEqual(expect.stringContaining('copy.de hold the same text'));
});
