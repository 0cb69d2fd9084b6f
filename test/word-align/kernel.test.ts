// The kernel against the textbook algorithms, written densely and with no pruning.
import { expect, test } from 'vitest';
import { inlineExecutor } from '../../src/core/executor.js';
import { row, rowCount, sliceRows } from '../../src/core/rows.js';
import { mapSides, type Side } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { alignWords } from '../../src/word-align/align-words.js';
import { CountSum } from '../../src/word-align/counts.js';
import * as layout from '../../src/word-align/layout.js';
import { type AlignmentModel, estimateModel, type IndexedCounts } from '../../src/word-align/model.js';
import type { PairCounts } from '../../src/word-align/pair-counts.js';
import { SETTINGS } from '../../src/word-align/settings.js';
import { ShardAligner } from '../../src/word-align/shard-aligner.js';
import { describeWords } from '../../src/word-align/word-traits.js';
import { toyCorpus } from './toy-corpus.js';

// Little text leaves the model unsure, and sentences of up to 24 words reach past the longest jump.
const { corpus } = toyCorpus(40, 24);
const sentences = mapSides(corpus, (text) => text.sentences);
const { aligner } = await alignWords(corpus, {}, inlineExecutor);
const traits = mapSides(aligner.words, describeWords);
const model = estimateModel(aligner.counts, traits, { ...SETTINGS.agreement, agreement: false }, true);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const range = (length: number, from = 0) => Array.from({ length }, (_, at) => from + at);
const opposite = (side: Side) => (side === 'source' ? 'target' : 'source');
const field = (side: Side, word: number, at: number) => model[side].fields[layout.WORD_FIELDS * word + at];

function countOf({ rows, offsets, targets, counts }: IndexedCounts, side: Side, predicted: number, given: number) {
  const [source, target] = side === 'source' ? [predicted, given] : [given, predicted];
  const at =
    rows[source] < 0 ? -1 : targets.subarray(0, offsets[rows[source] + 1]).indexOf(target, offsets[rows[source]]);
  return at < 0 ? 0 : counts[2 * at + Number(side === 'source')];
}

function emission({ words, stems }: AlignmentModel, side: Side, predicted: number, given: number) {
  const other = opposite(side);
  const stemCount = countOf(stems, side, model[side].stems[predicted], model[other].stems[given]);
  return (
    countOf(words, side, predicted, given) * field(other, given, layout.PAIR_SCALE) +
    stemCount * field(other, given, layout.STEM_SCALE) * field(side, predicted, layout.STEM_SHARE) +
    field(other, given, layout.UNIGRAM_SCALE) * field(side, predicted, layout.UNIGRAM)
  );
}

/** The HMM of one direction and pair. State `s` is given position `s - 1`. */
function lattice(side: Side, pair: number) {
  const [predicted, given] = [row(sentences[side], pair), row(sentences[opposite(side)], pair)];
  const weight = (table: number, of: Side, word: number | undefined, jump: number) => {
    const context = word === undefined ? layout.SENTENCE_START : model[of].contexts[word];
    const place = layout.JUMP_CENTRE + Math.max(-layout.MAX_JUMP, Math.min(layout.MAX_JUMP, jump));
    return model[side].jumps[table + context * layout.JUMP_ROW + place];
  };
  const leave = (from: number, to: number) => weight(layout.FROM_GIVEN, opposite(side), given[from - 1], to - from);
  const link = (j: number, from: number, to: number) =>
    to === 0
      ? 0
      : leave(from, to) *
        weight(layout.AT_PREDICTED, side, predicted[j], to - from) *
        weight(layout.AFTER_PREDICTED, side, predicted[j - 1], to - from) *
        emission(model, side, predicted[j], given[to - 1]);
  const states = range(given.length + 1);
  const links = range(predicted.length).map((j) => states.map((from) => states.map((to) => link(j, from, to))));
  const nulls = [...predicted].map((word) => field(side, word, layout.NULL_EMISSION));
  const ends = states.map((state) => leave(state, given.length + 1));
  const forward = (join: (values: number[]) => number) => {
    const alphas = [states.map((state) => Number(state === 0))];
    for (const [j, steps] of links.entries()) {
      alphas.push(
        states.map((to) =>
          join([alphas[j][to] * nulls[j], ...states.map((from) => alphas[j][from] * steps[from][to])]),
        ),
      );
    }
    return { alphas, total: join(states.map((state) => alphas[links.length][state] * ends[state])) };
  };
  const { alphas, total } = forward(sum);
  const posteriors: number[][] = [];
  for (let j = links.length - 1, betas = ends; j >= 0; j--) {
    const after = betas;
    posteriors[j] = states
      .slice(1)
      .map((to) => (sum(states.map((from) => alphas[j][from] * links[j][from][to])) * after[to]) / total);
    betas = states.map((from) => nulls[j] * after[from] + sum(states.map((to) => links[j][from][to] * after[to])));
  }
  const pathWeight = (choices: Int32Array) => {
    let [state, product] = [0, 1];
    for (const [j, choice] of choices.entries()) {
      product *= choice < 0 ? nulls[j] : links[j][state][choice + 1];
      if (choice >= 0) state = choice + 1;
    }
    return product * ends[state];
  };
  return { posteriors, pathWeight, bestWeight: forward((values) => Math.max(...values)).total };
}

const pairs = range(rowCount(sentences.source));
const lattices = pairs.map((pair) => mapSides(sentences, (_, side) => lattice(side, pair)));
const linked = new ShardAligner(model).link(sentences);

test('posteriors are those of the full forward-backward algorithm, up to pruning', () => {
  const { links, probabilities } = linked.posteriors;
  const errors = lattices.flatMap(({ source, target }, pair) =>
    source.posteriors.flatMap((posteriors, i) =>
      posteriors.map((posterior, j) => {
        const at = row(links, pair).indexOf(packLink(i, j));
        return Math.abs(
          (posterior + target.posteriors[j][i]) / 2 - (at < 0 ? 0 : probabilities[links.offsets[pair] + at]),
        );
      }),
    ),
  );
  expect(sum(errors) / sentences.source.values.length).toBeLessThan(0.04);
  expect(errors.filter((error) => error > 0.1).length / errors.length).toBeLessThan(0.002);
});

test.each(['source', 'target'] as const)('the Viterbi path of the %s side is nearly always the best one', (side) => {
  const choices = { offsets: sentences[side].offsets, values: linked.choices[side] };
  const best = pairs.filter(
    (pair) => lattices[pair][side].pathWeight(row(choices, pair)) / lattices[pair][side].bestWeight > 0.999,
  );
  expect(best.length).toBeGreaterThanOrEqual(0.9 * pairs.length);
});

const entries = ({ sources, offsets, targets, counts }: PairCounts) =>
  new Map(
    [...sources].flatMap((source, at) =>
      range(offsets[at + 1] - offsets[at], offsets[at]).map((entry) => [
        `${source} ${targets[entry]}`,
        counts[2 * entry],
      ]),
    ),
  );

test("Model 1's counts are the textbook's, however the corpus is cut into shards", () => {
  const settings = { ...model.settings, diagonalSlope: 0, leastCount: { model1: 0, hmm: 0 } };
  const kernel = new ShardAligner({ ...model, settings });
  const counts = new CountSum(traits);
  for (const span of [
    { start: 0, end: 7 },
    { start: 7, end: pairs.length },
  ]) {
    counts.add(
      kernel.count(
        mapSides(sentences, (rows) => sliceRows(rows, span)),
        { hmm: false, first: false },
      ),
    );
  }
  const expected = new Map<string, number>();
  for (const pair of pairs) {
    const source = [...row(sentences.source, pair)];
    for (const target of row(sentences.target, pair)) {
      const weights = source.map((word) => emission(model, 'target', target, word) / source.length);
      const total = sum(weights) + field('target', target, layout.NULL_EMISSION);
      for (const [at, word] of source.entries()) {
        expected.set(`${word} ${target}`, (expected.get(`${word} ${target}`) ?? 0) + weights[at] / total);
      }
    }
  }
  const found = entries(counts.total().pairs);
  expect(found.size).toBe(expected.size);
  expect(
    Math.max(...[...expected].map(([words, count]) => Math.abs(Number(found.get(words)) / count - 1))),
  ).toBeLessThan(1e-4);
});

test('aligners that take turns in one thread each keep their own model', () => {
  const shard = mapSides(corpus, (text) => text.sentences);
  const [trained, blank] = [aligner.counts, new CountSum(traits).total()].map(
    (counts) => new ShardAligner(estimateModel(counts, traits, SETTINGS.agreement, true)),
  );
  const before = trained.link(shard);
  expect(blank.link(shard).scores).not.toEqual(before.scores);
  expect(trained.link(shard)).toEqual(before);
});
