import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readProse } from '../../src/jobs/fill-document.js';
import { fill, resources, shout, textsOf } from './support.js';
import { bodyOf, paragraph, run, wordFile } from './word-files.js';

const soup = (...pieces) =>
  fc
    .array(fc.constantFrom('soup', 'hot tea', 'é', '湯', ' ', ' ', '. ', ...pieces), { maxLength: 20, size: 'max' })
    .map((found) => found.join(''));
const several = (item, separator = '') => fc.array(item, { maxLength: 4 }).map((items) => items.join(separator));

const HTML = [
  '<p>',
  '</p>',
  '<b>',
  '</b>',
  '<a href="x" title=y>',
  '</a>',
  '<br>',
  '<li>',
  '<code>',
  '</code>',
  '<!-- c -->',
  '&amp;',
  '&nbsp;',
  '\r\n',
];
const cue = soup('<i>', '</i>', '\nand', '{\\an8}', '&amp;').map(
  (text) => `00:00:01.000 --> 00:00:02.000\n${text}\n\n`,
);
const wordRun = fc.oneof(
  fc
    .tuple(soup('&amp;'), fc.constantFrom('', '<w:b/>', '<w:i/>', '<w:lang w:val="en"/>'))
    .map(([text, properties]) => run(text, properties)),
  fc.constantFrom(
    '<w:r><w:tab/></w:r>',
    '<w:r><w:footnoteReference w:id="1"/></w:r>',
    `<w:hyperlink>${run('link')}</w:hyperlink>`,
  ),
);
const wordBody = several(fc.array(wordRun, { maxLength: 6 }).map((runs) => paragraph(...runs)));

const FILES = {
  'a.html': soup(...HTML, '<', '&', '<script>', '</script>'),
  'a.md': soup(...HTML, '\n', '\n\n', '**', '_', '`', '[', '](u)', ']', '# ', '> ', '- ', '|', '\n|-|\n', '\\', '  \n'),
  'a.srt': several(cue),
  'a.vtt': several(cue).map((cues) => `\ufeffWEBVTT\n\n${cues}`),
  'a.json': fc
    .tuple(fc.jsonValue({ maxDepth: 3 }), fc.nat(4))
    .map(([value, indent]) => JSON.stringify(value, null, indent)),
  'a.xml': several(
    soup("\\'", '"', '\\n', '&lt;', '%s', '<b>x</b>', '<xliff:g>%d</xliff:g>', '<![CDATA[<i>]]>', '\n').map(
      (text) => `<string name="a">${text}</string>`,
    ),
    '\r\n',
  ).map(resources),
};

describe.each(Object.entries(FILES))('%s', (name, files) => {
  test('comes back byte for byte from a translator that returns its input', () =>
    fc.assert(
      fc.asyncProperty(files, async (file) => {
        expect((await fill(name, file, String)).text).toBe(file);
      }),
    ));
});

test.each(['a.html', 'a.vtt', 'a.json', 'a.xml'])('a rewritten %s reads back as its translations', (name) =>
  fc.assert(
    fc.asyncProperty(FILES[name], async (file) => {
      const change = (text) => text.replaceAll('ou', 'uo');
      const { bytes } = await fill(name, file, change);
      const words = (texts) => texts.map((text) => text.replace(/\s+/g, ' '));
      expect(words(await textsOf(name, bytes))).toEqual(words((await textsOf(name, file)).map(change)));
    }),
  ),
);

test.each([
  ['a.html', '<p>x</p>'],
  ['a.html', '<img alt=x>'],
  ['a.md', 'x'],
  ['a.md', '# x'],
  ['a.md', '> - x'],
  ['a.md', '| x |\n|-|'],
  ['a.vtt', 'WEBVTT\n\n00:01.000 --> 00:02.000\nx'],
  ['a.json', '["x"]'],
  ['a.xml', resources('<string name="a">x</string>')],
  ['a.xml', resources('<string name="a"><![CDATA[x]]></string>')],
])('any translation stays text in %s: %j', (name, file) => {
  const signs = soup(...'<>&"\'\\*_`[]()#|-+=~!@?:\n', '<b>', '&amp;', '1.', ']]>', '-->', '\n\n');
  return fc.assert(
    fc.asyncProperty(signs, async (translation) => {
      fc.pre(translation.trim() !== '');
      const { bytes } = await fill(name, file, () => translation);
      const prose = await readProse({ name, bytes }, 'en');
      expect(prose.map(({ text }) => text)).toEqual([translation.trim().replace(/\s+/g, ' ')]);
    }),
  );
});

test('plural forms in any order become valid JSON with the categories of the target', () => {
  const keys = fc.shuffledSubarray(['a_one', 'a_other', 'b_one', 'b_other', 'c'], { minLength: 5 });
  return fc.assert(
    fc.asyncProperty(keys, fc.constantFrom('ja', 'de', 'ru', 'ar'), async (order, target) => {
      const source = JSON.stringify(Object.fromEntries(order.map((key) => [key, 'soup'])));
      const { pluralCategories } = new Intl.PluralRules(target).resolvedOptions();
      const expected = ['c', ...pluralCategories.flatMap((category) => [`a_${category}`, `b_${category}`])];
      const { text } = await fill('a.json', source, String, { target });
      expect(Object.keys(JSON.parse(text)).sort()).toEqual(expected.sort());
    }),
  );
});

test('a Word file keeps its bytes if no text changes, and the format of each letter if all does', () => {
  const letters = (body) =>
    [
      ...body.matchAll(
        /<w:r>(?:<w:rPr>(<w:[bi]\/>)?.*?<\/w:rPr>)?<w:t [^>]*>(.*?)<\/w:t>|<w:tab|<w:foot|<\/?w:hyper|<w:p>/g,
      ),
    ].flatMap(([whole, format = '', text]) =>
      text === undefined
        ? [whole]
        : [...text.toLowerCase()].map((letter) => (letter === ' ' ? letter : letter + format)),
    );
  return fc.assert(
    fc.asyncProperty(wordBody, async (body) => {
      const file = await wordFile(body);
      expect((await fill('a.docx', file, String)).bytes.equals(file)).toBe(true);
      expect(letters(await bodyOf((await fill('a.docx', file, shout)).bytes))).toEqual(letters(body));
    }),
    { numRuns: 50 },
  );
});
