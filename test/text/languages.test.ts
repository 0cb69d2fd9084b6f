import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languageRecogniser } from '../../src/text/language-names.js';
import { baseLanguage, isSameLanguage, languageMatch, languageTag, writtenLanguage } from '../../src/text/languages.js';

test.each([
  ['EN-us', 'en', 'en-US'],
  ['eng', 'en', 'en'],
  ['deu', 'de', 'de'],
  ['ger', 'de', 'de'],
  ['iw', 'he', 'he'],
  ['pt_BR', 'pt', 'pt-BR'],
  ['zho_Hans', 'zh', 'zh-Hans'],
  ['sr@latin', 'sr', 'sr-Latn'],
  ['sr_RS.UTF-8@latin', 'sr', 'sr-Latn-RS'],
  ['ca@valencia', 'ca', 'ca-valencia'],
  ['de_DE@euro', 'de', 'de-DE'],
  ['de_old', 'de', 'de-x-old'],
  ['cmn', 'zh', 'cmn'],
  ['tw', 'ak', 'tw'],
  ['cni', 'cni', 'cni'],
  ['src', 'src', 'src'],
  ['tgt', 'tgt', 'tgt'],
  ['und', 'und', 'und'],
  ['Asháninka', 'asháninka', 'und'],
  ['lang1', 'lang1', 'und'],
])('%s is the language %s, with the tag %s', (code, base, tag) => {
  expect([baseLanguage(code), languageTag(code)]).toEqual([base, tag]);
});

test.each([
  ['eng', 'en', 2],
  ['ger', 'deu', 2],
  ['pt_BR', 'pt-br', 2],
  ['sr@latin', 'sr-Latn', 2],
  ['zh-Hans-CN', 'zh-CN', 2],
  ['Wixarika', 'wixarika', 2],
  ['en', 'EN-US', 1],
  ['eng_Latn', 'en', 1],
  ['zh', 'zh_TW', 1],
  ['zh-Hant', 'zh_TW', 1],
  ['tw', 'ak', 1],
  ['no', 'nb_NO', 1],
  ['nn', 'nb', 0],
  ['de', 'de_old', 1],
  ['zh-Hans', 'zh_TW', 0],
  ['sr-Cyrl', 'sr@latin', 0],
  ['en-GB', 'en-US', 0],
  ['de_old', 'de_new', 0],
  ['src', 'sc', 0],
  ['lang_a', 'lang_b', 0],
  ['source', 'target', 0],
])('%s and %s match to degree %i', (first, second, degree) => {
  expect([languageMatch(first, second), languageMatch(second, first)]).toEqual([degree, degree]);
});

test('a region makes no other language, but a script does', () => {
  expect(isSameLanguage('en-GB', 'en_US')).toBe(true);
  expect(isSameLanguage('zh_TW', 'zh-Hans')).toBe(false);
});

test('any code has a tag that Intl takes, and a written form that reads back', () => {
  const piece = fc.constantFrom(...'en deu zh sh src und Hans BR 419 latin x u é 1 - _ @ . longerthaneight'.split(' '));
  const code = fc.oneof(fc.string(), fc.string({ unit: piece, maxLength: 7 }));
  fc.assert(
    fc.property(code, (text) => {
      expect('A'.toLocaleLowerCase(languageTag(text))).toBe('a');
      expect(Intl.getCanonicalLocales(languageTag(text))).toHaveLength(1);
      expect(languageMatch(text, writtenLanguage(text))).toBe(2);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['deu', 'deu'],
  ['Romanian', 'ro'],
  ['Text (de-CH)', 'de-ch'],
  ['sr@latin', 'sr@latin'],
  ['Asháninka', 'asháninka'],
  ['src', undefined],
  ['Comment', undefined],
])('the heading %s names the language %s', (label, code) => {
  expect(languageRecogniser(['es', 'asháninka'])(label)).toBe(code);
});
