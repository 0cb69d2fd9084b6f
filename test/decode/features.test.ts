import { describe, expect, it } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { packLink } from '../../src/corpus/links.js';
import { Decoder } from '../../src/decode/decoder.js';
import type { FeatureData } from '../../src/decode/features/feature-types.js';
import {
  encodeOperations,
  trainedOperationSequence,
  trainedTagOperations,
} from '../../src/decode/features/operation-sequence.js';
import { trainedClassModels } from '../../src/decode/features/word-classes.js';
import type { DecoderModel } from '../../src/decode/model.js';
import type { DecoderInput } from '../../src/decode/translation.js';
import { LanguageModel } from '../../src/lm/language-model.js';
import { usualTags } from '../../src/syntax/tag-classes.js';
import type { Tree } from '../../src/syntax/trees.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { scoreSentence } from '../lm/score-sentence.js';
import { encode, KITCHEN_PAIRS, kitchen, modelOf, words } from './models.js';

const tokens = words('ich habe die suppe gekocht .');

/** Many derivations, each with its source spans in target order and its values by name. */
function derivationsWith(model: DecoderModel, feature: FeatureData, input: DecoderInput) {
  const decoder = new Decoder({ ...model, features: [...model.features, feature], search: { beamSize: 1000 } });
  return decoder.translate(input, { nBest: 1500 }).map(({ tokens, phrases, values }) => ({
    text: tokens.join(' '),
    spans: phrases.map(({ source }) => `${source.start}-${source.end}`).join(' '),
    values: Object.fromEntries(decoder.scoreNames.map((name, index) => [name, values[index]])),
  }));
}

describe('a model of word classes', () => {
  it('scores the classes of the words, with the largest class for an unknown word', async () => {
    const model = await kitchen();
    const { vocabulary, sentences } = encode(model.table.vocabularies.target, 'i have cooked the soup .', 'the soup');
    const classOf = (word: string) => ({ i: 1, the: 2, '.': 3 })[word] ?? 0;
    const classes = Uint16Array.from(new Vocabulary(vocabulary).words(), classOf);
    const inputs = { corpus: { target: { vocabulary, sentences } }, classes: [{ count: 4, ofWords: classes }] };
    const [feature] = await trainedClassModels.train(inputs, inlineExecutor);
    for (const { text, values } of derivationsWith(model, feature, { tokens: words('ich habe die gurke') })) {
      const expected = Math.LN10 * scoreSentence(new LanguageModel(feature.model), words(text).map(classOf));
      expect(values.classes4).toBeCloseTo(expected, 6);
    }
  });
});

describe('the operation-sequence model', () => {
  it('scores a sentence pair the same however it is cut into phrases, and likes the order that it saw', async () => {
    const pairs = [...KITCHEN_PAIRS, { source: 'die suppe gekocht', target: 'cooked the soup' }].map((pair) => ({
      ...pair,
      links: words(pair.source).map((_, i, all): [number, number] => [i, all.length === 3 ? (i + 1) % 3 : i]),
    }));
    const model = await modelOf(pairs, ['i have cooked the soup .']);
    const { source, target } = model.table.vocabularies;
    const corpus = { source: encode(source, tokens.join(' ')), target: encode(target, 'i have cooked the soup .') };
    const links = rowsOf(Uint32Array, [[0, 1, 3, 4, 2, 5].map((to, from) => packLink(from, to))]);
    const [feature] = await trainedOperationSequence.train({}, inlineExecutor, encodeOperations(corpus, links));
    const all = derivationsWith(model, feature, { tokens });
    const seen = all.filter(({ text }) => text === 'i have cooked the soup .');
    const best = Math.max(...all.map(({ values }) => values.operationSequence));
    expect(seen).toHaveLength(6);
    for (const { values } of seen) expect(values.operationSequence).toBeCloseTo(best, 6);
    expect(all.filter(({ values }) => values.operationSequence > best - 1)).toHaveLength(6);

    const tags = { source: usualTags(corpus.source, undefined), target: usualTags(corpus.target, undefined) };
    const [onTags] = await trainedTagOperations.train({ corpus, links, tags }, inlineExecutor);
    const scores = derivationsWith(model, onTags, { tokens }).map(({ text, values }) => [text, values.tagOperations]);
    const highest = Math.max(...scores.map(([, score]) => score));
    expect(scores.filter(([, score]) => score > highest - 1e-6).map(([text]) => text)).toEqual(
      seen.map(({ text }) => text),
    );
  });
});

describe('features of the source sentence', () => {
  const node = (start: number, end: number, ...children: Tree[]): Tree => ({ label: 'X', start, end, children });
  const leaf = (at: number) => node(at, at + 1);

  it('count matched and crossed constituents, and steps that leave one open', async () => {
    const model = await kitchen();
    const tree = node(0, 6, leaf(0), node(1, 5, leaf(1), node(2, 4, leaf(2), leaf(3)), leaf(4)), leaf(5));
    const all = derivationsWith(model, { type: 'constituents' }, { tokens, tree });
    const valuesOf = (spans: string) =>
      Object.values(all.find((found) => found.spans === spans)?.values ?? {}).slice(-3);
    expect(valuesOf('0-1 1-2 4-5 2-4 5-6')).toEqual([1, 0, 0]);
    expect(valuesOf('0-2 2-3 3-4 4-5 5-6')).toEqual([0, 1, 0]);
    expect(valuesOf('0-1 1-2 2-3 4-5 3-4 5-6')).toEqual([0, 0, 1]);
  });

  it('count punctuation that is jumped over or translated early', async () => {
    const all = derivationsWith(await kitchen(), { type: 'punctuation' }, { tokens: words('ich . suppe') });
    const valuesOf = (spans: string) =>
      Object.values(all.find((found) => found.spans === spans)?.values ?? {}).slice(-2);
    expect(valuesOf('0-1 1-2 2-3')).toEqual([0, 0]);
    expect(valuesOf('0-1 2-3 1-2')).toEqual([2, 0]);
    expect(valuesOf('1-2 0-1 2-3')).toEqual([2, 1]);
  });
});
