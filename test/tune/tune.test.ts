import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { Random } from '../../src/core/random.js';
import { Decoder } from '../../src/decode/decoder.js';
import { BLEU_WIDTH, BleuReferences } from '../../src/metrics/bleu.js';
import { CandidateList } from '../../src/tune/candidates.js';
import { ExpectedBleu } from '../../src/tune/expected-bleu.js';
import { minimize } from '../../src/tune/lbfgs.js';
import { tuneWeights } from '../../src/tune/tune.js';
import { modelOf } from '../decode/models.js';

/** Word `sN` means `tN`. Only the third column knows, and the default weights prefer a long, wrong phrase. */
async function misledFold(seed: number) {
  const random = new Random(seed);
  const pairs = Array.from({ length: 12 }, (_, n) => [
    { source: `s${n}`, target: `t${n}`, scores: [-3, -3, -0.2, -3] },
    { source: `s${n}`, target: `u${n} er`, scores: [-0.1, -0.1, -3 - random.float(), -0.1] },
    { source: `s${n}`, target: `v${n}`, scores: [-1, -1, -2 - random.float(), -1] },
  ]).flat();
  const model = await modelOf(pairs, [pairs.map(({ target }) => target).join(' ')]);
  const numbers = Array.from({ length: 20 }, () => Array.from({ length: 6 }, () => random.below(12)));
  return {
    model: { ...model, search: { distortionLimit: 0 } },
    sentences: numbers.map((list) => ({ tokens: list.map((n) => `s${n}`) })),
    references: numbers.map((list) => [list.map((n) => `t${n}`)]),
  };
}

describe('tuning', () => {
  it('finds one set of weights for all folds, which also serves unseen sentences', async () => {
    const [unseen, ...folds] = await Promise.all([1, 2, 3].map(misledFold));
    const { weights, rounds, translations } = await tuneWeights(folds, { rounds: 6 }, inlineExecutor);
    expect(rounds[0].bleu).toBeLessThan(20);
    expect(translations).toEqual(folds.flatMap(({ references }) => references.flat()));
    expect(weights.unknownWord).toBe(1);
    const decoder = new Decoder({ ...unseen.model, weights });
    expect(unseen.sentences.map((input) => decoder.translate(input)[0].tokens)).toEqual(unseen.references.flat());
  });

  it('brings the output to the length of the references', async () => {
    const { model, sentences, references } = await misledFold(4);
    const pairs = Array.from({ length: 12 }, (_, n) => [
      { source: `s${n}`, target: `t${n}` },
      { source: `s${n}`, target: `t${n} er`, scores: [-1, -1, -1 - n, -1] },
    ]).flat();
    const padding = { ...model, ...(await modelOf(pairs, [pairs.map(({ target }) => target).join(' ')])) };
    const longer = references.map(([tokens]) => [
      tokens.flatMap((token) => (Number(token.slice(1)) < 6 ? [token, 'er'] : [token])),
    ]);
    const { rounds } = await tuneWeights([{ model: padding, sentences, references: longer }], {}, inlineExecutor);
    expect(rounds[3].lengthRatio).toBeCloseTo(1, 1);
    expect(rounds[3].weights.wordPenalty).toBeLessThan(-1);
  });

  it('ends early once the weights have settled, but not before a second round has tried them', async () => {
    const fold = await misledFold(1);
    const roundsWith = async (tolerance) =>
      (await tuneWeights([fold], { rounds: 5, tolerance }, inlineExecutor)).rounds;
    const all = await roundsWith(0);
    expect(all).toHaveLength(5);
    expect(await roundsWith(10)).toEqual(all.slice(0, 2));
  });

  it('gives finite weights for one empty sentence, and refuses none at all', async () => {
    const { model } = await misledFold(5);
    const fold = { model, sentences: [{ tokens: [] }], references: [[[]]] };
    const { weights } = await tuneWeights([fold], {}, inlineExecutor);
    expect(Object.values(weights).filter(Number.isFinite)).toHaveLength(9);
    await expect(tuneWeights([], {}, inlineExecutor)).rejects.toThrow(/no sentence/);
  });
});

describe('expected BLEU', () => {
  it('has the gradient that finite differences give', () => {
    const vector = fc.array(fc.integer({ min: -8, max: 8 }), { minLength: 3, maxLength: 3 });
    const sentence = fc.array(fc.nat(2), { minLength: 4, maxLength: 9 });
    const list = fc.tuple(sentence, fc.array(fc.tuple(sentence, vector), { minLength: 1, maxLength: 5 }));
    fc.assert(
      fc.property(fc.array(list, { minLength: 1, maxLength: 4 }), vector, (sentences, point) => {
        const lists = sentences.map(([reference, candidates]) => {
          const candidateList = new CandidateList(3);
          const statistics = new Float32Array(BLEU_WIDTH);
          for (const [tokens, values] of candidates) {
            statistics.set(new BleuReferences([reference]).statistics(tokens));
            candidateList.add({ values: Float32Array.from(values), statistics });
          }
          return candidateList;
        });
        const objective = new ExpectedBleu(lists);
        const gradient = new Float64Array(3);
        const at = (moved: number, by: number, into = new Float64Array(3)) =>
          objective.evaluate(
            Float64Array.from(point, (x, i) => x / 50 + (i === moved ? by : 0)),
            into,
          );
        at(0, 0, gradient);
        for (const i of [0, 1, 2]) expect(gradient[i]).toBeCloseTo((at(i, 1e-6) - at(i, -1e-6)) / 2e-6, 4);
      }),
    );
  });
});

describe('L-BFGS', () => {
  it("finds the floor of Rosenbrock's valley", () => {
    const valley = ([x, y]: Float64Array, gradient: Float64Array) => {
      gradient.set([2 * (x - 1) - 40 * x * (y - x * x), 20 * (y - x * x)]);
      return (x - 1) ** 2 + 10 * (y - x * x) ** 2;
    };
    const [x, y] = minimize(valley, Float64Array.of(-1, 1.5), 200, 1e-14);
    expect([x, y]).toEqual([expect.closeTo(1, 4), expect.closeTo(1, 4)]);
  });
});
