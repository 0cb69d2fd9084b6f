import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { Graph } from '../../src/neural/graph.js';
import { gradientOf, Heap, rowIndex } from '../../src/neural/heap.js';
import { Weights } from '../../src/neural/weights.js';
import { bestArcs, bestPhrases } from '../../src/syntax/parser/charts.js';
import { Batch, Encoder, PairScorer } from '../../src/syntax/parser/network.js';
import { FEATURES_PER_WORD } from '../../src/syntax/parser/word-features.js';
import { isProjectiveTree } from './support.js';

const heap = new Heap();
const random = new Random(1);
const randomMatrix = (rows, columns) => Weights.random(heap, rows, columns, 1, random).matrix;
const cell = (matrix, row, column) => heap.floats[rowIndex(matrix, row) + column];
const range = (length) => [...Array(length).keys()];
const sum = (values) => values.reduce((a, b) => a + b, 0);

test.each([1, 4, 7, 13])('products of %i rows in 16 bits are close to the exact ones', (rows) => {
  const [left, right] = [randomMatrix(rows, 24), randomMatrix(rows + 2, 24)];
  const products = new Graph(heap).products(left, right);
  for (const a of range(left.rows)) {
    for (const b of range(right.rows)) {
      expect(cell(products, a, b)).toBeCloseTo(sum(range(24).map((i) => cell(left, a, i) * cell(right, b, i))), 1);
    }
  }
});

test('the gradient of every weight matrix agrees with finite differences', () => {
  const all = new Map();
  const source = (name, rows, columns, spread) =>
    all.set(name, Weights.random(heap, rows, columns, spread, random)).get(name);
  const [encoder, scorer] = [new Encoder(source, 20, 8), new PairScorer(source, 8, 3)];
  const features = { of: (word) => range(FEATURES_PER_WORD).map((i) => (word * 7 + i) % 20) };
  const batch = new Batch([[1, 2, 3], [4, 5, 6, 7, 8], [9]], features);
  const run = () => {
    const graph = new Graph(heap, { dropout: 0.1, random: new Random(2) });
    const states = encoder.encode(graph, batch);
    let loss = 0;
    for (const [scores, count] of [
      ...scorer.score(graph, states, batch).map((pairs) => [pairs, pairs.rows]),
      [scorer.label(graph, states, [0, 4, 8], [2, 3, 8]), 3],
    ]) {
      for (const row of range(scores.rows)) {
        loss += Math.log(sum(range(count).map((i) => Math.exp(cell(scores, row, i))))) - cell(scores, row, 0);
        graph.softmaxLoss(scores, row, count, 0);
      }
    }
    return { loss, graph };
  };
  run().graph.backward();
  const valuesOf = (matrix) => heap.floats.subarray(rowIndex(matrix, 0), rowIndex(matrix, matrix.rows));
  const gradients = [...all.values()].map(({ matrix }) => valuesOf(gradientOf(matrix)).slice());
  for (const [index, [name, weights]] of [...all].entries()) {
    const [gradient, before] = [gradients[index], valuesOf(weights.matrix).slice()];
    const slope = Math.hypot(...gradient);
    const lossAt = (step) => {
      valuesOf(weights.matrix).set(before.map((value, at) => value + (step * gradient[at]) / slope));
      // An update at rate 0 only makes the weights be packed afresh.
      weights.update(0, 0);
      return run().loss;
    };
    const measured = (lossAt(0.02) - lossAt(-0.02)) / 0.04;
    lossAt(0);
    expect(Math.abs(measured / slope - 1), name).toBeLessThan(0.15);
  }
});

test.each([1, 2, 3, 5, 6])('the arcs chosen for %i words are the best of all projective trees', (n) => {
  const allHeads = range(n).reduce((lists) => lists.flatMap((heads) => range(n).map((head) => [...heads, head])), [[]]);
  const trees = allHeads.filter((heads) => isProjectiveTree(heads.map((head, word) => (head === word ? -1 : head))));
  for (const _ of range(10)) {
    const scores = randomMatrix(n, n);
    const total = (heads) => sum(heads.map((head, word) => cell(scores, word, head)));
    expect(bestArcs(heap, scores).seconds).toEqual(trees.reduce((a, b) => (total(b) > total(a) ? b : a)));
  }
});

test.each([1, 2, 4, 7])('the phrases chosen for %i words are the best of all bracketings', (n) => {
  const scores = randomMatrix(n, n);
  const totals = (first, last) => {
    const own = last - first === n - 1 ? cell(scores, first, last) : Math.max(0, cell(scores, first, last));
    if (first === last) return [own];
    return range(last - first).flatMap((at) =>
      totals(first, first + at).flatMap((left) => totals(first + at + 1, last).map((right) => own + left + right)),
    );
  };
  const { firsts, seconds } = bestPhrases(heap, scores);
  expect(sum(firsts.map((first, at) => cell(scores, first, seconds[at])))).toBeCloseTo(
    Math.max(...totals(0, n - 1)),
    4,
  );
});
