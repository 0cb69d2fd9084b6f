import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { scratch } from '../support/files.js';
import { fill, resources, shout, textsOf } from './support.js';

const counted = (text, { count }) => (count === undefined ? shout(text) : `${text}/${count}`);
const plurals = (forms) =>
  `<plurals name="p">${Object.entries(forms)
    .map(([quantity, text]) => `\n  <item quantity="${quantity}">${text}</item>`)
    .join('')}\n</plurals>`;
const string = (name, text) => `\n<string name="${name}">${text}</string>`;

describe('JSON', () => {
  test.each([
    [
      '{"a": {"b": ["c", 1, null]}, /* d */ "__proto__": "e\\n\\"f\\"",}',
      '{"a": {"b": ["C", 1, null]}, /* d */ "__proto__": "E\\n\\"F\\"",}',
    ],
    [
      '{"$schema": "a", "b": "c", "@b": {"description": "d"}}',
      '{"$schema": "a", "b": "C", "@b": {"description": "d"}}',
    ],
    ['{"a": {"message": "b", "description": "c"}}', '{"a": {"message": "B", "description": "c"}}'],
    [
      '{"step_one": "a", "step_two": "b", "step_other": "c", "kind_other": "d"}',
      '{"step_one": "A", "step_two": "B", "step_other": "C", "kind_other": "D"}',
    ],
  ])('%s', async (source, expected) => {
    expect((await fill('a.json', source, counted, { target: 'ru' })).text).toBe(expected);
  });

  test.each([
    ['de', { n_zero: 'None/0', n_one: 'A pot/1', x: 'X', n_other: '{{count}} pots/2' }],
    ['ja', { n_zero: 'None/0', x: 'X', n_other: '{{count}} pots/2' }],
    [
      'ru',
      {
        n_zero: 'None/0',
        n_one: '{{count}} pots/1',
        x: 'X',
        n_few: '{{count}} pots/2',
        n_many: '{{count}} pots/5',
        n_other: '{{count}} pots/1.5',
      },
    ],
  ])('plurals get the categories of %s', async (target, expected) => {
    const source = JSON.stringify({ n_zero: 'None', n_one: 'A pot', x: 'x', n_other: '{{count}} pots' }, null, 2);
    expect((await fill('a.json', source, counted, { target })).text).toBe(JSON.stringify(expected, null, 2));
  });

  test('ordinals have categories of their own', async () => {
    const source = '{"n_ordinal_other":"th","n_ordinal_one":"st","n_ordinal_two":"nd","n_ordinal_few":"rd"}';
    expect((await fill('a.json', source, shout)).text).toBe('{"n_ordinal_other":"TH"}');
  });

  test('an ICU message still parses, and keeps its arguments', async () => {
    const { text, warnings } = await fill('a.json', '{"a": "the {x}",\n"b": "b"}', { 'the {x}': "l'{x}", b: 'c {' });
    expect(JSON.parse(text)).toEqual({ a: 'l’{x}', b: 'b' });
    expect(warnings).toMatchObject([{ line: 2, message: expect.stringMatching(/ICU/) }]);
  });

  test('an existing translation gains only what it lacks', async () => {
    const print = (value) => JSON.stringify(value, null, 2);
    const source = print({ a: 'a', b: 'b', c: { d: 'd', e: 'e' }, f: { g: 'g' }, h: 'h', i: 'i', j: ['k', 'l'] });
    const existing = print({ b: 'mine', old: 'kept', c: { d: '' }, f: {}, h: null, j: ['mine'] });
    const { text, filled } = await fill('a.json', source, shout, { existing });
    expect(text).toBe(
      print({ a: 'A', b: 'mine', old: 'kept', c: { d: 'D', e: 'E' }, f: { g: 'G' }, h: 'H', i: 'I', j: ['mine', 'L'] }),
    );
    expect(filled).toBe(7);
  });

  test.each([
    ['{\n"a": "b"\n"c": "d"}', /a\.json, line 3: this is not valid JSON: comma expected/],
    ['', /not valid JSON/],
    ['['.repeat(1e5), /nested/],
  ])('faulty JSON is refused: %#', (source, message) => expect(fill('a.json', source, shout)).rejects.toThrow(message));
});

describe('Android', () => {
  test.each([
    [
      '\n  It\\\'s   \\"hot\\"\\n\\u00e9\n',
      'It\'s "hot"\né',
      'l\'eau "a" \\ <&\n',
      'l\\\'eau \\"a\\" \\\\ &lt;&amp;\\n',
    ],
    ['"a  \'b\' "', "a  'b'", '@c  d', '\\@c \\u0020d\\u0020'],
    [
      '<b>Hot</b> <xliff:g id="n">%1$s</xliff:g>',
      '<t1>Hot</t1> {t2}',
      '{t2} <t1>5 %</t1>',
      '<xliff:g id="n">%1$s</xliff:g> <b>5 %%</b>',
    ],
    ['<xliff:g id="n">%d</xliff:g> pots', '%d pots', 'Töpfe: %d', 'Töpfe: <xliff:g id="n">%d</xliff:g>'],
    [
      ' <![CDATA[<a href="x">Hot</a>]]> ',
      '<a href="x">Hot</a>',
      '<a href="x">]]></a>',
      ' <![CDATA[<a href=\\"x\\">]]\\u003e</a>]]> ',
    ],
    ['<![CDATA[a]]>', 'a', 'b\uffff\x01', '<![CDATA[b\\uffff\\u0001]]>'],
    ['Half', 'Half', '50% a 50% b', 'Half'],
  ])('%j', async (written, text, translation, expected) => {
    const source = resources(string('a', written));
    expect(await textsOf('strings.xml', source)).toEqual([text]);
    expect((await fill('strings.xml', source, () => translation)).text).toBe(resources(string('a', expected)));
  });

  const FIXED =
    '<string name="id" translatable="false">a</string><string name="r">@string/a</string><color name="c">red</color>';
  const array = (text) => `\n<string-array name="l"><item>@string/a</item><item>${text}</item></string-array>`;

  test('plurals and arrays are translated, and fixed values are not', async () => {
    const source = resources(FIXED + array('a') + plurals({ one: '%d pot', other: '%d pots' }));
    const forms = { one: '%d pot/1', few: '%d pots/2', many: '%d pots/5', other: '%d pots/1.5' };
    expect((await fill('a.xml', source, counted, { target: 'ru' })).text).toBe(
      resources(FIXED + array('A') + plurals(forms)),
    );
  });

  test('an existing translation gains strings, forms and the namespace that they need', async () => {
    const count = '<xliff:g>%d</xliff:g>';
    const source = resources(
      FIXED + string('a', 'a') + string('b', `b ${count}`) + plurals({ one: 'pot', other: 'pots' }),
    );
    const existing = `<resources>${string('a', 'mine')}\n${plurals({ one: 'mine' })}</resources>`;
    expect((await fill('a.xml', source, shout, { existing })).text).toBe(
      resources(`${string('a', 'mine') + string('b', `B ${count}`)}\n${plurals({ one: 'mine', other: 'POTS' })}`),
    );
    const { text } = await fill('a.xml', resources(FIXED + string('a', 'a')), shout, { existing: '<resources/>' });
    expect(text).toBe(resources(string('a', 'A')));
  });
});

describe('two files as a corpus', () => {
  async function pairsOf(files) {
    const [source, target] = Object.keys(files).map(scratch(files));
    const corpus = await openCorpus({ inputs: [{ source, target }], from: 'en', to: 'ru' });
    return (await collect(corpus.pairs())).flat().map(({ source, target, count }) => [source, target, count]);
  }

  test('JSON is matched by key', async () => {
    const files = {
      'en.json': '{"a": {"b": "soup"}, "c": "tea", "d": "x"}',
      'ru.json': '{"c": "чай", "d": "", "e": "y", "a": {"b": "суп"}}',
    };
    expect(await pairsOf(files)).toEqual([
      ['soup', 'суп', undefined],
      ['tea', 'чай', undefined],
    ]);
  });

  test('an ICU message gives a pair for each wording of its translation', async () => {
    const files = {
      'en.json': '{"a": "Add {n, plural, one {an egg} other {eggs}}", "b": "{n, plural, other {b}}"}',
      'ru.json': '{"a": "{n, plural, =1 {Яйцо} few {Яйца} other {Яиц}}!", "b": "{n, plural, other {б}"}',
    };
    expect(await pairsOf(files)).toEqual([
      ['Add an egg', 'Яйцо!', 1],
      ['Add eggs', 'Яйца!', 2],
      ['Add eggs', 'Яиц!', 1.5],
    ]);
  });

  test('each plural form is paired with the source for its numbers', async () => {
    const files = {
      'en.xml': resources(plurals({ one: '%d egg', other: '%d eggs' })),
      'ru.xml': resources(plurals({ many: '%d яиц', one: '%d яйцо', few: '%d яйца' })),
    };
    expect(await pairsOf(files)).toEqual([
      ['%d egg', '%d яйцо', 1],
      ['%d eggs', '%d яйца', 2],
      ['%d eggs', '%d яиц', 5],
    ]);
  });

  test.each([
    [{ 'a.json': '{"a": "b"}', 'b.json': '{"c": "d"}' }, /translates no key of/],
    [{ 'a.json': '{"a": "b"}', 'b.txt': 'c' }, /differ in format/],
  ])('files that do not match are refused: %#', (files, message) => expect(pairsOf(files)).rejects.toThrow(message));
});

test('a group that the existing file has as a string is refused, with its place', async () => {
  await expect(fill('a.json', '{"d": {"x": "a"}}', shout, { existing: '{\n"d": "flach"}' })).rejects.toThrow(
    /old-a.json, line 2: "d" is a single value/,
  );
});
