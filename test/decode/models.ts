import fc from 'fast-check';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { BASIC_FEATURES, type DecoderModel } from '../../src/decode/model.js';
import { estimateLanguageModel } from '../../src/lm/kneser-ney.js';
import { type ReorderingModel, STANDARD_SCORES } from '../../src/phrases/phrase-table.js';
import { PhraseTableBuilder } from '../../src/phrases/table-builder.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../../src/text/vocabulary.js';

export const words = (text: string) => text.split(' ').filter(Boolean);

export function encode(vocabulary: VocabularyData, ...lines: string[]) {
  const ids = lines.map((line) => words(line).map((word) => new Vocabulary(vocabulary).idOf(word)));
  return { vocabulary, sentences: rowsOf(Int32Array, ids) };
}

export interface Pair {
  source: string;
  target: string;
  scores?: number[];
  reordering?: number[];
  links?: [number, number][];
}

/** A model of the given pairs, with a trigram model of `text`. */
export async function modelOf(pairs: Pair[], text: string[], reorderingModel?: ReorderingModel): Promise<DecoderModel> {
  const [source, target] = [new VocabularyBuilder(), new VocabularyBuilder()];
  const builder = new PhraseTableBuilder(STANDARD_SCORES);
  for (const pair of pairs) {
    builder.add({
      scores: [-1, -1, -1, -1],
      ...pair,
      source: words(pair.source).map((word) => source.add(word)),
      target: words(pair.target).map((word) => target.add(word)),
    });
  }
  const sentences = text.map((line) => words(line).map((word) => target.add(word)));
  const model = await estimateLanguageModel(rowsOf(Int32Array, sentences), target.size, { order: 3 }, inlineExecutor);
  const table = builder.build({ source: source.build(), target: target.build() });
  const reordering = [-0.5, -1.6, -1.6, -0.5, -1.6, -1.6].map((usual, index) =>
    Float32Array.from(builder.order, (added) => pairs[added].reordering?.[index] ?? usual),
  );
  return {
    table: reorderingModel ? { ...table, reorderingModel, reordering } : table,
    features: [
      ...BASIC_FEATURES,
      { type: 'language-model', name: 'lm', model },
      ...(reorderingModel ? [{ type: 'reordering' } as const] : []),
    ],
    weights: {},
  };
}

export const KITCHEN_PAIRS: Pair[] = [
  { source: 'ich', target: 'i' },
  { source: 'habe', target: 'have' },
  { source: 'ich habe', target: 'i have' },
  { source: 'die', target: 'the' },
  { source: 'suppe', target: 'soup' },
  { source: 'suppe', target: 'broth', scores: [-3, -3, -3, -3] },
  { source: 'die suppe', target: 'the soup' },
  { source: 'gekocht', target: 'cooked' },
  { source: 'gekocht', target: 'boiled', scores: [-2, -2, -2, -2] },
  { source: '.', target: '.' },
];

export const kitchen = (reorderingModel?: ReorderingModel) =>
  modelOf(
    KITCHEN_PAIRS,
    [...Array(20).fill('i have cooked the soup .'), 'i have boiled the broth .', 'the soup is hot .'],
    reorderingModel,
  );

const phrase = (alphabet: string, maxLength: number) =>
  fc.array(fc.constantFrom(...alphabet), { minLength: 1, maxLength }).map((list) => list.join(' '));
const logs = (length: number) =>
  fc.array(
    fc.integer({ min: -24, max: 0 }).map((eighths) => eighths / 8),
    { minLength: length, maxLength: length },
  );

/** Small enough to try every derivation. The source word `d` is always unknown. */
export const smallProblem = fc.record({
  pairs: fc.uniqueArray(
    fc.record({ source: phrase('abc', 2), target: phrase('wxyz', 3), scores: logs(4), reordering: logs(6) }),
    { minLength: 3, maxLength: 7, selector: ({ source, target }) => `${source}|${target}` },
  ),
  text: fc.array(phrase('wxyz', 6), { minLength: 1, maxLength: 6 }),
  tokens: phrase('aabbccd', 5).map(words),
  distortionLimit: fc.integer({ min: 0, max: 4 }),
  reorderingModel: fc.constantFrom(undefined, 'word' as const, 'hierarchical' as const),
});
