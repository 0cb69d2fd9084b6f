import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreTranslations } from '../../src/jobs/score.js';
import { alignStage, UNLINKED } from '../../src/metrics/meteor-alignment.js';
import { openRuntime } from '../../src/runtime/runtime.js';

const score = (hypotheses: string[], references: string[][], language = 'en') =>
  scoreTranslations({ hypotheses, references, language, metrics: ['meteor'] }, openRuntime({ threads: 1 }));

function formula(matches: number, chunks: number, hypothesisLength: number, referenceLength: number) {
  const [precision, recall] = [matches / hypothesisLength, matches / referenceLength];
  return ((1000 * precision * recall) / (recall + 9 * precision)) * (1 - 0.5 * (chunks / matches) ** 3);
}

test.each([
  ['equal lines', 'the crew mends the nets', 'The crew mends the nets', formula(5, 1, 5, 5)],
  ['an extra word', 'the crew slowly mends the nets', 'the crew mends the nets', formula(5, 2, 6, 5)],
  ['fewest crossings before fewest chunks', 'the nets hold the crew', 'the crew hold the nets', formula(5, 4, 5, 5)],
  ['the repeat that crosses least', 'the nets', 'the crew mends the nets', formula(2, 1, 2, 5)],
  ['stems', 'the crew mended the net', 'the crew mends the nets', formula(5, 1, 5, 5)],
  ['synonyms of inflected words', 'the crew repaired two cars', 'the crew mends two automobiles', formula(5, 1, 5, 5)],
  ['no match', 'fog', 'rope', 0],
])('worked example: %s', async (_, hypothesis, reference, expected) => {
  expect((await score([hypothesis], [[reference]])).meteor).toBeCloseTo(expected, 8);
});

test('counts are summed over sentences, each against its best reference', async () => {
  const references = [
    ['x y', 'd e f'],
    ['a b c', 'z'],
  ];
  expect((await score(['a b', 'f d'], references, 'xx')).meteor).toBeCloseTo(formula(4, 3, 4, 6), 8);
});

test('the language chooses the stages, and the signature names them', async () => {
  const german = await score(['die alten Boote'], [['die alte Boot']], 'de-AT');
  expect(german.meteor).toBeCloseTo(formula(3, 1, 3, 3), 8);
  expect(german.signatures.meteor).toContain('variant:2005|stages:exact+stem-german|');
  expect((await score(['a'], [['a']])).signatures.meteor).toContain('stages:exact+stem-porter+wordnet-3.1|');
});

/** Matches first, then crossings, then chunks. */
function merit(links: number[]) {
  const pairs = links.flatMap((position, word) => (position === UNLINKED ? [] : [[word, position]]));
  const crossings = pairs.flatMap(([word, position]) => pairs.filter(([w, p]) => w < word && p > position)).length;
  const joins = pairs.filter(([word, position]) => position > 0 && links[word - 1] === position - 1).length;
  return 10_000 * pairs.length - 100 * crossings + joins;
}

function bestByTryingAll(options: number[][], links: number[] = []): number {
  if (links.length === options.length) return merit(links);
  const free = [UNLINKED, ...options[links.length].filter((position) => !links.includes(position))];
  return Math.max(...free.map((position) => bestByTryingAll(options, [...links, position])));
}

test('the search finds the best matching, whether or not words compete', () => {
  const line = fc.array(fc.nat(3), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(line, line, fc.nat(1), (hypothesis, reference, reach) => {
      const matching = (words: number[], word: number, within: number) =>
        words.flatMap((other, at) => (Math.abs(other - word) <= within ? [at] : []));
      const groups = [...new Set(hypothesis)].map((word) => ({
        hypothesis: matching(hypothesis, word, 0),
        reference: matching(reference, word, reach),
      }));
      const links = alignStage(
        hypothesis.map(() => UNLINKED),
        groups,
        reference.length,
      );
      expect(merit(links)).toBe(bestByTryingAll(hypothesis.map((word) => matching(reference, word, reach))));
    }),
  );
});
