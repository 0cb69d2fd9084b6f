import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type ScoreRequest, scoreTranslations } from '../../src/jobs/score.js';
import { BleuReferences } from '../../src/metrics/bleu.js';
import { WordEncoder } from '../../src/metrics/metric-tokens.js';
import { METRIC_NAMES } from '../../src/metrics/metrics.js';
import { openRuntime } from '../../src/runtime/runtime.js';

const runtime = openRuntime({ threads: 1 });
const score = (hypotheses: string[], references: ScoreRequest['references'], more: Partial<ScoreRequest> = {}) =>
  scoreTranslations({ hypotheses, references, language: 'xx', ...more }, runtime);

test.each([
  ['13a', 'It costs $3.50, (or 1,200-1,300).', 'It costs $ 3.50 , ( or 1,200 - 1,300 ) .'],
  ['13a', "don't &quot;re-use&quot; «it»<skipped>", `don't " re-use " «it»`],
  ['intl', "don't «pay» 3.50€", "don ' t « pay » 3.50 €"],
  ['zh', '他说：“Linux 3.5很好”…', '他 说 ： “ Linux 3.5 很 好 ” …'],
  ['zh', ' .5 &amp; ねこ𠀀 3. ', '.5 & amp ; ねこ𠀀 3.'],
  ['char', '猫が 𝄞', '猫 が 𝄞'],
  ['none', 'a,\u00a0b\u001fc', 'a, b c'],
] as const)('%s splits %s', (tokenizer, line, expected) => {
  const encoder = new WordEncoder(tokenizer, false);
  expect(encoder.vocabulary.wordsOf(encoder.encode(line)).join(' ')).toBe(expected);
});

test.each([
  ['one word wrong', 'the ferry leaves at nine today', 100 * ((5 / 6) * (3 / 5) * (2 / 4) * (1 / 3)) ** 0.25],
  ['a short output', 'the ferry leaves at', 100 * Math.exp(1 - 6 / 4)],
  ['no 3-gram or 4-gram', 'the ferry goes at noon now', 100 * ((4 / 6) * (2 / 5) * (0.5 / 4) * (0.25 / 3)) ** 0.25],
  ['no match', 'a b c d e f', 0],
])('BLEU with %s', async (_, hypothesis, expected) => {
  expect((await score([hypothesis], [['the ferry leaves at noon today']])).bleu).toBeCloseTo(expected, 8);
});

test('BLEU clips at the largest count in one reference, and takes the closest, then shorter, length', () => {
  const words = fc.array(fc.nat(2), { maxLength: 12 });
  const ngrams = (line: number[], n: number) => line.slice(n).map((_, at) => line.slice(at, at + n + 1).join());
  fc.assert(
    fc.property(words, fc.array(words, { minLength: 1, maxLength: 3 }), (hypothesis, references) => {
      const matches = [0, 1, 2, 3].map((n) => {
        const count = (line: number[], ngram: string) => ngrams(line, n).filter((each) => each === ngram).length;
        return [...new Set(ngrams(hypothesis, n))]
          .map((ngram) => Math.min(count(hypothesis, ngram), Math.max(...references.map((line) => count(line, ngram)))))
          .reduce((sum, each) => sum + each, 0);
      });
      const gap = (length: number) => Math.abs(length - hypothesis.length);
      const [closest] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
      const totals = [0, 1, 2, 3].map((n) => ngrams(hypothesis, n).length);
      expect([...new BleuReferences(references).statistics(hypothesis)]).toEqual([...matches, ...totals, closest]);
    }),
  );
});

test('chrF ignores spaces, averages over the orders that exist, and takes the best reference', async () => {
  const [precision, recall] = [(2 / 2 + 1 / 1) / 2, (2 / 3 + 1 / 2) / 2];
  const expected = (500 * precision * recall) / (4 * precision + recall);
  expect((await score(['a b'], [['xyz'], ['abc']])).chrf).toBeCloseTo(expected, 8);
});

test('NIST weighs rare n-grams more, and ignores the case of A to Z', async () => {
  // Of four reference words "red" is two, so it carries one bit, "boat" two, and "boat" after "red" one.
  const unigrams = (1 + 2) / 4;
  const bigrams = 1 / 2;
  expect((await score(['Red boat', 'blue van'], [['red boat', 'red car']])).nist).toBeCloseTo(unigrams + bigrams, 8);
});

test.each([
  ['a moved block is one edit', 'on friday we repaint the hull', 'we repaint the hull on friday', 1 / 6],
  ['a shift and a substitution', 'on friday we repaint a hull', 'we repaint the hull on friday', 2 / 6],
  ['case is ignored', 'The Hull', 'the hull', 0],
  ['an empty output', '', 'the hull', 1],
  ['an empty reference', 'the hull', '', 1],
])('TER: %s', async (_, hypothesis, reference, expected) => {
  expect((await score([hypothesis], [[reference]])).ter).toBeCloseTo(100 * expected, 8);
});

test('empty and one-word lines give finite scores', async () => {
  const line = fc.constantFrom('', ' ', 'tide', 'low tide', '__proto__');
  await fc.assert(
    fc.asyncProperty(line, line, async (hypothesis, reference) => {
      const scores = await score([hypothesis], [[reference]], { bySentence: true, metrics: METRIC_NAMES });
      for (const name of METRIC_NAMES)
        expect([scores[name], scores.bySentence?.[name]?.[0]].every(Number.isFinite)).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test('the bootstrap tells a better system from an equal one', async () => {
  const truth = Array.from({ length: 40 }, (_, i) => `boat ${i} is tied up at pier ${i % 7}`);
  const spoil = (every: number) => truth.map((line, i) => (i % every === 0 ? line.replace('tied', 'held') : line));
  const better = await score(spoil(8), [truth], { against: spoil(2), metrics: ['bleu'] });
  expect(better.against?.pValues.bleu).toBeLessThan(0.01);
  expect(better.intervals?.bleu?.low).toBeLessThan(better.bleu as number);
  expect(better.intervals?.bleu?.high).toBeGreaterThan(better.bleu as number);
  expect((await score(spoil(8), [truth], { against: spoil(8), metrics: ['bleu'] })).against?.pValues.bleu).toBe(1);
});

test('a reference may lack a sentence, and the signature says so', async () => {
  const scores = await score(
    ['a', 'b'],
    [
      ['a', 'c'],
      [undefined, 'b'],
    ],
  );
  expect(scores.ter).toBe(0);
  expect(scores.signatures.bleu).toMatch(/^nrefs:var\|case:mixed\|eff:no\|tok:13a\|smooth:exp\|/);
});

test('unequal texts and an endless line are refused', async () => {
  await expect(score(['a'], [['a', 'b']])).rejects.toThrow(/1 translations, but 2 references/);
  await expect(score(['a '.repeat(10_001)], [['a']])).rejects.toThrow(/sentence 1 has more than 10000 tokens/);
});

test('chrF++ adds words and word pairs, with one mark split from the edge of a word', async () => {
  const scores = await score(['(a b)'], [['( ab )']], { metrics: ['chrf', 'chrf++'] });
  // Four character orders match in full. Of the words, 2 of 4 match 2 of 3, and no pair does.
  const [precision, recall] = [(4 + 2 / 4) / 6, (4 + 2 / 3) / 6];
  expect(scores.chrf).toBe(100);
  expect(scores['chrf++']).toBeCloseTo((500 * precision * recall) / (4 * precision + recall), 8);
  expect(scores.signatures['chrf++']).toContain('|nc:6|nw:2|');
});

test.each([
  ['渡轮每天早上九点从 Dover 港出发。', 'zh'],
  ['フェリーは毎朝九時に港を出ます。', 'char'],
  ['เรือออกจากท่าทุกเช้า', 'char'],
  ['The ferry 东方 leaves at nine.', '13a'],
  ['배는 매일 아침 아홉 시에 떠납니다.', '13a'],
])('%s is scored with the tokeniser %s', async (line, tokenizer) => {
  const { bleu, ter, signatures } = await score([line.slice(1)], [[line]]);
  expect(signatures.bleu).toContain(`|tok:${tokenizer}|`);
  expect(bleu).toBeGreaterThan(50);
  expect(ter).toBeLessThan(20);
});

test('a tokeniser that is asked for is used on any text', async () => {
  const { bleu, signatures } = await score(['轮九点出发'], [['渡轮九点出发']], { tokenizer: '13a' });
  expect(bleu).toBe(0);
  expect(signatures).toMatchObject({
    bleu: expect.stringContaining('tok:13a'),
    ter: expect.stringContaining('tercom'),
  });
});
