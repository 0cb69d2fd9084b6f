import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError, UsageError } from '../../src/core/errors.js';
import { Decoder } from '../../src/decode/decoder.js';
import { weightsOf } from '../../src/decode/model.js';
import type { Translation } from '../../src/decode/translation.js';
import { PhraseTable } from '../../src/phrases/phrase-table.js';
import { kitchen, modelOf, smallProblem, words } from './models.js';
import { allTranslations } from './oracle.js';

const tokens = words('ich habe die suppe gekocht .');
const textOf = (translation: Translation) => translation.tokens.join(' ');
const closeTo = (values: readonly number[]) => values.map((value) => expect.closeTo(value, 5));
const coveredBy = ({ phrases }: Translation) =>
  phrases.flatMap(({ source }) => Array.from({ length: source.end - source.start }, (_, i) => source.start + i));

describe('search', () => {
  it('finds the best derivations and the best distinct strings, with their feature values', async () => {
    await fc.assert(
      fc.asyncProperty(smallProblem, async ({ pairs, text, tokens, distortionLimit, reorderingModel }) => {
        const model = await modelOf(pairs, text, reorderingModel);
        const decoder = new Decoder({ ...model, search: { distortionLimit, beamSize: 2000 } });
        const all = allTranslations(model, pairs, tokens, distortionLimit);
        const found = decoder.translate({ tokens }, { nBest: 25 });
        expect(found.map(({ score }) => score)).toEqual(closeTo(all.slice(0, 25).map(({ score }) => score)));
        for (const { phrases, values } of found) {
          const key = phrases
            .map(({ source, tokens }) => `${source.start}-${source.end} ${tokens.join(' ')}`)
            .join('|');
          expect(values).toEqual(closeTo(all.find((other) => other.key === key)?.values ?? []));
        }
        const firsts = [...new Map(all.toReversed().map(({ text, score }) => [text, score])).values()];
        const distinct = decoder.translate({ tokens }, { nBest: 8, distinct: true });
        expect(distinct.map(({ score }) => score)).toEqual(closeTo(firsts.sort((a, b) => b - a).slice(0, 8)));
        expect(new Set(distinct.map(textOf)).size).toBe(distinct.length);
      }),
    );
  });

  it('reorders within the distortion limit, and not without it', async () => {
    const model = await kitchen('word');
    const translate = (distortionLimit: number) =>
      textOf(new Decoder({ ...model, search: { distortionLimit } }).translate({ tokens })[0]);
    expect(translate(3)).toBe('i have cooked the soup .');
    expect(translate(0)).toBe('i have the soup cooked .');
  });

  it('covers each of 1,200 words once, at the widest distortion limit', async () => {
    const long = Array(200).fill(tokens).flat();
    const model = { ...(await kitchen()), weights: { distortion: -0.1 }, search: { distortionLimit: 30, beamSize: 3 } };
    const [best] = new Decoder(model).translate({ tokens: long });
    expect(coveredBy(best).sort((a, b) => a - b)).toEqual(long.map((_, i) => i));
  });

  it('gives the same result whatever was translated before, and however long the list', async () => {
    const model = { ...(await kitchen('word')), search: { beamSize: 2 } };
    const used = new Decoder(model);
    used.translate({ tokens: words('suppe salz die gekocht pfeffer') });
    const input = { tokens: words('pfeffer ich habe salz gekocht die suppe') };
    expect(used.translate(input, { nBest: 5 })[0]).toEqual(new Decoder(model).translate(input)[0]);
  });

  it('keeps only the best options of a phrase under a table limit', async () => {
    const decoder = new Decoder({ ...(await kitchen()), search: { tableLimit: 1 } });
    expect(decoder.translate({ tokens: ['suppe'] }, { nBest: 9 }).map(textOf)).toEqual(['soup']);
  });

  it('fills the table limit with the best pairs that a guard allows', async () => {
    const pairs = Array.from({ length: 12 }, (_, n) => ({ source: 's', target: `t${n}`, scores: [-n, 0, 0, 0] }));
    const model = await modelOf(pairs, [pairs.map(({ target }) => target).join(' ')]);
    const table = new PhraseTable(model.table);
    const guard = { allows: ({ entry }) => table.score(entry, 0) < -6.5, meets: () => true };
    const decoder = new Decoder({ ...model, weights: { lm: 0 }, search: { tableLimit: 2 } }, guard);
    expect(decoder.translate({ tokens: ['s'] }, { nBest: 9 }).map(textOf)).toEqual(['t7', 't8']);
  });

  it('is only steered by the expected cost of a jump, which changes no score', async () => {
    const model = await kitchen('word');
    const best = (expectedJumpCost: number, beamSize: number) =>
      new Decoder({ ...model, search: { expectedJumpCost, beamSize } }).translate({ tokens })[0];
    expect(best(100, 2000)).toEqual(best(0, 2000));
    expect(textOf(best(100, 1))).toBe('i have the soup cooked .');
  });

  it('gives the same wordings without their phrases and values', async () => {
    const decoder = new Decoder(await kitchen('word'));
    const full = decoder.translate({ tokens }, { nBest: 6, distinct: true });
    expect(decoder.wordings({ tokens }, 6)).toEqual(full.map(({ tokens, score }) => ({ tokens, score })));
  });

  it('translates an empty sentence as an empty one', async () => {
    const [best, ...others] = new Decoder(await kitchen()).translate({ tokens: [] }, { nBest: 3, distinct: true });
    expect([best.tokens, best.phrases, others]).toEqual([[], [], []]);
    expect(best.score).toBeLessThan(0);
  });

  it('refuses impossible settings and overlong sentences', async () => {
    const model = await kitchen();
    expect(() => new Decoder({ ...model, search: { distortionLimit: 31 } })).toThrow(/distortionLimit/);
    expect(() => new Decoder({ ...model, weights: { lm: Number.NaN } })).toThrow(/"lm"/);
    expect(() => new Decoder(model).translate({ tokens: Array(10_001).fill('ich') })).toThrow(InputError);
  });
});

describe('phrases of a translation', () => {
  it('have spans, an origin and alternatives, and unknown words are copied and marked', async () => {
    const [{ phrases }] = new Decoder(await kitchen()).translate({ tokens: words('Ida gekocht') }, { alternatives: 3 });
    expect(phrases).toMatchObject([
      {
        tokens: ['Ida'],
        kind: 'unknown',
        source: { start: 0, end: 1 },
        target: { start: 0, end: 1 },
        alternatives: [],
      },
      { tokens: ['cooked'], kind: 'table', origin: 'corpus', alternatives: [{ tokens: ['boiled'] }] },
    ]);
  });
});

describe('extra options', () => {
  it('compete with the table by their named scores', async () => {
    const model = await kitchen();
    const features = [...model.features, { type: 'extra-scores', defaultWeights: { guess: 1 } } as const];
    const decoder = new Decoder({ ...model, features });
    const translate = (guess: number) =>
      decoder.translate({ tokens, extraOptions: [{ start: 3, end: 4, target: ['stew'], scores: { guess } }] })[0];
    expect(translate(20).tokens).toContain('stew');
    expect(translate(20).values[decoder.scoreNames.indexOf('guess')]).toBe(20);
    expect(translate(-20).tokens).toContain('soup');
  });

  it('are the only way to translate a forced span, and the first of overlapping spans holds', async () => {
    const extraOptions = [
      { start: 3, end: 5, target: ['hot', 'stew'], forced: true, label: 'glossary' },
      { start: 2, end: 4, target: ['that'], forced: true },
      { start: 3, end: 5, target: ['soup'] },
    ];
    for (const { phrases } of new Decoder(await kitchen()).translate({ tokens, extraOptions }, { nBest: 30 })) {
      const touching = phrases.filter(({ source }) => source.start < 5 && source.end > 3);
      expect(touching).toMatchObject([{ tokens: ['hot', 'stew'], kind: 'extra', label: 'glossary' }]);
    }
  });

  it('may be forced over more words than the distortion limit', async () => {
    const input = {
      tokens: ['ich', ...Array(40).fill('x'), '.'],
      extraOptions: [{ start: 1, end: 41, target: ['cook'], forced: true }],
    };
    expect(textOf(new Decoder(await kitchen()).translate(input)[0])).toBe('i cook .');
  });

  it.each([
    [{ start: 5, end: 7, target: ['x'] }, /not within/],
    [{ start: 0, end: 1, target: ['x'], scores: { typo: 1 } }, /"typo"/],
  ])('are refused when they do not fit: %j', async (option, message) => {
    const decoder = new Decoder(await kitchen());
    expect(() => decoder.translate({ tokens, extraOptions: [option] })).toThrow(message);
    expect(() => decoder.translate({ tokens, extraOptions: [option] })).toThrow(UsageError);
  });
});

describe('a target prefix', () => {
  it.each([
    ['i have boiled', 'i have boiled the soup .'],
    ['i have cooked the', 'i have cooked the soup .'],
    ['i have warmed', 'i have warmed the soup .'],
    ['i have cooked the soup . thanks', 'i have cooked the soup . thanks'],
  ])('"%s" is completed as "%s"', async (prefix, expected) => {
    const model = { ...(await kitchen('word')), search: { tableLimit: 1 } };
    expect(textOf(new Decoder(model).translate({ tokens, prefix: words(prefix) })[0])).toBe(expected);
  });

  it('always starts the translation, which covers each source word once and adds up to its score', async () => {
    const prefixes = fc.array(fc.constantFrom(...'wxyzq'), { maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(
        smallProblem,
        prefixes,
        async ({ pairs, text, tokens, distortionLimit, reorderingModel }, prefix) => {
          const model = await modelOf(pairs, text, reorderingModel);
          const weights = Object.values(weightsOf(model));
          const decoder = new Decoder({ ...model, search: { distortionLimit, beamSize: 3 } });
          for (const found of decoder.translate({ tokens, prefix }, { nBest: 3 })) {
            expect(found.tokens.slice(0, prefix.length)).toEqual(prefix);
            expect(coveredBy(found).sort()).toEqual(tokens.map((_, i) => i));
            expect(found.values.reduce((sum, value, i) => sum + value * weights[i], 0)).toBeCloseTo(found.score, 6);
          }
        },
      ),
    );
  });
});
