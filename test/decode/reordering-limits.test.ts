import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decoder } from '../../src/decode/decoder.js';
import type { ReorderingLimits } from '../../src/decode/reordering-limits.js';
import { sentenceOf } from '../../src/message/message.js';
import { piecesOf } from '../../src/message/pieces.js';
import { limitsOf, withinLimits } from '../../src/translate/sentence-limits.js';
import { modelOf } from './models.js';

/** The slow and obvious reading of the limits, for an order of single words. */
function respects(order: readonly number[], { zones, walls, ordered }: ReorderingLimits): boolean {
  const rank = (word: number) => order.indexOf(word);
  const wordsOf = ({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at);
  const isUnbroken = (zone) =>
    Math.max(...wordsOf(zone).map(rank)) - Math.min(...wordsOf(zone).map(rank)) < zone.end - zone.start;
  const holds = (wall: number) => {
    const zone = zones.findLast(({ start, end }) => start <= wall && wall < end) ?? { start: 0, end: order.length };
    return wordsOf(zone).every((word) => Math.sign(word - wall) === Math.sign(rank(word) - rank(wall)));
  };
  return (
    zones.every(isUnbroken) &&
    walls.every(holds) &&
    ordered.every((word, at) => at === 0 || rank(ordered[at - 1]) < rank(word))
  );
}

const sentences = fc
  .array(fc.constantFrom('a', 'a', 'b', '(', ')', '"', ':', '%s', '<b>', '</b>'), {
    minLength: 1,
    maxLength: 24,
    size: 'max',
  })
  .map((tokens) => {
    const sentence = sentenceOf(piecesOf(tokens.join(' '), { language: 'en', tokenized: true }));
    const styles = sentence.pairs.flatMap(({ opening, closing, kind }) => (kind === 'style' ? [opening, closing] : []));
    const kept = [...tokens.keys()].filter((at) => !styles.includes(at));
    return { tokens: kept.map((at) => tokens[at]), limits: limitsOf(sentence, kept, []) };
  });

test('the search always ends, within the limits, however narrow the beam and however it likes to jump', async () => {
  const model = await modelOf([{ source: 'a', target: 'x' }], ['x']);
  fc.assert(
    fc.property(
      sentences,
      fc.integer({ min: 0, max: 8 }),
      fc.integer({ min: 1, max: 3 }),
      ({ tokens, limits }, distortionLimit, beamSize) => {
        const decoder = new Decoder({ ...model, weights: { distortion: -1 }, search: { distortionLimit, beamSize } });
        const order = decoder.translate({ tokens, limits })[0].phrases.map(({ source }) => source.start);
        expect([order.length, respects(order, limits)]).toEqual([tokens.length, true]);
      },
    ),
    { numRuns: 1000 },
  );
});

test('a wanted source order is brought within the limits, and left alone if it is within them', () => {
  const cases = sentences.chain((sentence) => {
    const places = [...sentence.tokens.keys()];
    return fc.tuple(fc.constant(sentence.limits), fc.shuffledSubarray(places, { minLength: places.length }));
  });
  fc.assert(
    fc.property(cases, ([limits, wanted]) => {
      const order = withinLimits(wanted, limits, []);
      expect([order.toSorted(), respects(order, limits)]).toEqual([wanted.toSorted(), true]);
      if (respects(wanted, limits)) expect(order).toEqual(wanted);
    }),
    { numRuns: 500 },
  );
});
