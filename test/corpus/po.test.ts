import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { po as gettext } from 'gettext-parser';
import { describe, expect, test } from 'vitest';
import { compilePluralExpression } from '../../src/formats/bitext/po/plural-expression.js';
import { parsePluralForms } from '../../src/formats/bitext/po/plural-forms.js';
import { quotePo, unquotePo } from '../../src/formats/bitext/po/strings.js';
import { usualPluralForms } from '../../src/formats/bitext/po/usual-plural-forms.js';
import { fillBitext, readBitext } from '../support/bitext.js';

const header = (...fields) => `msgid ""\nmsgstr ""\n${fields.map((field) => `"${field}\\n"\n`).join('')}\n`;
const charset = (name) => `Content-Type: text/plain; charset=${name}`;
const withForms = (forms) => header(charset('UTF-8'), `Plural-Forms: ${forms}`);
const plural = (translations, singular = '%d cat') =>
  `#, c-format\nmsgid "${singular}"\nmsgid_plural "%d cats"\n${translations.map((text, slot) => `msgstr[${slot}] "${text}"\n`).join('')}`;
const TEMPLATE = `#, fuzzy\n${header('Language: ', charset('CHARSET'), 'Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;')}`;
const withCount = ({ text, count }) => `${text}/${count}`;
const formsIn = (text) => Object.values(gettext.parse(text).translations['']).at(-1).msgstr;

describe('a plural expression', () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('n', '0', '1', '2', '10'),
      fc
        .tuple(tie('expression'), fc.constantFrom('==', '!=', '<', '>=', '+', '*'), tie('expression'))
        .map((parts) => parts.join(' ')),
      fc.tuple(tie('expression'), tie('expression'), tie('expression')).map(([a, b, c]) => `${a} ? ${b} : ${c}`),
      fc
        .tuple(tie('expression'), fc.constantFrom('&&', '||'), tie('expression'))
        .map((parts) => `!(${parts.join('')})`),
      tie('expression').map((inner) => `(${inner})%10`),
    ),
  }));

  test("has the value that it has in JavaScript, whose precedence is C's", () => {
    fc.assert(
      fc.property(expression, fc.nat(30), (text, n) => {
        expect(compilePluralExpression(text)(n)).toBe(Number(new Function('n', `return ${text}`)(n)));
      }),
    );
  });

  test('divides whole numbers', () => {
    expect(compilePluralExpression('n/10 - 1 - 1')(39)).toBe(1);
  });

  test.each([
    ['nplurals=2; plural=process.exit();', /"p" is out of place/],
    ['nplurals=2; plural=(n != 1;', /ends too soon/],
    ['nplurals=2; plural=n;', /n = 2/],
    ['nplurals=2; plural=1/n;', /n = 0/],
    ['nplurals=0; plural=0;', /nplurals/],
    [`nplurals=2; plural=${'('.repeat(5000)}`, /too long/],
  ])('is refused if it is faulty: %#', (forms, message) => {
    expect(() => parsePluralForms(forms)).toThrow(message);
  });
});

describe.each([
  ['de', 'nplurals=2; plural=n != 1', ['%d cat/1', '%d cats/2']],
  ['fr', 'nplurals=2; plural=(n > 1);', ['%d cat/1', '%d cats/2']],
  ['ja', 'nplurals=1; plural=0;', ['%d cats/2']],
  ['ru', usualPluralForms('ru'), ['%d cat/1', '%d cats/2', '%d cats/5']],
  [
    'sl',
    'nplurals=4; plural=(n%100==1 ? 1 : n%100==2 ? 2 : n%100==3 || n%100==4 ? 3 : 0);',
    ['%d cats/5', '%d cat/1', '%d cats/2', '%d cats/3'],
  ],
  ['ar', usualPluralForms('ar'), ['%d cats/0', '%d cat/1', '%d cats/2', '%d cats/3', '%d cats/11', '%d cats/100']],
  [
    'cs',
    'nplurals=4; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 3;',
    ['%d cat/1', '%d cats/2', '%d cats/undefined', '%d cats/5'],
  ],
])('each plural form of %s', (language, forms, originals) => {
  test('is learnt with the original for its numbers', async () => {
    const file = withForms(forms) + plural(originals.map((_, slot) => `%d form ${slot}`));
    const { pairs } = await readBitext('a.po', file, { from: 'en', to: language });
    expect(pairs.map(({ source, count }) => `${source}/${count}`)).toEqual(originals);
    expect(pairs.at(-1)).toMatchObject({ target: `%d form ${originals.length - 1}`, formats: ['c'] });
  });

  test('is filled from it, however many slots the entry had', async () => {
    const { text } = await fillBitext('a.po', withForms(forms) + plural(['', '']), withCount, language);
    expect(formsIn(text)).toEqual(originals);
  });
});

test('a form that serves no whole number and copies another is not learnt twice', async () => {
  const file = withForms('nplurals=3; plural=n != 1;') + plural(['%d a', '%d b', '%d b']);
  expect((await readBitext('a.po', file)).texts).toEqual(['%d cat = %d a', '%d cats = %d b']);
});

describe('a singular that does not show its number', () => {
  test.each([
    ['de', 'One cat/1'],
    ['ru', '%d cats/21'],
    ['fr', '%d cats/1'],
  ])('fills a slot of %s only if that serves 1 alone', async (language, first) => {
    const { text } = await fillBitext('a.pot', TEMPLATE + plural(['', ''], 'One cat'), withCount, language);
    expect(formsIn(text)[0]).toBe(first);
  });

  test.each([
    ['Un chat', 'One cat'],
    ['%d chat', '%d cats'],
  ])('is paired with %s by its placeholders', async (translation, original) => {
    const file = withForms(usualPluralForms('fr')) + plural([translation, ''], 'One cat');
    expect((await readBitext('a.po', file, { to: 'fr' })).texts).toEqual([`${original} = ${translation}`]);
  });
});

describe('the header', () => {
  test("of a template gets the language's name, encoding and forms", async () => {
    const { text } = await fillBitext('a.pot', TEMPLATE + plural(['', '']), withCount, 'sr-Latn-RS');
    expect(gettext.parse(text).headers).toEqual({
      Language: 'sr_RS@latin',
      'Content-Type': 'text/plain; charset=UTF-8',
      'Plural-Forms': usualPluralForms('ru'),
    });
  });

  test('of a template may name the source language', async () => {
    const file = header('Language: en', `Plural-Forms: ${usualPluralForms('en')}`) + plural(['', '']);
    expect(formsIn((await fillBitext('a.pot', file, withCount, 'ja')).text)).toEqual(['%d cats/2']);
    await expect(fillBitext('a.po', file, withCount, 'ja')).rejects.toThrow(/needs a model from ja into en/);
  });

  test("gets forms that group the numbers as CLDR does, or gettext's default for an unknown language", () => {
    for (const language of 'ar br cs cy de fil fr ga gd gv he is ja ksh kw lt lv mt pl ro ru shi sl tzm'.split(' ')) {
      const rules = new Intl.PluralRules(language);
      const slots = parsePluralForms(usualPluralForms(language));
      const categories = slots.map((numbers) => [
        ...new Set(numbers.filter((n) => n < 1000).map((n) => rules.select(n))),
      ]);
      expect(categories.flat(), language).toEqual([...new Set(categories.map(([first]) => first))]);
    }
    expect(usualPluralForms('hch')).toBe('nplurals=2; plural=(n != 1);');
  });

  test("may lack Plural-Forms, if an entry has the language's number of forms", async () => {
    const file = plural(['%d a', '%d b', '%d c', '%d d', '%d e', '%d f']) + plural(['%d a', '%d b', '%d c']);
    const { pairs, notes } = await readBitext('a.po', file, { to: 'ar' });
    expect(pairs.map(({ count }) => count)).toEqual([0, 1, 2, 3, 11, 100]);
    expect(notes).toContain('1 with 3 forms but no Plural-Forms');
  });

  test('with faulty Plural-Forms has its plurals skipped in reading, and is refused for filling', async () => {
    const file = `${withForms('nplurals=1; plural=n!=1;')}${plural(['a', ''])}msgid "b"\nmsgstr "c"`;
    expect(await readBitext('a.po', file)).toMatchObject({
      texts: ['b = c'],
      notes: expect.stringMatching(/Plural-Forms is faulty/),
    });
    await expect(fillBitext('a.po', file, withCount)).rejects.toThrow(/line 2: .*Plural-Forms is faulty/);
  });

  test.each([
    [['X-Source-Language: C', 'Language: de'], 'en', 'de'],
    [['X-Source-Language: fr_FR', 'Language: sr@latin'], 'fr-fr', 'sr-latn'],
    [['Language: pt_BR.UTF-8'], 'en', 'pt-br'],
    [['Language: ', 'X-Language: de_DE'], 'en', 'de-de'],
    [['Language: German'], 'en', 'de'],
  ])('%j names its languages', async (fields, source, target) => {
    const { languages } = await readBitext('a.po', `${header(...fields)}msgid "a"\nmsgstr "b"`, {});
    expect(languages).toEqual({ source, target });
  });
});

const hasMsgfmt = spawnSync('msgfmt', ['--version']).status === 0;

test.runIf(hasMsgfmt).each(['ja', 'fr', 'ru', 'sl', 'ar', 'br'])(
  'a file filled in %s passes msgfmt',
  async (language) => {
    for (const head of [TEMPLATE, '', header('Project-Id-Version: 1')]) {
      const { bytes } = await fillBitext(
        'a.po',
        head + plural(['', ''], 'One cat'),
        ({ text }) => `„${text}“`,
        language,
      );
      const result = spawnSync('msgfmt', ['-c', '--use-fuzzy', '-o', '-', '-'], { input: bytes, encoding: 'utf8' });
      expect(result.status, result.stderr).toBe(0);
    }
  },
);

describe('strings', () => {
  test.each([
    [String.raw`msgid "\033[1mA" msgstr "\x1b[1mB" # both on a line`, '\x1b[1mA = \x1b[1mB'],
    ['msgid\n"a" "b"\nmsgstr "K\\303"\n"\\244se"', 'ab = Käse'],
    ['msgid "a"\nmsgstr "\\x41"\n"B"', 'a = AB'],
    [`${header(charset('ISO-8859-2'))}msgid "a"\nmsgstr "\\263"`, 'a = ł'],
    ['domain "d"\nmsgid "a"\nmsgid_plural "b"\nmsgstr [0] "c"\nmsgstr[ 1 ] ""', 'a = c'],
    [String.raw`msgid "C:\dos\\033" msgstr "it\'s"`, String.raw`C:\dos\033 = it's`],
  ])('are read from %j', async (file, pair) => {
    expect((await readBitext('a.po', file)).texts).toEqual([pair]);
  });

  test.each([
    ['msgid "a"\nmsgstr "b"\nmsgstr "c"', /line 3: msgstr is out of place/],
    ['msgid "a"\nmsgid_plural "b"\nmsgstr[1] "c"', /line 3: msgstr\[1\] is out of place/],
    ['msgid "a"\n\nmsgid "b"\nmsgstr "c"', /line 1: .*both a msgid and a msgstr/],
    ['msgid "a"\nmsgstr\n', /line 2: msgstr has no string/],
    ['msgid "a"\nmsgstr "\\344"', /line 2: .*not valid utf-8/],
  ])('are refused in %j', async (file, message) => {
    await expect(readBitext('a.po', file)).rejects.toThrow(message);
  });

  test('are written on one line, and read back the same', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary-ascii' }), (text) => {
        expect(quotePo(text)).toMatch(/^[ -~]+$/);
        expect(unquotePo([quotePo(text).slice(1, -1)], 'utf-8')).toBe(text);
      }),
    );
  });
});

describe('encodings', () => {
  const file = (name, hex, flag = '') =>
    Buffer.concat([
      Buffer.from(`${header(charset(name))}${flag}msgid "a"\nmsgstr "`),
      Buffer.from(hex, 'hex'),
      Buffer.from('"\n'),
    ]);

  // The second byte of 表 and of 功 is a backslash.
  test.each([
    ['CP932', '955c', '表'],
    ['CP936', 'b1ed', '表'],
    ['CP949', '8c63', '똠'],
    ['CP950', 'a55c', '功'],
    ['CP874', 'e1c1c7', 'แมว'],
    ['EUC-JP', 'c9bd', '表'],
  ])('%s is read, and kept in filling', async (name, hex, text) => {
    expect((await readBitext('a.po', file(name, hex))).texts).toEqual([`a = ${text}`]);
    expect((await fillBitext('a.po', file(name, ''), () => text)).bytes).toEqual(file(name, hex, '#, fuzzy\n'));
  });

  test.each([
    ['EUC-KR', '똠'],
    ['ISO-8859-9', '“a”'],
    ['SHIFT_JIS', '①'],
    ['CP932', '¥'],
    ['ASCII', 'ä'],
  ])('%s gives way to UTF-8 for %s, which gettext would not find in it', async (name, text) => {
    const expected = file('UTF-8', Buffer.from(text).toString('hex'), '#, fuzzy\n');
    expect((await fillBitext('a.po', file(name, ''), () => text)).bytes).toEqual(expected);
  });

  test('one that cannot be read is named', async () => {
    await expect(readBitext('a.po', file('EUC-TW', 'c4e3'))).rejects.toThrow(/its encoding, EUC-TW, cannot be read/);
  });
});
