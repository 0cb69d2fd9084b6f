import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PairEditor } from '../../src/treebank/corrections/pair-editor.js';
import { matchGlobs, textList } from '../../src/treebank/search/globs.js';
import { matchPhrases } from '../../src/treebank/search/matchers.js';
import { findPhraseExamples } from '../../src/treebank/search/phrase-examples.js';
import { LINK_SHAPES, type TreebankQuery } from '../../src/treebank/search/query.js';
import { searchTreebank } from '../../src/treebank/search/treebank-search.js';
import { anyPair, DOG, SOUP, treebankOf } from './treebanks.js';

const treebank = treebankOf([SOUP, DOG, { source: '', target: 'X/Alone' }]);
const pairsOf = (...call: [TreebankQuery, object?]) => searchTreebank(treebank, ...call).hits.map((hit) => hit.pair);
const regexOf = (glob: string) => new RegExp(`^${glob.replaceAll('*', '.*')}$`, 'i');

describe('treebank search', () => {
  test.each<[string, TreebankQuery, number[]]>([
    ['nothing, leaving out pairs with an empty side', {}, [0, 1]],
    ['adjacent words in any case', { words: { source: ['die', 'SUPPE'] } }, [0]],
    ['words on both sides', { words: { source: ['suppe'], target: ['dog'] } }, [1]],
    ['a pattern', { words: { source: ['h*ß'] } }, [0]],
    ['an NP linked to a PP', { labels: { source: 'NP', target: 'PP' } }, [1]],
    ['any label but some', { labels: { source: 'NP', target: '!NP|S' } }, [1]],
    ['words inside a linked node', { words: { source: ['Hund'] }, labels: { target: 'NP' } }, []],
    ['words that are a whole node', { words: { target: ['the', 'soup'] }, exact: true }, [0]],
    ['confidence, with both bounds included', { minConfidence: 0.7, maxConfidence: 0.7 }, [1]],
  ])('by %s', (_, query, pairs) => expect(pairsOf(query)).toEqual(pairs));

  test('puts the least confident pairs first, and pages without changing the counts', () => {
    expect(pairsOf({}, { order: 'confidence' })).toEqual([1, 0]);
    expect(searchTreebank(treebank, { labels: { source: 'NP' } }, { offset: 1, limit: 1 })).toMatchObject({
      pairCount: 2,
      linkCount: 3,
      labelPairs: [
        { source: 'NP', target: 'NP', count: 2 },
        { source: 'NP', target: 'PP', count: 1 },
      ],
      hits: [
        {
          pair: 1,
          spans: {
            source: [
              { start: 1, end: 3 },
              { start: 3, end: 4 },
            ],
          },
        },
      ],
    });
  });

  test('takes 32 words a side, and refuses more', () => {
    const long = treebankOf([{ source: `[S ${'N/a '.repeat(32)}]`, target: 'N/b' }]);
    expect(searchTreebank(long, { words: { source: Array(32).fill('a') } }).pairCount).toBe(1);
    expect(() => searchTreebank(long, { words: { source: Array(33).fill('a') } })).toThrow('at most 32 words');
  });

  test('patterns match as regular expressions would, and a backslash makes a star ordinary', () => {
    const text = (units: string) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    // Up to 70 patterns fill several vectors, and more than a mask's 32 bits.
    const globs = fc.array(text('ab*'), { maxLength: 70, size: 'max' });
    const check = fc.property(globs, fc.array(text('abc')), (patterns, words) => {
      const maskOf = (word) => patterns.reduce((mask, glob, at) => mask | (Number(regexOf(glob).test(word)) << at), 0);
      expect([...matchGlobs(patterns, textList(words))]).toEqual(words.map(maskOf));
    });
    fc.assert(check, { numRuns: 300 });
    expect([...matchGlobs(['\\*'], textList(['*', 'a']))]).toEqual([1, 0]);
    const long = 'ab'.repeat(150);
    expect([...matchGlobs([`*${long}`], textList([`b${long}`, long.slice(1)]))]).toEqual([1, 0]);
  });

  test.each([
    ['Comision', 'Comisión', true],
    ['comisi*on', 'Comisio\u0301n', true],
    ['sí', 'si', false],
    ['viêt', 'Việt', true],
    ['STRASSE', 'Straße', true],
    ['Maße', 'Masse', false],
    ['lodz', 'Łódź', true],
    ['istanbul', 'İstanbul', true],
    ['ırmak', 'Irmak', true],
    ['ΟΔΟΣ*', 'οδόσημο', true],
    ["l'", 'l’', true],
    ['елка', 'ёлка', true],
    ['мои', 'мой', false],
    ['كتب', 'كَتَبَ', true],
    ['שלום', 'שָׁלוֹם', true],
    ['कल', 'कुल', false],
    ['かき', 'かぎ', false],
    ['하*', '한국', false],
  ])('that %s finds %s is %s', (typed, word, found) => {
    const made = treebankOf([{ source: `N/${word}`, target: 'N/x' }]);
    expect(searchTreebank(made, { words: { source: [typed] } }).pairCount).toBe(Number(found));
  });

  test.each([
    ['derech*', 'derechos humanos', true],
    ['derech*', 'Estado de Derecho', true],
    ['erech*', 'derechos', false],
    ['erech', 'derechos', true],
    ['*cion', 'nación libre', true],
    ['*cion', 'nacional', false],
    ['estado * derecho', 'Estado de Derecho', true],
    ['a\\*', 'ruta A*', true],
  ])('that %s finds the term %s is %s', (typed, term, found) =>
    expect(matchPhrases(typed, [term])[0]).toBe(Number(found)),
  );

  test('agrees with a search over unpacked trees', () => {
    const sides = <T>(value: fc.Arbitrary<T>) => fc.record({ source: value, target: value }, { requiredKeys: [] });
    const queries = fc.record({
      words: sides(fc.array(fc.constantFrom('a', 'a*', '*b', '*'), { minLength: 1, maxLength: 2 })),
      labels: sides(fc.constantFrom('NP', '*P', 'V*')),
      shape: fc.constantFrom(undefined, undefined, undefined, ...LINK_SHAPES),
      exact: fc.boolean(),
      maxConfidence: fc.constantFrom(0.5, 0.9),
    });
    const check = fc.property(fc.array(anyPair, { minLength: 4 }), queries, (pairs, query) => {
      const made = treebankOf(pairs);
      const expected = pairs.flatMap((_, pair) => {
        const { tokens, nodes, links } = new PairEditor(made, pair);
        const passes = (side: 'source' | 'target', number: number) => {
          const { label, start, end } = nodes[side][number];
          const [covered, words = []] = [tokens[side].slice(start, end), query.words[side]];
          const covers = query.shape?.split('-')[side === 'source' ? 0 : 1];
          return (
            regexOf(query.labels[side] ?? '*').test(label) &&
            covers !== (covered.length === 1 ? 'phrase' : 'word') &&
            !(query.exact && words.length > 0 && words.length !== covered.length) &&
            covered.some((_, at) => words.every((word, i) => covered[at + i] && regexOf(word).test(covered[at + i])))
          );
        };
        const matching = links
          .filter((link) => link.confidence <= query.maxConfidence)
          .filter((link) => passes('source', link.source) && passes('target', link.target));
        return matching.length > 0 ? [{ pair, links: matching.map(({ source, target }) => ({ source, target })) }] : [];
      });
      expect(searchTreebank(made, query).hits).toMatchObject(expected);
    });
    fc.assert(check);
  });

  test('hundreds of pairs give the hits and counts that they give one by one', () => {
    const sides = <T>(...values: T[]) =>
      fc.record({ source: fc.constantFrom(...values), target: fc.constantFrom(...values) });
    const ofLinks = fc.record(
      {
        words: sides([], ['a*'], ['*', 'b']),
        labels: sides('', '*P', '!N'),
        parents: sides('', 'NP|VP', '!PP'),
        children: sides('', 'V', '!NP'),
      },
      { requiredKeys: [] },
    );
    const ofNodes = ofLinks.map(({ words, parents, children }) => ({
      unlinked: 'target',
      words,
      parents: { target: parents?.target },
      children: { target: children?.target },
    }));
    const distinct = fc.sample(anyPair, { numRuns: 13, seed: 1 });
    const copies = 23;
    const whole = treebankOf(Array(copies).fill(distinct).flat());
    const singles = distinct.map((pair) => treebankOf([pair]));
    const listed = (counts, times) =>
      counts.flatMap(({ source, target, count }) => Array(count * times).fill(`${source} ${target}`)).sort();
    const check = fc.property(fc.oneof(ofLinks, ofNodes), (query) => {
      const options = { count: 'labels', limit: Infinity };
      const alone = singles.map((single) => searchTreebank(single, query, options));
      const hits = Array(copies)
        .fill(alone)
        .flat()
        .flatMap((result, pair) => result.hits.map((hit) => ({ ...hit, pair })));
      const result = searchTreebank(whole, query, options);
      expect(result.hits).toEqual(hits);
      expect(listed(result.labelPairs, 1)).toEqual(
        listed(
          alone.flatMap(({ labelPairs }) => labelPairs),
          copies,
        ),
      );
    });
    fc.assert(check, { numRuns: 40 });
  });

  test('a parent may be more than 32,767 nodes away', () => {
    const made = treebankOf([{ source: `[S ${'N/a '.repeat(33_000)}V/b]`, target: 'V/b', links: '0-0 33001-0' }]);
    const sources = (query) => searchTreebank(made, query).hits[0].links.map(({ source }) => source);
    expect(sources({ parents: { source: 'S' } })).toEqual([33_001]);
    expect(sources({ children: { source: 'V' } })).toEqual([0]);
  });
});

describe('the sentences behind a phrase pair', () => {
  const examples = (source: string, target: string) =>
    findPhraseExamples(treebank, { source: source.split(' '), target: target.split(' ') }).examples;

  test.each([
    ['dem hund', 'to the dog', 'tree-link'],
    ['ist heiß', 'is hot', 'word-links'],
    ['dem', 'the', 'partial'],
    ['heiß ist', 'is hot', 'scattered'],
    ['tomatensuppe', 'the soup', 'scattered'],
    ['suppe', 'dog', 'unlinked'],
  ])('%s = %s rests on %s', (source, target, support) => expect(examples(source, target)).toMatchObject([{ support }]));

  test('phrases that share no sentence pair have no example', () => expect(examples('heiß', 'dog')).toEqual([]));

  test('the few that are given are the first of them all', () => {
    const phrase = fc.array(fc.constantFrom('a', 'ab', 'b'), { minLength: 1, maxLength: 2 });
    const linked = fc.tuple(anyPair, fc.subarray(['0-0', '0-1', '1-0', '1-1', '2-1'])).map(([pair, links]) => {
      const [width, height] = [pair.source, pair.target].map((tree) => tree.split('/').length - 1);
      return { ...pair, wordLinks: links.filter((link) => +link[0] < width && +link[2] < height).join(' ') };
    });
    const check = fc.property(fc.array(linked, { minLength: 6 }), phrase, phrase, (pairs, source, target) => {
      const found = (limit) => findPhraseExamples(treebankOf(pairs), { source, target }, limit);
      const { pairCount, examples } = found(pairs.length);
      expect(examples).toHaveLength(pairCount);
      expect(found(1)).toEqual({ pairCount, examples: examples.slice(0, 1) });
    });
    fc.assert(check);
  });

  test('all are counted, and the best supported are given', () => {
    const found = findPhraseExamples(
      treebankOf([{ ...SOUP, links: '' }, DOG]),
      { source: ['suppe'], target: ['soup'] },
      1,
    );
    expect(found).toMatchObject({ pairCount: 2, examples: [{ pair: 1, spans: { source: { start: 3, end: 4 } } }] });
  });
});
