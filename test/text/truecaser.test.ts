import { expect, test } from 'vitest';
import { rowsOf } from '../../src/core/rows.js';
import { packLink } from '../../src/corpus/links.js';
import { trainTruecaser } from '../../src/truecase/train-truecaser.js';
import { Truecaser } from '../../src/truecase/truecaser.js';
import { textOf } from '../support/text.js';

const often = (...lines) => Array(6).fill(lines).flat();
const truecaser = new Truecaser(
  trainTruecaser(
    textOf(
      ...often(
        'Wir essen mit McDonald in der EU .',
        'Heute ist das Essen gut , und wir essen es .',
        'Das iPhone liegt in der Küche .',
        'WIR ESSEN IN DER KÜCHE',
      ),
    ),
  ),
);
const recase = (line, source?) => truecaser.recase(line.split(' '), source && { tokens: source.split(' ') }).join(' ');

test('neighbours decide a word that has two shapes', () => {
  expect(recase('wir essen das essen .')).toBe('Wir essen das Essen .');
});

test('each sentence of a line starts with a capital, after any opening marks', () => {
  expect(recase('" gut . <b> heute </b> ? ¿ und')).toBe('" Gut . <b> Heute </b> ? ¿ Und');
});

test('irregular forms and the parts of a new compound come back', () => {
  expect(recase('iphone mit mcdonald in der eu-küche')).toBe('iPhone mit McDonald in der EU-Küche');
});

test('protected tokens, and tokens that have capitals, stay as they are', () => {
  expect(recase('www.x.org ist GUT')).toBe('www.x.org ist GUT');
});

test('a source in capitals, or with a small first letter, is followed', () => {
  expect(recase('wir essen %s', 'WE ALL EAT %s')).toBe('WIR ESSEN %s');
  expect(recase('in der küche', 'in the kitchen')).toBe('in der Küche');
});

test('truecasing undoes only the capitals that a start or a heading forces', () => {
  expect(truecaser.truecase('Das Essen . McDonald ist GUT . Zora'.split(' ')).join(' ')).toBe(
    'das Essen . McDonald ist GUT . Zora',
  );
  expect(truecaser.truecase('IN DER EU KÜCHE'.split(' ')).join(' ')).toBe('in der EU Küche');
});

test('the linked source word decides what neighbours cannot', () => {
  const source = textOf(...often('The Council met', 'The council met'));
  const links = rowsOf(Uint32Array, Array(12).fill([packLink(1, 1)]));
  const linked = new Truecaser(
    trainTruecaser(textOf(...often('El Consejo vino', 'El consejo vino')), { text: source, links }),
  );
  const word = (tokens) => linked.recase(['el', 'consejo', 'vino'], { tokens, links: [packLink(1, 1)] })[1];
  expect([word(['The', 'Council', 'met']), word(['The', 'council', 'met'])]).toEqual(['Consejo', 'consejo']);
});

test('a model of lower-cased text, or of none, adds no capitals', () => {
  for (const text of [textOf('ein haus .'), textOf()]) {
    expect(new Truecaser(trainTruecaser(text)).recase(['ein', 'boot'])).toEqual(['ein', 'boot']);
  }
});
