import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fillBitext, readBitext } from '../support/bitext.js';

const version1 = (body) => `<xliff version="1.2"><file source-language="en"><body>${body}</body></file></xliff>`;
const unit1 = (body, attributes = '') => version1(`<trans-unit id="1" ${attributes}>${body}</trans-unit>`);
const unit2 = (sources, attributes = '') =>
  `<xliff version="2.0" srcLang="en"><file><unit ${attributes}>${sources.map((source) => `<segment><source>${source}</source></segment>`).join('')}</unit></file></xliff>`;
const mark = (mid, text) => `<mrk mtype="seg"${mid ? ` mid="${mid}"` : ''}>${text}</mrk>`;
const segmented = (source, target) =>
  unit1(`<source/><seg-source>${source}</seg-source>${target === undefined ? '' : `<target>${target}</target>`}`);
const toGerman = ({ text }) => text.replaceAll('cat', 'Katze');
const targetsIn = ({ text }) => [...text.matchAll(/<target[^>]*>(.*?)<\/target>/gs)].map((match) => match[1]);
const targetsOf = async (file, translate = toGerman) => targetsIn(await fillBitext('a.xlf', file, translate));

describe('a target is learnt or counted by its state', () => {
  const good = '<trans-unit><source>dog</source><target>Hund</target></trans-unit>';
  const trados = (attributes) =>
    `<trans-unit><source/><seg-source>${mark(1, 'cat')}</seg-source><target>${mark(1, 'Katze')}</target><sdl:seg-defs><sdl:seg id="1" ${attributes}/></sdl:seg-defs></trans-unit>`;
  const plain = (target, unit = '') =>
    `<trans-unit ${unit}><source>cat</source><target ${target}>Katze</target></trans-unit>`;

  test.each([
    [plain('state-qualifier="rejected-grammar"'), 'rejected'],
    [plain('state="translated" state-qualifier="rejected-inaccurate"'), 'rejected'],
    [plain('state-qualifier="fuzzy-match"'), 'awaiting review'],
    [plain('state="needs-review-translation" state-qualifier="leveraged-mt"'), 'awaiting review'],
    [plain('state-qualifier="tm-suggestion"'), 'awaiting review'],
    [plain('state="needs-translation"'), 'awaiting translation'],
    [plain('state="new"'), 'awaiting translation'],
    [plain('equiv-trans="no"'), 'not a direct translation'],
    [plain('', 'restype="x-gettext-domain-header"'), 'not to be translated'],
    [plain('', 'mq:status="Rejected"'), 'rejected'],
    [trados('conf="RejectedTranslation"'), 'rejected'],
    [trados('conf="Draft" origin="tm" percent="75"'), 'awaiting review'],
    [
      '<unit><segment state="initial"><source>cat</source><target>Katze</target></segment></unit>',
      'awaiting translation',
    ],
  ])('%s is %s', async (unit, reason) => {
    const { texts, notes } = await readBitext('a.xlf', version1(unit + good));
    expect(texts).toEqual(['dog = Hund']);
    expect(notes).toContain(`1 ${reason}.`);
  });

  test.each([
    plain('state="final" state-qualifier="leveraged-mt"'),
    plain('state-qualifier="fuzzy-match"', 'approved="yes"'),
    plain('state-qualifier="exact-match"'),
    plain('state="needs-review-translation" state-qualifier="mt-suggestion"', 'mq:status="ManuallyConfirmed"'),
    trados('conf="Translated" origin="mt"'),
  ])('%s is learnt', async (unit) => {
    expect((await readBitext('a.xlf', version1(unit))).texts).toEqual(['cat = Katze']);
  });
});

describe('the segments of XLIFF 1.2', () => {
  test.each([undefined, mark(1, '') + mark(2, '')])('keep a code that is a whole segment', async (target) => {
    const source = mark(1, '<x id="1"/>') + mark(2, 'cat');
    expect(await targetsOf(segmented(source, target))).toEqual([source.replace('cat', 'Katze')]);
  });

  test('are added in their place, with what lies between them', async () => {
    const layout = (first, second) => `<g id="1">${mark(1, first)}</g> ${mark(2, second)}`;
    expect(await targetsOf(segmented(layout('cat', 'dog'), mark(2, 'Hund')))).toEqual([layout('Katze', 'Hund')]);
  });

  test('are not added to a target that has text outside them', async () => {
    const target = `Katze ${mark(2, 'Hund')}`;
    expect(await targetsOf(segmented(mark(1, 'cat') + mark(2, 'dog'), target))).toEqual([target]);
  });

  test.each([
    ['no', ['', '']],
    ['the same', [1, 1]],
  ])('with %s mid go by position', async (_, [first, second]) => {
    const source = mark(first, 'cat') + mark(second, 'dog');
    const file = (text) => segmented(source, mark(first, text) + mark(second, 'Hund'));
    expect((await readBitext('a.xlf', file('Katze'))).texts).toEqual(['cat = Katze', 'dog = Hund']);
    expect(await targetsOf(file(''))).toEqual([mark(first, 'Katze') + mark(second, 'Hund')]);
    await expect(readBitext('a.xlf', segmented(source, mark('', 'Hund')))).rejects.toThrow(
      /2 with segments that do not match/,
    );
  });
});

describe('in XLIFF 2', () => {
  const [start, end] = ['<sm id="m" translate="no"/>', '<em startRef="m"/>'];

  test('text between sm and em is protected as one code', async () => {
    const seen = [];
    const name = `${start}<pc id="1">cat</pc> &amp; cat${end}`;
    const translate = (segment) => seen.push(segment.text) && toGerman(segment);
    expect(await targetsOf(unit2([`a ${name} cat`]), translate)).toEqual([`a ${name} Katze`]);
    expect(seen).toEqual(['a <t1/> cat']);
  });

  test('protection reaches across segments', async () => {
    expect(await targetsOf(unit2([`cat ${start}cat`, 'cat', `cat${end} cat`]))).toEqual([
      `Katze ${start}cat`,
      'cat',
      `cat${end} Katze`,
    ]);
  });

  test('a span marked for translation in a locked unit is filled and learnt', async () => {
    const span = (text) => `A cat <mrk id="m" translate="yes">${text}</mrk> cat`;
    const filled = await fillBitext('a.xlf', unit2([span('cat')], 'translate="no"'), toGerman);
    expect(targetsIn(filled)).toEqual([span('Katze')]);
    expect((await readBitext('a.xlf', filled.text.replace('"initial"', '"final"'))).texts).toEqual(['cat = Katze']);
  });

  test('codes that cannot be reordered keep their order, with a warning, while others move', async () => {
    const [first, second, free] = ['<ph id="1" canReorder="firstNo"/>', '<ph id="2" canReorder="no"/>', '<ph id="3"/>'];
    const filled = await fillBitext(
      'a.xlf',
      unit2([`a ${first} b ${second} c ${free} d`]),
      () => 'A <t3/> B <t2/> C <t1/> D',
    );
    expect(targetsIn(filled)).toEqual([`A ${free} B ${first} C ${second} D`]);
    expect(filled.warnings).toMatchObject([{ kind: 'markup', line: 1 }]);
  });

  test('codes pair off by id, so that an isolated one closes nothing', async () => {
    const source = 'a <sc id="1"/>b <ec id="9" isolated="yes"/> c<ec startRef="1"/> d';
    expect(await targetsOf(unit2([source]), ({ text }) => (text === 'a <t1>b <t2/> c</t1> d' ? text : ''))).toEqual([
      source,
    ]);
  });

  const { content } = fc.letrec((tie) => ({
    content: fc.array(tie('node'), { maxLength: 4 }).map((nodes) => nodes.join('')),
    node: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(
        'a',
        ' b ',
        '&lt;t1&gt;',
        '<ph id="1" canReorder="no"/>',
        '<sc id="2"/>',
        '<ec startRef="2"/>',
        start,
        end,
      ),
      tie('content').map((inner) => `<pc id="3">${inner}</pc>`),
      fc
        .tuple(fc.constantFrom('yes', 'no'), tie('content'))
        .map(([value, inner]) => `<mrk translate="${value}">${inner}</mrk>`),
    ),
  }));

  test('a translator that returns its input gives the source back, and one that reverses it leaves sound XML', async () => {
    const codesIn = (xml) => xml.match(/<[^>]*>/g)?.sort();
    const reversed = ({ text }) =>
      text
        .split(/(<\/?t+\d+\/?>)/)
        .reverse()
        .join('');
    await fc.assert(
      fc.asyncProperty(content, async (inner) => {
        const source = `x${inner}`;
        expect(await targetsOf(unit2([source]), ({ text }) => text)).toEqual([source]);
        const filled = await fillBitext('a.xlf', unit2([source]), reversed);
        expect(codesIn(targetsIn(filled)[0])).toEqual(codesIn(source));
        await fillBitext('a.xlf', filled.text, toGerman);
      }),
      { numRuns: 60 },
    );
  });
});

test.each(['a.txlf', 'a.XLF2', 'a.wsxliff', 'a.xml'])('%s is XLIFF', async (name) => {
  expect(targetsIn(await fillBitext(name, unit1('<source>cat</source>'), toGerman))).toEqual(['Katze']);
});

test('line ends reach the translator as line feeds, and go back as the file has them', async () => {
  const file = unit1('<source xml:space="preserve">cat\r\n cat&#13;</source><target/>');
  const filled = await fillBitext('a.xlf', file, ({ text }) => (text === 'cat\n cat\r' ? 'a\n b\r' : ''));
  expect(filled.text).toMatch(/<target xml:space="preserve" [^>]*>a\r\n b&#13;<\/target>/);
});

test('a filled file keeps an encoding that lacks some characters, by references to them', async () => {
  const file = `<?xml version="1.0" encoding="ISO-8859-1"?>${unit1('<source>cat</source>')}`;
  const { bytes } = await fillBitext('a.xlf', file, () => '„Kätzchen“');
  expect(bytes.toString('latin1')).toMatch(/"ISO-8859-1".*>&#x201E;Kätzchen&#x201C;</);
});
