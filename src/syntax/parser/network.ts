/**
 * The parser's network: summed feature embeddings, two bidirectional LSTM layers, and a biaffine score for each pair
 * of words (Dozat and Manning 2017), to which the first word adds its own preference for the pair's distance.
 * The same scorer serves arcs and, as in Stern, Andreas and Klein (2017), phrases.
 */
import { type Dense, GATES, type Graph, type Recurrence } from '../../neural/graph.js';
import { gradientOf, type Matrix, rowIndex, rowsOf } from '../../neural/heap.js';
import type { Weights } from '../../neural/weights.js';
import { MAX_PIECE_TOKENS } from './model.js';
import { FEATURES_PER_WORD, type WordFeatures } from './word-features.js';

/** Gives the weights of a name: stored ones, or new ones with the standard deviation `spread`. */
export type WeightsSource = (name: string, rows: number, columns: number, spread: number) => Weights;

export const EMBEDDINGS = 'embeddings';

const LAYERS = 2;
const PAIR_WIDTH = 64;
const LABEL_WIDTH = 48;
const EMBEDDING_SPREAD = 0.1;

/** Distances are told apart up to each of these, in either direction. */
const DISTANCE_BOUNDS = [0, 1, 2, 3, 4, 5, 7, 10, 15, 23, 39, MAX_PIECE_TOKENS];
const DISTANCE_CLASSES = 2 * DISTANCE_BOUNDS.length;
/** By signed distance plus `MAX_PIECE_TOKENS`. */
const DISTANCE_CLASS = Uint8Array.from({ length: 2 * MAX_PIECE_TOKENS }, (_, at) => {
  const distance = at - MAX_PIECE_TOKENS;
  return 2 * DISTANCE_BOUNDS.findIndex((bound) => Math.abs(distance) <= bound) + Number(distance < 0);
});

export function denseLayer(source: WeightsSource, name: string, inputs: number, outputs: number): Dense {
  return { weights: source(name, inputs, outputs, inputs ** -0.5), bias: source(`${name}.bias`, 1, outputs, 0) };
}

/**
 * Sentences that go through the network together. Their tokens are numbered in sentence order, one sentence after
 * another; the LSTMs alone read them in time order.
 */
export class Batch {
  /** Where each sentence starts, and where the last one ends. */
  readonly starts = [0];
  /** Where each time step starts, and where the last one ends. */
  readonly steps = [0];
  /** Each token's row in time order. */
  readonly timeRows: Int32Array;
  /** `FEATURES_PER_WORD` ids for each row in time order. */
  readonly features: Int32Array;

  constructor(sentences: readonly (readonly string[])[], wordFeatures: WordFeatures) {
    const { starts, steps } = this;
    for (const tokens of sentences) starts.push(starts[starts.length - 1] + tokens.length);
    this.timeRows = new Int32Array(starts[sentences.length]);
    this.features = new Int32Array(this.timeRows.length * FEATURES_PER_WORD);
    const longestFirst = [...sentences.keys()].sort((a, b) => sentences[b].length - sentences[a].length);
    for (let time = 0, row = 0; row < this.timeRows.length; time++) {
      for (const sentence of longestFirst) {
        if (time >= sentences[sentence].length) break;
        const ids = wordFeatures.of(sentences[sentence][time]);
        for (let i = 0; i < FEATURES_PER_WORD; i++) this.features[row * FEATURES_PER_WORD + i] = ids[i];
        this.timeRows[starts[sentence] + time] = row++;
      }
      steps.push(row);
    }
  }
}

export class Encoder {
  readonly embeddings: Weights;
  private readonly layers: Recurrence[][];

  constructor(source: WeightsSource, featureCount: number, width: number) {
    this.embeddings = source(EMBEDDINGS, featureCount, width, EMBEDDING_SPREAD);
    this.layers = Array.from({ length: LAYERS }, (_, layer) =>
      ['forward', 'backward'].map((direction) => ({
        input: denseLayer(source, `${direction}${layer}`, layer === 0 ? width : 2 * width, GATES * width),
        recurrent: source(`${direction}${layer}.recurrent`, width, GATES * width, width ** -0.5),
      })),
    );
  }

  /** A row for each token, in sentence order: the forward and the backward state of the first `depth` layers' last. */
  encode(graph: Graph, batch: Batch, depth: number = LAYERS): Matrix {
    let rows = graph.dropout(graph.gather(this.embeddings.withRows(batch.features), batch.features, FEATURES_PER_WORD));
    for (const layer of this.layers.slice(0, depth))
      rows = graph.dropout(graph.bidirectional(rows, batch.steps, layer));
    return graph.gather(rows, batch.timeRows);
  }
}

/** Adds each word's score for a distance to the pairs at that distance, or passes their gradients back. */
function addDistances(floats: Float32Array, pairs: Matrix, distances: Matrix, reverse: boolean): void {
  for (let first = 0; first < pairs.rows; first++) {
    const pairsAt = rowIndex(pairs, first);
    const distancesAt = rowIndex(distances, first);
    for (let second = 0; second < pairs.rows; second++) {
      const distanceAt = distancesAt + DISTANCE_CLASS[second - first + MAX_PIECE_TOKENS];
      if (reverse) floats[distanceAt] += floats[pairsAt + second];
      else floats[pairsAt + second] += floats[distanceAt];
    }
  }
}

/** Scores pairs of words in a sentence, and labels chosen pairs. */
export class PairScorer {
  private readonly layers: Record<
    'first' | 'second' | 'query' | 'distance' | 'labelFirst' | 'labelSecond' | 'label',
    Dense
  >;

  constructor(source: WeightsSource, width: number, labelCount: number) {
    this.layers = {
      first: denseLayer(source, 'first', 2 * width, PAIR_WIDTH),
      second: denseLayer(source, 'second', 2 * width, PAIR_WIDTH),
      query: denseLayer(source, 'query', PAIR_WIDTH, PAIR_WIDTH),
      distance: denseLayer(source, 'distance', PAIR_WIDTH, DISTANCE_CLASSES),
      labelFirst: denseLayer(source, 'labelFirst', 2 * width, LABEL_WIDTH),
      labelSecond: denseLayer(source, 'labelSecond', 2 * width, LABEL_WIDTH),
      label: denseLayer(source, 'label', LABEL_WIDTH, labelCount),
    };
  }

  /** For each sentence, a square of scores, with a row for each first word. */
  score(graph: Graph, states: Matrix, { starts }: Batch): Matrix[] {
    const { layers } = this;
    const firsts = graph.dropout(graph.rectify(graph.dense(states, layers.first)), 0.5);
    const seconds = graph.dropout(graph.rectify(graph.dense(states, layers.second)), 0.5);
    const queries = graph.dense(firsts, layers.query);
    const allDistances = graph.dense(firsts, layers.distance);
    return starts.slice(1).map((end, sentence) => {
      const own = (matrix: Matrix): Matrix => rowsOf(matrix, starts[sentence], end - starts[sentence]);
      const pairs = graph.products(own(queries), own(seconds));
      const distances = own(allDistances);
      addDistances(graph.heap.floats, pairs, distances, false);
      graph.onBackward(() => addDistances(graph.heap.floats, gradientOf(pairs), gradientOf(distances), true));
      return pairs;
    });
  }

  /** A row of label scores for each pair of token numbers. */
  label(graph: Graph, states: Matrix, firsts: readonly number[], seconds: readonly number[]): Matrix {
    const hidden = graph.dense(graph.gather(states, firsts), this.layers.labelFirst);
    graph.dense(graph.gather(states, seconds), this.layers.labelSecond, hidden);
    return graph.dense(graph.rectify(hidden), this.layers.label);
  }
}
