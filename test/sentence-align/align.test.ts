import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignDocuments } from '../../src/sentence-align/align.js';
import { bandAlong } from '../../src/sentence-align/band.js';
import { findCognates } from '../../src/sentence-align/cognates.js';
import { isPaired } from '../../src/sentence-align/group.js';
import { likeliestGroups } from '../../src/sentence-align/lattice.js';
import { LONE_SENTENCE, OMISSION_START, OMISSION_STEP, SHAPES } from '../../src/sentence-align/shapes.js';
import { StemmedText, stemsOf } from '../../src/sentence-align/stems.js';
import { canTeach } from '../../src/sentence-align/support.js';
import { documentsOf, madeUpPairs, range, shareFound, tokenized } from './support.js';

const align = (documents, dictionary?) => alignDocuments([tokenized(documents)], dictionary)[0];
const nowAndThen = (index) =>
  [{ split: 'source' }, {}, {}, { split: 'target' }, {}, {}, { omit: 'target' }][index % 19] ?? {};

test('split and dropped sentences are found between scripts that share nothing', () => {
  const documents = documentsOf(madeUpPairs(250), nowAndThen);
  expect(shareFound(align(documents), documents.gold)).toBeGreaterThan(0.97);
});

test('long omissions are followed on both sides', () => {
  const omit = (index) => ({ omit: index < 100 ? 'source' : index >= 200 && index < 350 ? 'target' : undefined });
  const documents = documentsOf(madeUpPairs(450), omit);
  expect(shareFound(align(documents), documents.gold)).toBeGreaterThan(0.98);
});

test('a document too long to search whole is anchored across a long omission', () => {
  const documents = documentsOf(madeUpPairs(9000), (index) => (index >= 500 && index < 8550 ? { omit: 'source' } : {}));
  expect(shareFound(align(documents), documents.gold)).toBeGreaterThan(0.995);
});

test.each([8, 40, 200])('unrelated documents of %i sentences have no confident pair', (count) => {
  const groups = align({ ...documentsOf(madeUpPairs(count, 1)), target: documentsOf(madeUpPairs(count, 2)).target });
  expect(groups.filter((group) => isPaired(group) && group.confidence > 0.5)).toEqual([]);
});

test.each([1, 4])('a dictionary shows that sentence %i was dropped, where all have one length', (dropped) => {
  const source = ['bar', 'dog', 'fig', 'hat', 'jam', 'key'];
  const target = ['აბა', 'გად', 'ვაზ', 'თაკ', 'ლამ', 'ნაპ'];
  const sentences = (words) => words.map((word) => `${word} ${word} ${word} .`);
  const documents = { source: sentences(source), target: sentences(target).toSpliced(dropped, 1) };
  const dictionary = source.map((word, index) => ({ source: word, target: target[index], count: 20 }));
  const gold = source.map((_, at) => JSON.stringify([[at], at === dropped ? [] : [at < dropped ? at : at - 1]]));
  expect(shareFound(align(documents, dictionary), gold)).toBe(1);
});

test.each([
  [12, 150, false],
  [12, 20, true],
  [40, 1000, true],
])('whether %i pairs among %i sentences are learnt from: %s', (pairs, sentences, teaches) => {
  const group = (source, target) => ({
    source: { start: 0, end: source },
    target: { start: 0, end: target },
    confidence: 1,
  });
  const unpaired = Array.from({ length: sentences - pairs }, () => [group(1, 0), group(0, 1)]).flat();
  expect(canTeach([...Array(pairs).fill(group(1, 1)), ...unpaired])).toBe(teaches);
});

test('whatever the text, every sentence is in one group, in order, with a probability', () => {
  const word = fc.oneof(fc.constantFrom('a', 'b', '.', '7', '__proto__', '\u200b'), fc.string({ unit: 'grapheme' }));
  const document = fc.array(fc.record({ tokens: fc.array(word), endsParagraph: fc.boolean() }), { minLength: 1 });
  const property = fc.property(
    fc.array(fc.record({ source: document, target: document }), { minLength: 1, maxLength: 3 }),
    (pairs) => {
      alignDocuments(pairs).forEach((groups, index) => {
        for (const side of ['source', 'target']) {
          expect(groups.flatMap((group) => range(group[side]))).toEqual([...pairs[index][side].keys()]);
        }
        expect(groups.filter(({ confidence }) => !(confidence >= 0 && confidence <= 1))).toEqual([]);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('confidences are the shares of all paths, listed one by one', () => {
  const end = { source: 3, target: 4 };
  const band = bandAlong([{ source: 0, target: 0 }, end], 0);
  const omissions = { source: Float64Array.of(1, 6, 2), target: Float64Array.of(0, 3, 5, -1) };
  const scores = new Float32Array(band.size * SHAPES.length).fill(Number.NEGATIVE_INFINITY);
  const paths = [];
  const walk = (source, target, score, steps, omitting?) => {
    if (source > end.source || target > end.target) return;
    if (source === end.source && target === end.target) paths.push({ steps, weight: Math.exp(score) });
    SHAPES.forEach((shape, index) => {
      const to = [source + shape.source, target + shape.target];
      if (to[0] > end.source || to[1] > end.target) return;
      const cell = band.indexOf(...to) * SHAPES.length + index;
      scores[cell] = 2 * Math.sin(cell) - index / 4;
      walk(...to, score + scores[cell], [...steps, `${source}-${to[0]}:${target}-${to[1]}`]);
    });
    for (const [side, at, to] of [
      ['source', source, [source + 1, target]],
      ['target', target, [source, target + 1]],
    ]) {
      const skip = (cost, state?) =>
        walk(...to, score + cost + omissions[side][at], [...steps, `${side} ${at}`], state);
      skip(LONE_SENTENCE);
      skip(OMISSION_START + OMISSION_STEP, side);
      if (omitting === side) skip(OMISSION_STEP, side);
    }
  };
  walk(0, 0, 0, []);
  const weightOf = (some) => some.reduce((sum, { weight }) => sum + weight, 0);
  const { groups, score } = likeliestGroups({ band, groups: scores, omissions });
  expect(score).toBeCloseTo(Math.log(weightOf(paths)), 6);
  expect(new Set(groups.map(isPaired)).size).toBe(2);
  for (const { source, target, confidence } of groups) {
    const lone = source.end > source.start ? `source ${source.start}` : `target ${target.start}`;
    const step = isPaired({ source, target }) ? `${source.start}-${source.end}:${target.start}-${target.end}` : lone;
    expect(confidence).toBeCloseTo(weightOf(paths.filter(({ steps }) => steps.includes(step))) / weightOf(paths), 5);
  }
});

test.each([
  ['Éléphants', ['eleph']],
  ['8839,8', ['8839', ',', '8']],
  ['٢٠٢٤', ['2024']],
  ['२०१९', ['2019']],
  ['１２月？', ['12', '月', '?']],
])('%s has the stems %j', (token, stems) => expect(stemsOf(token)).toEqual(stems));

test.each([
  ['Moscow', 'Москва'],
  ['Boston', 'ボストン'],
  ['Pakistan', 'पाकिस्तान'],
  ['London', 'لندن'],
  ['Kommission', 'commission'],
])('%s sounds like %s', (source, target) => {
  const text = (word) => new StemmedText([{ tokens: [word] }]);
  expect(findCognates({ source: text(source), target: text(target) })).toMatchObject([{ source: 0, target: 0 }]);
});
