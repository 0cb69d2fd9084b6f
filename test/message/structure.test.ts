import { beforeAll, describe, expect, test } from 'vitest';
import { putAccessKey, takeAccessKey } from '../../src/message/access-keys.js';
import { learnHabits, learnKeyManner } from '../../src/message/habits.js';
import { withLineBreaks } from '../../src/message/line-breaks.js';
import { parseMessage } from '../../src/message/message.js';
import { plainPair, plainTokens } from '../../src/message/training-text.js';
import type { TranslationModel } from '../../src/translate/model.js';
import { Translator } from '../../src/translate/translator.js';
import { CODES, modelFrom } from './support.js';

let model: TranslationModel;
const translate = (text: string, options = {}, changes = {}) =>
  new Translator({ ...model, ...changes }).translate(text, options).translation;

beforeAll(async () => {
  model = await modelFrom(
    'es',
    'en',
    `el = the;; la = the;; un = a;; informe = report;; informes = reports;; anual = annual;; nuevo = new;; nuevos = new
    informe anual = annual report;; consejo = council;; vota = votes;; comisión = commission;; es = is;; hay = there is
    importante = important;; nombre = name;; fecha = date;; ningún = no;; ella = she;; él = he;; abrir = open;; y = and
    cerrar = close;; de = of;; de %s = %s 's
    " = hall !!
    importante " = important held !!
    abrir = _open !!
    vota = " !!
    nuevo = new . !!
    fecha : = date !!
    el %s = the !!`,
  );
});

describe('the frame is copied', () => {
  test.each(['1. ', '12) ', '• ', '- ', '  * ', '## ', '> ', '> - ', 'a) ', '(iv) ', '- [x] ', '2.1. ', '\t', '✅ '])(
    'after "%s"',
    (marker) => expect(translate(`${marker}El informe anual`)).toBe(`${marker}The annual report`),
  );

  test.each([
    ['<h1>Informe anual</h1><p>El consejo vota.</p>', '<h1>Annual report</h1><p>The council votes.</p>'],
    ['Nombre:\t%s\tFecha:\t%s', 'Name:\t%s\tDate:\t%s'],
    ['Nombre: %s\nFecha: %s\n', 'Name: %s\nDate: %s\n'],
    ['Nombre\\nFecha', 'Name\\nDate'],
    ['\x1b[1mEl informe\x1b[0m anual', '\x1b[1mThe report\x1b[0m annual'],
    ['<a href="a">Informe</a> <a href="b">Anual</a>', '<a href="a">Report</a> <a href="b">Annual</a>'],
    ['-a   abrir el informe y el nombre\n  -b   cerrar', '-a   open the report and the name\n  -b   close'],
    ['| Nombre | Fecha |', '| Name | Date |'],
    ['  -v, --verbose    Abrir el informe', '  -v, --verbose    Open the report'],
    ['El consejo vota.  El informe es nuevo.', 'The council votes.  The report is new.'],
    ['```informe', '```informe'],
    ['[informe]: https://example.org/informe "El informe"', '[informe]: https://example.org/informe "El informe"'],
  ])('%j', (text, expected) => expect(translate(text)).toBe(expected));
});

describe('codes', () => {
  test.each([
    ...CODES,
    '%n',
    '<x id="2"/><x id="3"/>',
    '%-10.2f',
    '%HOME%',
    'main()',
    'informe.txt',
    '&nbsp;',
    '%(file name)s',
    '%(comisión)s',
    '%<comisión>d',
    '%COMISIÓN%',
    '<comisión/>',
    '{comisión, number}',
    '%count%',
    '{% if informe %}',
    '<%= informe %>',
    '\\(informe.name)',
    '&&',
  ])('%s is unchanged', (code) =>
    expect(translate(`Abrir el ${code} y el informe`)).toBe(`Open the ${code} and the report`),
  );

  test('what is learnt for one kind of placeholder serves the others', () => {
    expect(translate('De {name}')).toMatch(/^(?:Of \{name\}|\{name\}'s)$/);
    expect(
      new Translator(model).translate('De {name}', { nBest: 5 }).nBest?.map((entry) => entry.translation),
    ).toContain("{name}'s");
  });

  test('a format flag says what a placeholder is', () => {
    const codes = (text: string, formats?: string[]) =>
      parseMessage(text, { language: 'en', formats }).pieces.flatMap(({ code }) => code ?? []);
    expect([codes('at % d of', ['c']), codes('at 5% done'), codes('50%off'), codes('%dpx', ['no-c'])]).toEqual([
      ['% d'],
      [],
      [],
      [],
    ]);
    expect([codes('Open ~a', ['lisp']), codes('Open ~a')]).toEqual([['~a'], []]);
  });

  test("numbers and placeholders keep their order, and English's clitic is not taken for a part of one", () => {
    const decoder = { ...model.decoder, weights: { distortion: -1 } };
    expect(translate('{page} de {total} y 3 y 5', {}, { decoder })).toMatch(/\{page\}.*\{total\}.*3.*5/i);
    expect(parseMessage("Read %'d files", { language: 'en' }).pieces[1].code).toBe("%'d");
  });

  test('a code keeps the spacing that it had', () => {
    expect(translate('Informe%s (%d/%d) nombre=%s')).toBe('Report%s (%d/%d) name=%s');
  });
});

describe('pairs of marks', () => {
  test.each([
    ['Un **informe** nuevo', 'A **report** new'],
    ['El [informe](docs/informe.md) es _nuevo y importante_.', 'The [report](docs/informe.md) is _new and important_.'],
    ['El ![informe](a.png) y ~~el consejo~~', 'The ![report](a.png) and ~~the council~~'],
    ['El informe es “importante”.', 'The report is “important”.'],
    ['El informe (anual) es nuevo', 'The report (annual) is new'],
    ["Abrir `%s' y `%s'", "Open `%s' and `%s'"],
    ["Abrir ''{0}'' y {1}", "Open ''{0}'' and {1}"],
    ['El [b]informe[/b] es nuevo', 'The [b]report[/b] is new'],
    ['Un informe anual (un informe)', 'An annual report (a report)'],
    ['¿El consejo vota?', 'The council votes?'],
  ])('%s', (text, expected) => expect(translate(text)).toBe(expected));

  test('no word crosses a mark whose partner lies in another line', () => {
    const decoder = { ...model.decoder, weights: { distortion: -1 } };
    expect(translate('Consejo (informe; nombre', {}, { decoder })).toBe('Council (report; name');
  });

  test("quotation marks and end marks take the target's form", () => {
    const habits = learnHabits([
      ['「', 'a', '」', '。'],
      ['¿', 'b', '?'],
    ]);
    expect(translate("El informe es 'importante'. El consejo vota?", {}, { habits })).toBe(
      'The report is「important」。¿The council votes?',
    );
  });
});

describe('soft features', () => {
  test.each([
    ['La <b>C</b>omisión', 'The <b>commission</b>'],
    ['La comisi&oacute;n', 'The commission'],
    ['La comisi&#243;n', 'The commission'],
    ['La comi\u00adsión', 'The commission'],
    ['La comi\u200bsión\u200e vota', 'The commission votes'],
    ['El informe\nanual es nuevo', 'The annual\nreport is new'],
    ['_Abrir', '_Open'],
    ['C_errar el informe', 'Clos_e the report'],
    ['&Abrir el informe…', '&Open the report…'],
  ])('%j', (text, expected) => expect(translate(text)).toBe(expected));

  test.each([
    'R&D',
    'AT&T',
    'file_name',
    'a & b',
    '__init__',
    'Save && quit',
    'an _important_ word',
    '&amp; so',
    '_a _b',
  ])('%s has no access key', (text) => expect(takeAccessKey(text)).toEqual({ text }));

  test.each([
    ['Öffnen', undefined, 'Ö_ffnen'],
    ['Neuer Ordner', undefined, 'Neuer _Ordner'],
    ['%s öffnen', undefined, '%s ö_ffnen'],
    ['開く…', undefined, '開く(_O)…'],
    ['開く\tCtrl+O', undefined, '開く(_O)\tCtrl+O'],
    ['OK:', 'appended', 'OK(_O):'],
  ] as const)('the key of _Open goes into %s', (text, manner, expected) => {
    expect(putAccessKey(text, { marker: '_', letter: 'O', manner: 'inline' }, manner)).toBe(expected);
  });

  test('a corpus shows where its keys go, and is learnt without them', () => {
    expect([learnKeyManner(['開く(_O)', '閉じる (_C)', '_OK']), learnKeyManner(['Ö_ffnen'])]).toEqual([
      'appended',
      'inline',
    ]);
    expect(plainPair({ source: 'Save _as', target: 'Speichern un_ter' })).toEqual({
      source: 'Save as',
      target: 'Speichern unter',
    });
    expect(plainPair({ source: 'Use file_name', target: 'file_name (_N)' }).source).toBe('Use file_name');
    expect(plainTokens(['Ö_ffnen', '␣', '(', '_O', ')', '…'])).toEqual(['Öffnen', '', '', '', '', '…']);
  });

  test('a line break follows the mark that it followed, and is never put into a code', () => {
    expect(withLineBreaks('Nein. Die Datei ist weg.', 'The file is not there.\n\nGone.')).toBe(
      'Nein.\n\nDie Datei ist weg.',
    );
    expect(withLineBreaks('<a href="x">Hier</a> klicken', 'a\nb c d e f')).toBe('<a href="x">Hier</a>\nklicken');
  });
});

describe('choices', () => {
  test.each([
    [
      '{n, plural, =0 {ningún informe} other {# informes}}',
      '{n, plural, =0 {no report} one {# reports} other {# reports}}',
    ],
    ['{año, plural, one {# informe} other {# informes}}', '{año, plural, one {# report} other {# reports}}'],
    ['Hay {n, plural, one {# informe} other {# informes}}.', 'There is {n, plural, one {# report} other {# reports}}.'],
    ['{g, select, female {Ella} other {Él}} vota.', '{g, select, female {She} other {He}} votes.'],
    ['Hay {0,choice,0#ningún informe|1<{0} informes}', 'There is {0,choice,0#no report|1<{0} reports}'],
    ['El {k, select, a {informe} other {consejo}} anual', 'The {k, select, a {annual report} other {council annual}}'],
  ])('%s', (text, expected) => expect(translate(text)).toBe(expected));

  test.each([
    ['ru', 'one {# informe} other {# informes}', 'one {# report} few {# reports} many {# reports} other {# reports}'],
    [
      'ru',
      'one {un informe} other {# informes}',
      '=1 {a report} one {# reports} few {# reports} many {# reports} other {# reports}',
    ],
    ['ja', 'one {# informe} other {# informes}', 'other {# reports}'],
  ])('a plural gets the categories of %s: %s', (target, branches, expected) => {
    expect(translate(`{n, plural, ${branches}}`, {}, { languages: { source: 'es', target } })).toBe(
      `{n, plural, ${expected}}`,
    );
  });

  test('a message that is not valid is copied, with a warning', () => {
    const text = '{n, plural, one {informe}';
    expect(new Translator(model).translate(text)).toMatchObject({ translation: text, warnings: [{ kind: 'syntax' }] });
  });
});
