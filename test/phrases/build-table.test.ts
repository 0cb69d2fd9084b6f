import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { sliceRows } from '../../src/core/rows.js';
import { mapSides } from '../../src/corpus/corpus.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import { LEAST_WORD_PROBABILITY } from '../../src/phrases/inner-links.js';
import type { PhraseOptions } from '../../src/phrases/options.js';
import { NO_PHRASE, PhraseTable, ROOT_PHRASE } from '../../src/phrases/phrase-table.js';
import { smootherFor } from '../../src/phrases/smoothing.js';
import { pairStatistics } from '../../src/phrases/statistics.js';
import { UNKNOWN_WORD, Vocabulary } from '../../src/text/vocabulary.js';
import { buildLexicon, Lexicon, NULL_WORD } from '../../src/word-align/lexicon.js';
import { entriesFrom, entriesOf, inputsOf, randomSamples, type Sample, sample } from './fixtures.js';
import { scoreByDefinition } from './oracle.js';

const FEW = { numRuns: 15 };
const largestGap = (a: readonly number[], b: readonly number[]) =>
  Math.max(...a.map((value, at) => Math.abs(value - b[at])));
const keysFrom = async (samples: Sample[], options: PhraseOptions) =>
  [...(await entriesFrom(samples, options)).keys()].sort();
const RICH: PhraseOptions = {
  smoothing: 'kneser-ney',
  reordering: 'hierarchical',
  extraScores: ['agreement', 'seenOnce'],
};

describe('pairs from word links', () => {
  test.each([
    { alignments: 1, reordering: 'word' },
    { alignments: 1, reordering: 'hierarchical' },
    { alignments: 3, reordering: 'word' },
  ] as const)(
    'equal the definition with $alignments alignments and $reordering orientations',
    ({ alignments, reordering }) =>
      fc.assert(
        fc.asyncProperty(randomSamples(alignments), fc.integer({ min: 1, max: 5 }), async (samples, maxLength) => {
          const { corpus, wordLinks } = inputsOf(samples);
          const lexicon = new Lexicon(buildLexicon(corpus, wordLinks));
          const words = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
          const probability = (source: string, target: string, predicted: number) =>
            lexicon[predicted === 0 ? 'sourceGivenTarget' : 'targetGivenSource'](
              source ? words.source.idOf(source) : NULL_WORD,
              target ? words.target.idOf(target) : NULL_WORD,
            );
          const expected = scoreByDefinition(samples, maxLength, reordering === 'hierarchical', probability);
          const entries = await entriesFrom(samples, { maxLength, reordering });
          expect([...entries.keys()].sort()).toEqual(expected.map(({ key }) => key).sort());
          expect(expected.map(({ key }) => entries.get(key).links)).toEqual(expected.map(({ links }) => links));
          const numbersOf = ({ count, scores, reordering }) => [count, ...scores, ...reordering];
          const gaps = expected.map((pair) => largestGap(numbersOf(pair), numbersOf(entries.get(pair.key))));
          expect(Math.max(0, ...gaps)).toBeLessThan(1e-5);
        }),
        FEW,
      ),
  );

  test('are found word by word, also through a prefix with no pair and in a later shard', async () => {
    const filler = Array.from({ length: 4000 }, (_, n) => sample(`f${n % 9} f f f f g${n % 7}`, 'x', ''));
    const inputs = inputsOf([...filler, sample('ruft uns an', 'calls us', '0-0 1-1 2-0')]);
    const table = new PhraseTable(await buildPhraseTable(inputs, {}, inlineExecutor));
    const ids = ['ruft', 'uns', 'an'].map((word) => new Vocabulary(inputs.corpus.source.vocabulary).idOf(word));
    const prefix = table.extend(ROOT_PHRASE, ids[0]);
    expect(table.endPair(prefix)).toBe(table.firstPair(prefix));
    expect(table.links(table.firstPair(table.extend(table.extend(prefix, ids[1]), ids[2]))).join(' ')).toBe(
      '0,0 1,1 2,0',
    );
    expect([table.extend(prefix, ids[2]), table.extend(ROOT_PHRASE, UNKNOWN_WORD)]).toEqual([NO_PHRASE, NO_PHRASE]);
  });

  test('count by the share of alignments that yield them', async () => {
    const entries = await entriesFrom([sample('a b', 'x y', '0-0 1-1', '0-1 1-0')], { extraScores: ['agreement'] });
    expect(entries.get('a = x')).toMatchObject({ count: 0.5, named: { agreement: 0.5 } });
    expect(entries.get('a b = x y')).toMatchObject({ count: 1, named: { agreement: 1 } });
  });

  test('give every source word a pair on request, by its links or else by its place', async () => {
    const samples = [sample('er ruft eben an', 'he just calls', '0-0 1-2 3-2')];
    const single = (keys: string[]) => keys.filter((key) => /^\w+ = \w+$/.test(key));
    expect(single(await keysFrom(samples, {}))).toEqual(['er = he']);
    expect(single(await keysFrom(samples, { singleWords: true }))).toEqual(['an = calls', 'er = he', 'ruft = calls']);
    const entries = await entriesFrom(samples, { everyWord: true, extraScores: ['guessed'] });
    const guessed = [...entries].filter(([, pair]) => pair.named.guessed === 1).map(([key]) => key);
    expect(guessed.sort()).toEqual(['an = calls', 'eben = just', 'ruft = calls']);
  });
});

describe('pairs from tree links', () => {
  const spans = [
    [0, 2, 0, 3, 1],
    [1, 2, 1, 3, 0.8],
    [0, 1, 0, 1, 0.6],
    [2, 3, 3, 4, 0.2],
  ];
  const samples = [{ ...sample('der Apfelbaum blüht', 'the apple tree blossoms', '0-0 1-1'), spans }];

  test('are chosen by kind, where a word pair is exactly 1:1', async () => {
    expect(await keysFrom(samples, { kinds: ['wt'] })).toEqual(['blüht = blossoms', 'der = the']);
    expect(await keysFrom(samples, { kinds: ['pt'] })).toEqual([
      'Apfelbaum = apple tree',
      'der Apfelbaum = the apple tree',
    ]);
    expect(await keysFrom(samples, { kinds: ['wc'] })).toEqual(['Apfelbaum = apple', 'der = the']);
    expect(await keysFrom(samples, { kinds: ['pt'], maxTreeLength: 2 })).toEqual(['Apfelbaum = apple tree']);
    expect(await keysFrom(samples, { kinds: ['pc'] })).not.toContain('der = the');
  });

  test('pool their counts with the corpus, and get links, floored weights and orientations', async () => {
    const extraScores = ['linkConfidence', 'treebankOnly'] as const;
    const entries = await entriesFrom(samples, { reordering: 'word', extraScores });
    expect(entries.get('der = the')).toMatchObject({
      count: 2,
      origin: 'both',
      named: { linkConfidence: expect.closeTo(0.6) },
    });
    expect(entries.get('Apfelbaum blüht = apple')).toMatchObject({ origin: 'corpus', named: { treebankOnly: 0 } });
    expect(entries.get('blüht = blossoms')).toMatchObject({
      origin: 'treebank',
      links: [[0, 0]],
      named: {
        treebankOnly: 1,
        lexicalTargetGivenSource: expect.closeTo(Math.log(LEAST_WORD_PROBABILITY)),
      },
      reordering: [0.2, 0.2, 0.6, 0.6, 0.2, 0.2].map((share) => expect.closeTo(Math.log(share))),
    });
  });

  test('count once along a unary chain', async () => {
    const chain = {
      ...sample('ja', 'yes', '0-0'),
      spans: [
        [0, 1, 0, 1, 0.2],
        [0, 1, 0, 1, 1],
      ],
    };
    const entries = await entriesFrom([chain], { kinds: ['wt'], extraScores: ['linkConfidence'] });
    expect(entries.get('ja = yes')).toMatchObject({ count: 1, named: { linkConfidence: 1 } });
  });

  test('need a treebank', () =>
    expect(entriesFrom([sample('a', 'x', '0-0')], { kinds: ['wt'] })).rejects.toThrow('need a treebank'));

  test('are compared with those of the corpus', async () => {
    const { wc, wt, pt } = await pairStatistics(inputsOf([...samples, ...samples]), {}, inlineExecutor);
    expect(wc).toEqual({
      tokens: 4,
      types: 2,
      complement: 1,
      commonestOnlyHere: [{ source: ['Apfelbaum'], target: ['apple'], count: 2 }],
    });
    expect(wt.commonestOnlyHere).toEqual([{ source: ['blüht'], target: ['blossoms'], count: 2 }]);
    expect(pt).toMatchObject({ tokens: 4, types: 2, complement: 0 });
  });
});

describe('smaller tables', () => {
  const sorted = (entries, keep = (_key: string, _pair) => true) =>
    [...entries]
      .filter(([key, pair]) => keep(key, pair))
      .map((entry) => JSON.stringify(entry))
      .sort();

  test('a fold equals the table of the other pairs, filtered by its sentences', () =>
    fc.assert(
      fc.asyncProperty(randomSamples(2), async (samples) => {
        fc.pre(samples.length > 1);
        const inputs = inputsOf(samples);
        const onlyFor = sliceRows(inputs.corpus.source.sentences, { start: 0, end: 1 });
        const fold = entriesOf(await buildPhraseTable(inputs, { ...RICH, leaveOut: [0], onlyFor }, inlineExecutor));
        const isWanted = (key: string) => samples[0].source.join(' ').includes(key.split(' = ')[0]);
        expect(sorted(fold)).toEqual(sorted(await entriesFrom(samples.slice(1), RICH), isWanted));
      }),
      FEW,
    ));

  test('dropping long singletons changes no other pair', () =>
    fc.assert(
      fc.asyncProperty(randomSamples(2), async (samples) => {
        const stays = (key: string, { named }) => {
          const [source, target] = key.split(' = ').map((phrase) => phrase.split(' ').length);
          return named.seenOnce === 0 || source === 1 || Math.max(source, target) <= 2;
        };
        const pruned = await entriesFrom(samples, { ...RICH, maxSingletonLength: 2 });
        expect(sorted(pruned)).toEqual(sorted(await entriesFrom(samples, RICH), stays));
      }),
      FEW,
    ));

  test('keep the best targets of a source phrase, and never more than the limit', async () => {
    const samples = 'x y y y z w'.split(' ').map((word) => sample('a', word, '0-0'));
    const entries = await entriesFrom(samples, { maxTargets: 2 });
    expect([...entries.keys()]).toEqual(['a = x', 'a = y']);
    expect(entries.get('a = y').named.targetGivenSource).toBeCloseTo(Math.log(0.5));
  });

  test('compact scores are within half a step', async () => {
    const [samples] = fc.sample(randomSamples(), 1);
    const [exact, compact] = await Promise.all(
      [false, true].map((compact) => entriesFrom(samples, { ...RICH, compact })),
    );
    const numbersOf = (entries) => [...entries.values()].flatMap((pair) => [...pair.scores, ...pair.reordering]);
    const gap = largestGap(numbersOf(exact), numbersOf(compact));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThanOrEqual(1 / 512);
  });
});

describe('smoothing', () => {
  const classes = Float64Array.of(130, 100, 20, 6, 2, 1, 1, 0, 0, 0);

  test('Good-Turing scales counts up to 8 by rising factors', () => {
    const smooth = smootherFor('good-turing', classes);
    expect([1, 2, 9].map((count) => smooth(count, 1))).toEqual([
      expect.closeTo(40.2 / 100.1),
      expect.closeTo(18.3 / 20.1),
      9,
    ]);
  });

  test('Kneser-Ney takes a discount, and gives some back to phrases with many partners', () => {
    const discount = 100 / 140;
    expect(smootherFor('kneser-ney', classes)(1, 26)).toBeCloseTo(1 - discount + discount / 5);
    expect(smootherFor('kneser-ney', classes)(0.5, 26)).toBeCloseTo((1 - discount + discount / 5) / 2);
  });

  test.each(['good-turing', 'kneser-ney'] as const)('%s gives probabilities on a tiny corpus', (smoothing) =>
    fc.assert(
      fc.asyncProperty(randomSamples(2), fc.integer({ min: 1, max: 3 }), async (samples, size) => {
        const entries = await entriesFrom(samples.slice(0, size), { smoothing, everyWord: true });
        const scores = [...entries.values()].flatMap((pair) => pair.scores);
        expect(scores.filter((score) => !(score <= 1e-6 && score > -100))).toEqual([]);
      }),
      { numRuns: 50 },
    ),
  );

  test("a rare pair's orientations lean to those of its outer words", async () => {
    const swapped = Array.from({ length: 60 }, (_, n) => sample(`n${n} rojo`, `red m${n}`, '0-1 1-0'));
    const samples = [...swapped, sample('rojo', 'crimson', '0-0'), sample('sí', 'yes', '0-0')];
    const entries = await entriesFrom(samples, { reordering: 'word', reorderingBackOff: true });
    const [leaning, plain] = ['rojo = crimson', 'sí = yes'].map((key) => entries.get(key).reordering.map(Math.exp));
    expect(leaning[4]).toBeGreaterThan(plain[4]);
    expect(leaning[3] + leaning[4] + leaning[5]).toBeCloseTo(1, 5);
  });
});
