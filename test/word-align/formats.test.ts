import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { pharaohLines, readGoldLinks, readPharaoh } from '../../src/formats/bitext/pharaoh.js';
import { lexiconFiles, readMosesLexicon, writeMosesLexicon } from '../../src/formats/moses/lexicon.js';
import { buildLexicon, Lexicon, NULL_WORD } from '../../src/word-align/lexicon.js';
import { scratch } from '../support/files.js';
import { awkwardToken, textOf } from '../support/text.js';
import { linesOf, linksOf } from './toy-corpus.js';

const corpus = { source: textOf('das haus', 'das buch ja'), target: textOf('the house', 'that book') };
const links = linksOf('0-0 1-1', '1-1');

test('the lexicon counts links, and unlinked words with NULL', () => {
  const lexicon = new Lexicon(buildLexicon(corpus, links));
  const [das, the, that] = [0, 0, 2];
  expect(lexicon.targetGivenSource(das, the)).toBe(0.5);
  expect(lexicon.targetGivenSource(das, NULL_WORD)).toBe(0.5);
  expect(lexicon.sourceGivenTarget(das, the)).toBe(1);
  expect(lexicon.sourceGivenTarget(das, NULL_WORD)).toBe(0.5);
  expect(lexicon.targetGivenSource(NULL_WORD, that)).toBe(1);
  expect(lexicon.targetGivenSource(das, that)).toBe(0);
});

test('several alignments are pooled, without the pairs that are left out', () => {
  const lexicon = new Lexicon(buildLexicon(corpus, [links, links, linksOf('0-1', '0-0')], Uint8Array.of(0, 1)));
  expect(lexicon.targetGivenSource(0, 0)).toBe(0.6666667);
});

test('lexical tables come back as they were written, whatever the words', () => {
  const path = scratch();
  const words = fc.array(fc.oneof(awkwardToken, fc.constantFrom('NULL', '\\NULL')), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(words, words, async (source, target) => {
    const text = { source: encodeText([source]), target: encodeText([target]) };
    const lexicon = buildLexicon(text, linksOf('0-0 0-1'));
    await writeMosesLexicon(lexiconFiles(path('lex')), lexicon, text);
    expect(await readMosesLexicon(lexiconFiles(path('lex')), text)).toEqual(lexicon);
  });
  return fc.assert(property, { numRuns: 30 });
});

test('lexical tables are read alike with a BOM, CRLF, tabs and blank lines, and refused when swapped', async () => {
  const path = scratch();
  const files = lexiconFiles(path('lex'));
  const lexicon = buildLexicon(corpus, linksOf('0-0 1-1', '0-0 1-1 2-1'));
  await writeMosesLexicon(files, lexicon, corpus);
  const text = readFileSync(files.targetGivenSource, 'utf8');
  expect(text).toContain('the das 0.5000000\n');
  writeFileSync(files.targetGivenSource, `\uFEFF${text.replaceAll(' ', '\t').replaceAll('\n', ' \r\n\r\n')}`);
  expect(await readMosesLexicon(files, corpus)).toEqual(lexicon);
  const swapped = { targetGivenSource: files.sourceGivenTarget, sourceGivenTarget: files.targetGivenSource };
  await expect(readMosesLexicon(swapped, corpus)).rejects.toThrow('must start with a target word');
});

test('links come back as they were written', () => {
  const path = scratch()('links');
  const line = fc.uniqueArray(fc.tuple(fc.nat(300), fc.nat(300)).map((link) => link.join('-')));
  const property = fc.asyncProperty(fc.array(line), async (lines) => {
    const written = linksOf(...lines.map((parts) => parts.join(' ')));
    writeFileSync(path, [...pharaohLines(written)].join(''));
    expect(await readPharaoh(path)).toEqual(written);
  });
  return fc.assert(property, { numRuns: 30 });
});

test('links are read alike with a BOM, CRLF, tabs, repeats, any order and blank lines at the end', async () => {
  const path = scratch({ links: '\uFEFF1-1\t0-0  1-1 \r\n1-1\r\n\r\n' });
  expect(await readPharaoh(path('links'), corpus)).toEqual(links);
});

test('gold links tell sure from possible, and may cover only the first pairs', async () => {
  const { sure, possible } = await readGoldLinks(scratch({ gold: '0-0 1?1 1p0\n' })('gold'), corpus);
  expect([linesOf(sure), linesOf(possible)]).toEqual([['0-0'], ['0-0 1-0 1-1']]);
});

test.each([
  ['0-0\n1-2\n', /line 2: the link 1-2 does not fit its pair, which has 3 source and 2 target tokens/],
  ['0-0\n0:1\n', /line 2: "0:1" is not a link/],
  ['0-0\n', /1 lines of links for 2 pairs/],
  ['0-0\n\n0-0\n', /line 3: there are more lines/],
])('the links %j are refused', (text, message) =>
  expect(readPharaoh(scratch({ text })('text'), corpus)).rejects.toThrow(message),
);

test('damaged links and tables give a value or a clear error', () => {
  const path = scratch()('file');
  const pieces = fc.constantFrom(
    '0',
    '1',
    '99999999999',
    '-',
    '?',
    ' ',
    '\t',
    '\n',
    '\r',
    'das',
    'the',
    'NULL',
    '0.5',
    'e9',
    '\0',
  );
  const readers = [
    () => readPharaoh(path),
    () => readGoldLinks(path, corpus),
    () => readMosesLexicon({ targetGivenSource: path, sourceGivenTarget: path }, corpus),
  ];
  return fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 15 }), async (parts) => {
      writeFileSync(path, parts.join(''));
      for (const read of readers) await read().catch((error) => expect(error).toBeInstanceOf(InputError));
    }),
  );
});
