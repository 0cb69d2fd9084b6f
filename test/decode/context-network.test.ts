import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { rowsOf } from '../../src/core/rows.js';
import { packLink } from '../../src/corpus/links.js';
import { trainContextNetwork } from '../../src/decode/context/train.js';
import { Decoder } from '../../src/decode/decoder.js';
import { weightsOf } from '../../src/decode/model.js';
import { encode, modelOf, words } from './models.js';

/** `bank` depends on a word two places on, which no phrase pair and no trigram reaches. */
const SENTENCES = [
  ['bank im park', 'bench in park'],
  ['bank im zentrum', 'bank in centre'],
];
const PAIRS = ['bank bench', 'bank bank', 'im in', 'park park', 'zentrum centre'].map((text) => {
  const [source, target] = words(text);
  return { source, target, links: [[0, 0]] as [number, number][] };
});

async function trained(count: number) {
  const model = await modelOf(PAIRS, ['bench bank in park centre', 'bank bench in centre park']);
  const random = new Random(1);
  const lines = Array.from({ length: count }, () => SENTENCES[random.below(2)]);
  const { source, target } = model.table.vocabularies;
  const training = {
    corpus: {
      source: encode(source, ...lines.map(([line]) => line)),
      target: encode(target, ...lines.map(([, line]) => line)),
    },
    links: rowsOf(Uint32Array, Array(count).fill([0, 1, 2].map((at) => packLink(at, at)))),
    classes: [],
    seed: 1,
  };
  return { ...model, features: [...model.features, trainContextNetwork(training)] };
}

describe('the context network', () => {
  it('chooses a word by source words outside its phrase, and expects no jump where it saw none', async () => {
    const decoder = new Decoder({ ...(await trained(400)), weights: { lm: 0, distortion: 0 } });
    for (const [source, target] of SENTENCES) {
      const [best, second] = decoder.translate({ tokens: words(source) }, { nBest: 2 });
      expect(best.tokens).toEqual(words(target));
      expect(best.score - second.score).toBeGreaterThan(0.2);
    }
  });

  it('is the same on every run', async () => {
    expect(await trained(20)).toEqual(await trained(20));
  });

  it.each([0, 20])(
    'adds up to finite scores after %i pairs, for unknown words, prefixes and no words',
    async (count) => {
      const model = await trained(count);
      const weights = Object.values(weightsOf(model));
      for (const [source, prefix] of [
        ['bank am see', ''],
        ['park', 'a big park here'],
        ['', 'park'],
        ['', ''],
      ]) {
        const [{ score, values }] = new Decoder(model).translate({ tokens: words(source), prefix: words(prefix) });
        expect(values.reduce((sum, value, i) => sum + value * weights[i], 0)).toBeCloseTo(score, 5);
      }
    },
  );
});
