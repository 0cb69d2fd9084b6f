import { beforeAll, describe, expect, test } from 'vitest';
import { rowsOf } from '../../src/core/rows.js';
import { packLink } from '../../src/corpus/links.js';
import { learnMeaning, Meaning } from '../../src/meaning/meaning.js';
import { NumberWords } from '../../src/meaning/numbers.js';
import { checkSentence } from '../../src/meaning/warnings.js';
import type { TranslationModel } from '../../src/translate/model.js';
import { Translator } from '../../src/translate/translator.js';
import { modelFrom } from '../message/support.js';
import { textOf } from '../support/text.js';

/** Lines of `source = target`, whose words are linked in order. */
function learn(source: string, target: string, lines: string[]) {
  const sides = lines.map((line) => line.split(' = '));
  const corpus = { source: textOf(...sides.map(([own]) => own)), target: textOf(...sides.map(([, own]) => own)) };
  const links = sides.map((pair) =>
    Array.from({ length: Math.min(...pair.map((side) => side.split(' ').length)) }, (_, at) => packLink(at, at)),
  );
  const languages = { source, target };
  return { ...learnMeaning(corpus, rowsOf(Uint32Array, links), languages), languages };
}

let model: TranslationModel;
const translate = (text: string, settings = {}) => new Translator(model, settings).translate(text).translation;

beforeAll(async () => {
  const meaning = learn('es', 'en', [
    ...Array(3).fill('Hablo con la Comisión en Alemania = Speak with the Commission in Germany'),
    'Hablo con Pablo de la rosa y de la paz = Speak with Pablo of the rose and of the peace',
    ...['idea', 'mesa', 'casa', 'sal', 'luz', 'voz'].map((word) => `Hablo de la ${word} = Speak of the thing`),
  ]);
  const table = `hablo = speak;; con = with;; la = the;; comisión = commission;; en = in;; alemania = germany;; rosa = rose
    pablo = pablo;; paz = peace;; de = of;; idea = idea;; hay = there are;; países = countries;; dos = two;; y = and
    treinta = thirty;; gusta = like;; no = not;; nadie = nobody;; vota = votes;; it = it;; abrir = open
    pablo = widow !!
    idea = pablo !!
    doscientos = 207 !!
    veintidós = twenty-one !!
    dos países = three countries !!
    países = 15 countries !!
    no gusta = support !!
    vota = does not vote !!
    nadie = somebody !!
    abrir = ? !!`;
  model = { ...(await modelFrom('es', 'en', table)), meaning };
});

test.each([
  ['Hablo con Carlos.', 'Speak with Carlos.'],
  ['Hablo con Pablo.', 'Speak with Pablo.'],
  ['Hablo con Rosa de la rosa.', 'Speak with Rosa of the rose.'],
  ['Hablo con la Comisión en Alemania.', 'Speak with the commission in germany.'],
  ['Hablo con la Comisión de Paz.', 'Speak with the commission of peace.'],
  ['Hablo con Juan de la Rosa.', 'Speak with Juan de la Rosa.'],
  ['La idea', 'The idea'],
  ['Hay veintidós países.', 'There are 22 countries.'],
  ['Hay doscientos', 'There are 200'],
  ['Hay dos países.', 'There are two countries.'],
  ['Hay treinta y dos países.', 'There are 32 countries.'],
  ['Hay 1.000,5 países.', 'There are 1.000,5 countries.'],
  ['No gusta la idea.', 'Not like the idea.'],
  ['La comisión vota.', 'The commission votes.'],
  ['Nadie vota.', 'Nobody votes.'],
  ['Abrir', 'Open'],
])('the likeliest pair does not change "%s"', (text, expected) => {
  expect(translate(text).toLowerCase()).toBe(expected.toLowerCase());
  expect(new Translator(model).translate(text).warnings).toEqual([]);
});

test('each sentence of a line is translated as if alone', () => {
  const sentences = ['La comisión vota.', 'Hablo con Carlos.', 'No gusta la idea.'];
  expect(translate(sentences.join(' '))).toBe(sentences.map((sentence) => translate(sentence)).join(' '));
});

test('a term in capitals matches only capitals', () => {
  const glossary = [{ source: 'IT', target: 'EDV' }];
  expect([translate('Abrir it.', { glossary }), translate('Abrir IT.', { glossary })]).toEqual([
    'Open it.',
    'Open EDV.',
  ]);
});

describe('number words', () => {
  test.each([
    ['es', 'veintiún', 21],
    ['es', 'novecientas noventa y nueve', 999],
    ['es', 'ciento dieciséis', 116],
    ['es', 'dos mil trescientos', 2300],
    ['de', 'dreihundertvierundzwanzig', 324],
    ['es', 'mil millones', 1e9],
    ['de', 'dreizehn', 13],
    ['en', 'one hundred and twenty-one', 121],
    ['fr', 'quatre-vingt-dix-sept', 97],
    ['fr', 'soixante et onze', 71],
    ['it', 'duecentoventotto', 228],
    ['nl', 'tweeëntwintig', 22],
    ['pt', 'cento e trinta', 130],
    ['ru', 'пятьсот сорок два', 542],
    ['pl', 'miliony', 1e6],
  ])('%s: %s', (language, text, value) => {
    const words = text.split(' ');
    expect(new NumberWords(language).amountsIn(words)).toEqual([{ start: 0, end: words.length, value, sure: true }]);
  });

  test('a list of numbers is not one number, and an everyday word is not surely one', () => {
    const amounts = (text: string) =>
      new NumberWords('es')
        .amountsIn(text.split(' '))
        .filter(({ sure }) => sure)
        .map(({ value }) => value);
    expect([amounts('dos y tres'), amounts('un cinco por ciento'), amounts('diez veinte')]).toEqual([
      [2, 3],
      [5],
      [10, 20],
    ]);
  });
});

describe('a language that has no seeds', () => {
  const verbs = ['pita', 'soma', 'lala', 'imba', 'ruka', 'cheza'];
  const meaning = new Meaning(
    learn('en', 'qaa', [
      ...verbs.flatMap((verb, at) => [
        `we not verb${'abcdef'[at]} = sisi ${verb}mwezu`,
        `we do verb${'abcdef'[at]} = sisi ${verb}ko`,
      ]),
      ...['dogs', 'cats'].flatMap((noun) => [`seven ${noun} = saba ${noun}ni`, `3 ${noun} = tatu ${noun}ni`]),
    ]),
  );

  test('shows its negative ending, also on a new word', () => {
    expect(['kulamwezu', 'kulako', 'sisi'].map((word) => meaning.negation.target.roleOf(word))).toEqual([
      'negator',
      undefined,
      undefined,
    ]);
  });

  test('shows its negative ending even if a fifth of its uses translate words such as "unable"', () => {
    const lines = verbs.flatMap((verb, at) => [
      ...Array(2).fill(`we not verb${'abcdef'[at]} = sisi ${verb}mwezu`),
      `we do verb${'abcdef'[at]} = sisi ${verb}ko`,
      ...(at < 3 ? [`we unverb${'abcdef'[at]} = sisi ${verb}mwezu`] : []),
    ]);
    expect(new Meaning(learn('en', 'qaa', lines)).negation.target.roleOf('kulamwezu')).toBe('negator');
  });

  test('shows its number words', () => {
    expect(['saba', 'tatu', 'dogsni'].map((word) => meaning.numbers.target.readingOf(word)?.value)).toEqual([
      7,
      3,
      undefined,
    ]);
  });

  test.each([
    ['we never eat', 'sisi kulako', ['negation']],
    ['we eat', 'sisi kulamwezu', ['negation']],
    ['we never eat', 'sisi kulamwezu', []],
    ['seven dogs', 'tatu dogsni', ['number', 'number']],
    ['seven dogs', 'saba dogsni', []],
    ['we sleep', 'sisi lalako lalako', ['repetition']],
  ])('the last check of "%s" as "%s" finds %j', (source, target, kinds) => {
    const tokens = { source: source.split(' '), target: target.split(' ') };
    const sentence = {
      tokens,
      excused: { source: new Set<number>(), target: new Set<number>() },
      names: [],
      untranslated: [],
      omitted: [],
    };
    expect(checkSentence(sentence, meaning).map(({ kind }) => kind)).toEqual(kinds);
  });
});

test('an unknown word alone is no warning, but a sentence of them is', () => {
  const kinds = (text: string) => new Translator(model).translate(text).warnings.map(({ kind }) => kind);
  expect([kinds('Hablo de la cazuela.'), kinds('La cazuela hierve despacio.')]).toEqual([[], ['untranslated']]);
});
