/** What training asks of the network's states. Each objective sets the gradients of its own scores. */
import { commonest, countItems } from '../../core/counts.js';
import type { Dense, Graph } from '../../neural/graph.js';
import { columnsOf, gradientOf, type Matrix, rowIndex } from '../../neural/heap.js';
import { NO_TAG } from '../tags.js';
import { type Example, UNSPECIFIED_RELATION } from './examples.js';
import { WORD_CLASSES } from './learn-features.js';
import type { Grammar } from './model.js';
import { type Batch, denseLayer, PairScorer, type WeightsSource } from './network.js';

/** The commonest labels are learnt, up to these numbers. */
const MAX_LABELS = 1000;
const MAX_HELPING_LABELS = 96;
const HELPING_WEIGHT = 0.5;

class LabelSet {
  readonly names: string[];
  private readonly ids: Map<string | undefined, number>;

  /** `fallback` is the only label when there is no other. */
  constructor(lists: Iterable<Iterable<string | undefined>>, most: number, fallback: string) {
    const counts = countItems(lists);
    counts.delete(undefined);
    this.names = counts.size > 0 ? (commonest(counts, 1, most) as string[]) : [fallback];
    this.ids = new Map(this.names.map((name, id) => [name, id]));
  }

  /** Teaches each row of `scores` its label, where that is known. With no known label, nothing is scored. */
  teach(graph: Graph, labels: readonly (string | undefined)[], scores: () => Matrix, weight = 1): void {
    let matrix: Matrix | undefined;
    for (const [row, label] of labels.entries()) {
      const id = this.ids.get(label);
      if (id === undefined) continue;
      matrix ??= scores();
      graph.softmaxLoss(matrix, row, this.names.length, id, weight);
    }
  }
}

/** Logistic loss: each span is a phrase or is not. */
function teachSpans({ heap: { floats } }: Graph, scores: Matrix, { pairs }: Example): void {
  const gradient = gradientOf(scores);
  for (let first = 0; first < scores.rows; first++) {
    const [from, to] = [rowIndex(scores, first), rowIndex(gradient, first)];
    for (let last = first; last < scores.rows; last++) floats[to + last] = 1 / (1 + Math.exp(-floats[from + last]));
  }
  for (const { first, second } of pairs) floats[rowIndex(gradient, first) + second]--;
}

/** The tags and trees of one grammar. */
export class TreeObjective {
  readonly labels: LabelSet;
  readonly taggers: { readonly tags: LabelSet; readonly layer: Dense }[];
  private readonly scorer: PairScorer;

  /** `source` gives the weights that parsing needs, and `helperSource` those that only training does. */
  constructor(
    private readonly grammar: Grammar,
    examples: readonly Example[],
    width: number,
    source: WeightsSource,
    helperSource: WeightsSource,
  ) {
    const labelLists = examples.map(({ pairs }) => pairs.map((pair) => pair.label));
    this.labels = new LabelSet(labelLists, MAX_LABELS, grammar === 'dependency' ? UNSPECIFIED_RELATION : NO_TAG);
    this.scorer = new PairScorer(source, width, this.labels.names.length);
    this.taggers = examples[0].tags.map((_, list) => {
      const lists = examples.map((example) => example.tags[list]);
      const tags = new LabelSet(lists, list === 0 ? MAX_LABELS : MAX_HELPING_LABELS, NO_TAG);
      return { tags, layer: denseLayer(list === 0 ? source : helperSource, 'tags', 2 * width, tags.names.length) };
    });
  }

  teach(graph: Graph, states: Matrix, batch: Batch, examples: readonly Example[]): void {
    for (const [list, { tags, layer }] of this.taggers.entries()) {
      const gold = examples.flatMap((example) => example.tags[list]);
      tags.teach(graph, gold, () => graph.dense(states, layer), list === 0 ? 1 : HELPING_WEIGHT);
    }
    const [firsts, seconds, labels]: [number[], number[], string[]] = [[], [], []];
    for (const [sentence, scores] of this.scorer.score(graph, states, batch).entries()) {
      if (this.grammar === 'constituency') teachSpans(graph, scores, examples[sentence]);
      for (const { first, second, label } of examples[sentence].pairs) {
        if (this.grammar === 'dependency') graph.softmaxLoss(scores, first, scores.rows, second);
        if (label === undefined) continue;
        firsts.push(batch.starts[sentence] + first);
        seconds.push(batch.starts[sentence] + second);
        labels.push(label);
      }
    }
    this.labels.teach(graph, labels, () => this.scorer.label(graph, states, firsts, seconds));
  }
}

/** Plain text teaches the first layer: each direction predicts the class of the word that it will read next (Rei 2017). */
export class NeighbourObjective {
  private readonly layers: Dense[];

  constructor(
    private readonly width: number,
    source: WeightsSource,
  ) {
    this.layers = ['next', 'previous'].map((name) => denseLayer(source, name, width, WORD_CLASSES + 2));
  }

  /** `classes` holds each token's class, negative if it has none. */
  teach(graph: Graph, states: Matrix, { starts }: Batch, classes: readonly number[]): void {
    const [unknown, edge] = [WORD_CLASSES, WORD_CLASSES + 1];
    for (const [direction, layer] of this.layers.entries()) {
      const scores = graph.dense(columnsOf(states, direction * this.width, this.width), layer);
      for (let sentence = 0, token = 0; token < classes.length; token++) {
        if (token === starts[sentence + 1]) sentence++;
        const neighbour = direction === 0 ? token + 1 : token - 1;
        const inside = neighbour >= starts[sentence] && neighbour < starts[sentence + 1];
        const target = inside ? (classes[neighbour] < 0 ? unknown : classes[neighbour]) : edge;
        graph.softmaxLoss(scores, token, edge + 1, target, HELPING_WEIGHT);
      }
    }
  }
}
