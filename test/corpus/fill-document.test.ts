import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { po as gettext } from 'gettext-parser';
import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/executor.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { fillDocument } from '../../src/jobs/fill-document.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';

const languages = { source: 'en', target: 'de' };
const DRAFT = 'state="needs-review-translation" state-qualifier="mt-suggestion"';
const MOVED_NOTE = `<note from="twinbank">The inline codes were put in the source's order. Check that each stands with the right words.</note>`;
const PLURAL_HEADER =
  'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n!=1;"\n\n';
const toGerman = (line) => line.replaceAll('cat', 'Katze');

async function fillBytes(name, contents, translate = toGerman) {
  const { bytes } = await fillDocument(scratch({ [name]: contents })(name), { languages }, async (lines) =>
    lines.map(translate),
  );
  return Buffer.from(bytes);
}
const fill = async (name, contents, translate?) => (await fillBytes(name, contents, translate)).toString();
const xliff = (body) =>
  `<?xml version='1.0'?>\r\n<xliff version="1.2"><!-- R&D --><file source-language="en"><body>${body}</body></file></xliff>`;
const unit = (body) => xliff(`<trans-unit id='1'>${body}</trans-unit>`);
const header = (charset) => `msgid ""\nmsgstr "Content-Type: text/plain; charset=${charset}\\n"\n\n`;

describe('XLIFF', () => {
  test('has a copy of the source replaced only where it awaits translation', async () => {
    const copied = (attributes, text = 'cat') => unit(`<source>cat</source><target ${attributes}>${text}</target>`);
    expect(await fill('a.xlf', copied('state="needs-translation"'))).toBe(copied(DRAFT, 'Katze'));
    expect(await fill('a.xlf', copied('state="translated"'))).toBe(copied('state="translated"'));
  });

  test('gets a marked target beside its source, with the inline elements, and nothing else changes', async () => {
    const source = '\r\n  <source>A <g id="1">cat</g> &amp; <ph id="2">&lt;cat></ph></source>';
    const target = `\r\n  <target ${DRAFT}>A <g id="1">Katze</g> &amp; <ph id="2">&lt;cat></ph></target>`;
    const others =
      '<trans-unit><source>cat</source><target>Mieze</target></trans-unit><group translate="no"><trans-unit><source>cat</source></trans-unit></group>';
    const whole = (added) => xliff(`<trans-unit>${source}${added}\r\n  <note>cat</note></trans-unit>${others}`);
    expect(await fill('a.xlf', whole(''))).toBe(whole(target));
  });

  test.each([
    ['moved', '<t2>B</t2> <t1>A</t1>', '<g id="b">B</g> <g id="a">A</g>', false],
    ['crossed', '</t1>A<t2> <t1>B</t2>', '<g id="a">A</g> <g id="b">B</g>', true],
    ['lost', 'A B', 'A B<g id="a"></g><g id="b"></g>', true],
  ])('stays well-formed when tags are %s', async (_, translation, content, warns) => {
    const source = '<source><g id="a">a</g> <g id="b">b</g></source>';
    expect(await fill('a.xlf', unit(`${source}<target state="new"/>`), () => translation)).toBe(
      unit(`${source}<target ${DRAFT}>${content}</target>${warns ? MOVED_NOTE : ''}`),
    );
  });

  test('shows the translator every code as a short tag, and puts each back as it was written', async () => {
    const content = (words) => `<x id="1"/><g id="2">${words}</g> <x id="3"/>`;
    const source = `<source>${content('a<x id="4"/>b')}</source>`;
    const translate = (line) => ({ '<t1/><t2>a<t3/>b</t2> <t4/>': '<t1/><t2>A<t3/>B</t2> <t4/>' })[line];
    expect(await fill('a.xlf', unit(source), translate)).toBe(
      unit(`${source}<target ${DRAFT}>${content('A<x id="4"/>B')}</target>`),
    );
  });

  test("fills only Trados's open segments, and makes them drafts", async () => {
    const mark = (mid, text) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;
    const whole = (state, first, record) =>
      unit(
        `<source/><seg-source>${mark(1, 'cat')}${mark(2, 'cat')}${mark(3, 'cat')}</seg-source><target${state}>${first}${mark(2, 'Mieze')}${mark(3, '')}</target><sdl:seg-defs><sdl:seg id="1"${record}/><sdl:seg id="3" locked="true"/></sdl:seg-defs>`,
      );
    expect(await fill('a.sdlxliff', whole('', '<mrk mtype="seg" mid="1"/>', ''))).toBe(
      whole(` ${DRAFT}`, mark(1, 'Katze'), ' conf="Draft" origin="mt" origin-system="twinbank"'),
    );
  });

  test('of version 2 gets its target language, and stays UTF-16', async () => {
    const whole = (root, state, target) =>
      `\ufeff<xliff srcLang="en"${root}><file><unit><segment${state}><source>cat</source>${target}</segment></unit></file></xliff>`;
    expect((await fillBytes('a.xlf', Buffer.from(whole('', '', ''), 'utf16le'))).toString('utf16le')).toBe(
      whole(' trgLang="de"', ' state="initial" subState="twinbank:needs-review"', '<target>Katze</target>'),
    );
  });

  test('for the other direction is refused', async () => {
    await expect(fill('a.xlf', unit('<source>Katze</source>').replace('"en"', '"de"'))).rejects.toThrow(
      /needs a model from de into en/,
    );
  });
});

describe('PO', () => {
  test('gets fuzzy translations, and keeps comments, flags, spaces and line ends', async () => {
    const entries = (fuzzy, flag, [one, many, other]) =>
      `${PLURAL_HEADER}#: a.c:1\n${fuzzy}#| msgid "old"\nmsgid "cat"\nmsgid_plural "cats"\nmsgstr[0] "${one}"\nmsgstr[1] "${many}"\n\n#,${flag} c-format\nmsgid ""\n" cat\\n"\n"%s\\n"\nmsgstr "${other}"\n\nmsgid "a cat"\nmsgstr "Mieze"`.replaceAll(
        '\n',
        '\r\n',
      );
    expect(await fill('a.po', entries('', '', ['', '', '']))).toBe(
      entries('#, fuzzy\n', ' fuzzy,', ['Katze', 'Katzes', ' Katze\\n%s\\n']),
    );
  });

  test('keeps its encoding if that can hold the translation, and else declares UTF-8', async () => {
    const file = `${header('ISO-8859-1')}msgid "cat"\nmsgstr ""\n`;
    const filled = (charset, text) => `${header(charset)}#, fuzzy\nmsgid "cat"\nmsgstr "${text}"\n`;
    expect((await fillBytes('a.po', file, () => 'Kätzchen')).toString('latin1')).toBe(filled('ISO-8859-1', 'Kätzchen'));
    expect(await fill('a.po', file, () => '„Katze“')).toBe(filled('UTF-8', '„Katze“'));
  });

  test('is read by another parser as it was meant', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardToken, async (text) => {
        const parsed = gettext.parse(await fill('a.pot', `${header('CHARSET')}msgid "cat"\nmsgstr ""\n`, () => text));
        expect(parsed.translations[''].cat).toMatchObject({ msgstr: [text], comments: { flag: 'fuzzy' } });
      }),
      { numRuns: 40 },
    );
  });
});

describe('a table', () => {
  const before = '\ufeffMy list\r\nid;English;German\r\n1;"cat;\ncat";\r\n\r\n2;"cat";"Mieze"\r\n3;=cat';
  const after = `\ufeffMy list\r\nid;English;German;review\r\n1;"cat;\ncat";"Katze;\nKatze";needs review\r\n\r\n2;"cat";"Mieze";\r\n3;=cat;'=Katze;needs review`;

  test('gets a review column, and keeps its title, separator, quoting and blank rows', async () => {
    expect(await fill('a.csv', before)).toBe(after);
  });

  test('uses the review column of an earlier run', async () => {
    expect(await fill('a.csv', `${after}\r\n4;cat;;\r\n`)).toBe(`${after}\r\n4;cat;Katze;needs review\r\n`);
  });
});

describe('a warning', () => {
  const warned = (text) => ({ translation: toGerman(text), warnings: [{ kind: 'name', message: 'Check <this>.' }] });

  test('is a translator comment in PO, once', async () => {
    const entry = (one, many) =>
      `#: a.c:1\n#, fuzzy\nmsgid "cat"\nmsgid_plural "cats"\nmsgstr[0] "${one}"\nmsgstr[1] "${many}"\n`;
    const filled = `${PLURAL_HEADER}# twinbank: Check <this>.\n${entry('Katze', 'Katzes')}`;
    expect(await fill('a.po', PLURAL_HEADER + entry('', ''), warned)).toBe(filled);
    expect(await fill('a.po', filled.replace('Katzes', ''), warned)).toBe(filled);
  });

  test('is a note after the target in XLIFF 1.2', async () => {
    expect(await fill('a.xlf', unit('<source>cat</source><sdl:x/>'), warned)).toBe(
      unit(
        `<source>cat</source><target ${DRAFT}>Katze</target><note from="twinbank">Check &lt;this&gt;.</note><sdl:x/>`,
      ),
    );
  });

  test.each([
    ['', '<notes>NOTE</notes>'],
    ['<notes><note>a</note></notes>', '<notes><note>a</note>NOTE</notes>'],
  ])('is a note before the segments in XLIFF 2', async (before, after) => {
    const file = `<xliff srcLang="en"><file><unit>${before}<segment><source>cat</source></segment></unit></file></xliff>`;
    const notes = after.replace('NOTE', '<note category="twinbank">Check &lt;this&gt;.</note>');
    expect(await fill('a.xlf', file, warned)).toContain(`<unit>${notes}<segment state="initial"`);
  });

  test('is listed with its line', async () => {
    const path = scratch({ 'a.csv': 'en,de\ndog,Hund\ncat,\n' })('a.csv');
    const { warnings } = await fillDocument(path, { languages }, async (texts) => texts.map(warned));
    expect(warnings).toEqual([{ kind: 'name', message: 'Check <this>.', line: 3 }]);
  });
});

test('the translator gets each distinct segment once and whole, with its context, formats and count', async () => {
  const entry = (context) => `msgctxt "${context}"\nmsgid " a\\n\\tb "\nmsgstr ""\n\n`;
  const plural = '#, c-format, no-wrap\nmsgid "%d cat"\nmsgid_plural "%d cats"\nmsgstr[0] ""\nmsgstr[1] ""\n';
  const seen = [];
  await fillDocument(
    scratch({ 'a.po': entry(1) + entry(2) + entry(1) + plural })('a.po'),
    { languages },
    async (texts, segments) => {
      seen.push(...segments);
      return texts;
    },
  );
  expect(seen).toEqual([
    { text: ' a\n\tb ', context: '1' },
    { text: ' a\n\tb ', context: '2' },
    { text: '%d cat', formats: ['c'], count: 1 },
    { text: '%d cats', formats: ['c'], count: 2 },
  ]);
});

const HALF_DONE = {
  'a.xlf': xliff(
    '<trans-unit><source>cat</source></trans-unit><trans-unit><source>dog</source><target>Hund</target></trans-unit>',
  ),
  'a.po': 'msgid "cat"\nmsgstr ""\n\nmsgid "dog"\nmsgstr "Hund"\n',
  'a.tsv': 'cat\t\ndog\tHund\n',
};

test.each(Object.entries(HALF_DONE))('drafts in %s are neither filled again nor learnt from', async (name, text) => {
  const filled = await fill(name, text);
  expect(filled).toContain('Katze');
  expect(await fill(name, filled, () => 'other')).toBe(filled);
  const corpus = await openCorpus({ inputs: [scratch({ [name]: filled })(name)], from: 'en', to: 'de' });
  expect((await collect(corpus.pairs())).flat().map((pair) => pair.target)).toEqual(['Hund']);
});

test.each(Object.entries(HALF_DONE))('a damaged %s is filled or refused', async (name, text) => {
  const path = scratch()(name);
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(12), awkwardToken, async (at, cut, added) => {
      writeFileSync(path, text.slice(0, at) + added + text.slice(at + cut));
      await fillDocument(path, { languages }, async (lines) => lines).catch((error) =>
        expect(error.name).toBe('InputError'),
      );
    }),
    { numRuns: 40 },
  );
});

test('translate fills a document with a trained model', () => {
  const cwd = scratch({ 'c.txt': 'The cat ||| Die Katze\nThe dog ||| Der Hund\n', 'a.csv': 'en,de\nThe cat,\n' })();
  twinbank(['train', 'c.txt', '--from', 'en', '--to', 'de', '--recipe', 'moses', '--out', 'm', '--threads', '1'], {
    cwd,
  });
  expect(twinbank(['translate', 'm', 'a.csv', '--threads', '1'], { cwd }).stdout).toBe(
    'en,de,review\nThe cat,Die Katze,needs review\n',
  );
});

test('a file of another name is filled if it begins as PO, and not if it only quotes some', async () => {
  expect(await fill('a.txt', '# A comment\n\nmsgid "cat"\nmsgstr ""\n')).toContain('msgstr "Katze"');
  await expect(fill('a.txt', 'Write this:\n\nmsgid "cat"\nmsgstr ""\n')).rejects.toThrow(/only XLIFF/);
});

test('a TMX file is not translated as if it were text', () => {
  expect(twinbank(['translate', 'model', 'a.tmx'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/XLIFF/),
  });
});
