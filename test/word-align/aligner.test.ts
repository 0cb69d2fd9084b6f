import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { row, rowsOf } from '../../src/core/rows.js';
import { encodeText, mapSides, mapWords, selectPairs } from '../../src/corpus/corpus.js';
import { linkSource, linkTarget } from '../../src/corpus/links.js';
import { alignWords, linkAll, reuseAligner } from '../../src/word-align/align-words.js';
import { linksAbove, posteriorLinks } from '../../src/word-align/alignment.js';
import { evaluateWordLinks } from '../../src/word-align/evaluate.js';
import { MAX_ALIGNED_TOKENS } from '../../src/word-align/layout.js';
import { ALIGNMENT_METHODS } from '../../src/word-align/settings.js';
import { cutShards } from '../../src/word-align/shard.js';
import { SpellingMatcher } from '../../src/word-align/spelling.js';
import { textOf } from '../support/text.js';
import { linesOf, linksOf, toyCorpus } from './toy-corpus.js';

const applyAligner = (aligner, corpus, options, executor) => linkAll(reuseAligner(aligner, corpus, options), executor);
const toy = toyCorpus(600);
const corpusOf = (source: string[][], target: string[][]) => ({
  source: encodeText(source),
  target: encodeText(target),
});

describe.each(ALIGNMENT_METHODS)('the %s aligner', (method) => {
  const trained = alignWords(toy.corpus, { method }, inlineExecutor);

  test('finds the links of a made-up language pair', async () => {
    const { aer } = evaluateWordLinks((await trained).links, { sure: toy.truth, possible: toy.truth });
    expect(aer).toBeLessThan(method === 'agreement' ? 2 : 5);
  });

  test('links its training text again as it did in training, in any order and letter case', async () => {
    const { aligner, ...alignment } = await trained;
    expect(await applyAligner(aligner, toy.corpus, {}, inlineExecutor)).toEqual(alignment);
    const some = mapSides(selectPairs(toy.corpus, [9, 3]), (text) => mapWords(text, (word) => word.toUpperCase()));
    const lines = linesOf(alignment.links);
    expect(linesOf((await applyAligner(aligner, some, {}, inlineExecutor)).links)).toEqual([lines[9], lines[3]]);
  });

  test('scores true pairs above mismatched ones', async () => {
    const { aligner, scores } = await trained;
    const shifted = corpusOf(toy.source.slice(1), toy.target.slice(0, -1));
    const wrong = (await applyAligner(aligner, shifted, {}, inlineExecutor)).scores;
    expect(scores.toSorted()[30]).toBeGreaterThan(wrong.toSorted()[570]);
  });

  test('gives sorted links inside each pair, and probabilities, for any corpus', () => {
    const sentence = fc.array(fc.constantFrom('a', 'B', 'b', 'NULL', '\u0301', 'é', '𝄞'), { maxLength: 9 });
    const property = fc.asyncProperty(fc.array(fc.tuple(sentence, sentence), { maxLength: 5 }), async (pairs) => {
      const corpus = corpusOf(
        pairs.map(([source]) => source),
        pairs.map(([, target]) => target),
      );
      const { links, byTarget, bySource, posteriors, scores } = await alignWords(corpus, { method }, inlineExecutor);
      for (const [pair, [source, target]] of pairs.entries()) {
        for (const rows of [links, byTarget, bySource, posteriors.links]) {
          const found = [...row(rows, pair)];
          expect(found).toEqual([...new Set(found)].sort((a, b) => a - b));
          expect(found.every((link) => linkSource(link) < source.length && linkTarget(link) < target.length)).toBe(
            true,
          );
        }
        expect(new Set(row(byTarget, pair).map(linkTarget)).size).toBe(row(byTarget, pair).length);
        expect(new Set(row(bySource, pair).map(linkSource)).size).toBe(row(bySource, pair).length);
        expect(Number.isFinite(scores[pair])).toBe(source.length * target.length > 0);
      }
      expect(posteriors.probabilities.every((probability) => probability > 0 && probability <= 1)).toBe(true);
    });
    return fc.assert(property, { numRuns: 12 });
  });

  test('links a pair at the length limit, and passes over a longer one', async () => {
    const [source, target] = [toy.source, toy.target].map((side) => side.flat());
    const long = corpusOf(
      [source.slice(0, 900), source.slice(0, MAX_ALIGNED_TOKENS + 1), toy.source[0]],
      [target.slice(0, MAX_ALIGNED_TOKENS), target.slice(0, 900), toy.target[0]],
    );
    const { aligner, links } = await trained;
    const applied = await applyAligner(aligner, long, {}, inlineExecutor);
    expect(row(applied.links, 0).length).toBeGreaterThan(800);
    expect(linesOf(applied.links).slice(1)).toEqual(['', linesOf(links)[0]]);
  });
});

test('names that were never seen are linked by their spelling', async () => {
  const { aligner } = await alignWords(toy.corpus, {}, inlineExecutor);
  const names = { source: textOf('aaab Mäkinen Okonkwo aaac'), target: textOf('uuuv Okonkwo Makinen uuuw') };
  expect(linesOf((await applyAligner(aligner, names, {}, inlineExecutor)).links)).toEqual(['0-0 1-2 2-1 3-3']);
});

test('shards hold every pair once, in order', () => {
  const lengths = fc.array(fc.constantFrom(0, 1, 300, 900, MAX_ALIGNED_TOKENS + 1), { maxLength: 20 });
  fc.assert(
    fc.property(lengths, (all) => {
      const rows = rowsOf(
        Int32Array,
        all.map((length) => new Int32Array(length)),
      );
      const shards = cutShards({ source: rows, target: rows });
      expect(shards.flatMap(({ start, end }) => all.slice(start, end))).toEqual(all);
    }),
  );
});

test('a word whose probability is split keeps both of two adjacent partners, but not two distant ones', () => {
  const posteriors = {
    links: linksOf('0-0 0-1', '0-0 0-2', '0-3 1-3'),
    probabilities: Float32Array.of(0.9, 0.45, 0.9, 0.45, 0.45, 0.9),
  };
  expect(linesOf(posteriorLinks(posteriors))).toEqual(['0-0 0-1', '0-0', '0-3 1-3']);
  expect(linesOf(linksAbove(posteriors, 0.5))).toEqual(['0-0', '0-0', '1-3']);
});

function likenesses(sources: string[], target: string) {
  const units = (words) =>
    rowsOf(
      Uint16Array,
      words.map((word) => [...word].map((letter) => letter.charCodeAt(0))),
    );
  const matcher = new SpellingMatcher(units(sources), units([target]));
  return sources.map((_, source) => {
    matcher.setSource(source);
    return matcher.likeness(0);
  });
}

test.each([
  ['parlament', 'parlament', 1],
  ['parlament', 'parliament', 0.8],
  ['in', 'in', 1 / 3],
  ['kartoffel', 'potato', 0],
])('%s and %s are alike by %f', (source, target, likeness) => {
  expect(likenesses([source], target)[0]).toBeCloseTo(likeness);
});

test('likeness follows the longest common subsequence of the first 32 letters, word after word', () => {
  const slowLikeness = (source, target) => {
    let lengths = new Array(target.length + 1).fill(0);
    for (const letter of source) {
      const above = lengths;
      lengths = [0];
      for (let j = 0; j < target.length; j++) {
        lengths.push(letter === target[j] ? above[j] + 1 : Math.max(above[j + 1], lengths[j]));
      }
    }
    const [shorter, longer] = [source.length, target.length].sort((a, b) => a - b);
    return Math.max(0, (2 * lengths.at(-1)) / longer - 1) * Math.min(1, shorter / 6);
  };
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'ж'), minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(fc.array(word), word, (sources, target) => {
      const expected = sources.map((source) => slowLikeness(source.slice(0, 32), target.slice(0, 32)));
      expect(likenesses(sources, target)).toEqual(expected);
    }),
  );
});

test('the error rate forgives possible links and asks only for sure ones', () => {
  const gold = { sure: linksOf('0-0 1-1'), possible: linksOf('0-0 1-1 1-2 2-2') };
  const { precision, recall, aer, pairs } = evaluateWordLinks(linksOf('0-0 1-2 2-0', '5-5'), gold);
  expect([pairs, Math.round(precision), recall, aer]).toEqual([1, 67, 50, 40]);
});
