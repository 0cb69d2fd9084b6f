/** Trains the context network by Adam, with noise-contrastive estimation for the words (Mnih and Teh 2012). */
import { loneTask } from '../../core/executor.js';
import { Random } from '../../core/random.js';
import { pairCount, selectPairs } from '../../corpus/corpus.js';
import { Graph } from '../../neural/graph.js';
import { columnsOf, gradientOf, Heap, type Matrix, rowIndex } from '../../neural/heap.js';
import { Weights } from '../../neural/weights.js';
import { vocabularySize } from '../../text/vocabulary.js';
import type { FeatureInputs } from '../trained-feature.js';
import { type Example, exampleOf, numberFeatures } from './examples.js';
import * as network from './network.js';

const { HIDDEN_WIDTH, SOURCE_FEATURES, TARGET_FEATURES, ROLES, PREDICTED, LAST, BEFORE_LAST, OUTCOMES } = network;

/** More would fit a small corpus too closely. */
const EPOCHS = 5;
/** Bounds the time for a large corpus, of which a sample is read once. */
const MOST_WORDS_READ = 1_000_000;
const BATCH_SENTENCES = 16;
const RATE = 0.004;
const EMBEDDING_RATE = 0.003;
const WEIGHT_DECAY = 0.05;
const DROPOUT = 0.2;
/** The share of features left out, so that the network also learns to do without a word's own. */
const FEATURE_DROPOUT = 0.15;
/** Other translations of the same source word that each target word is told apart from. */
const NEGATIVE_SAMPLES = 3;
/** Of each three-way prediction in the loss, against 1 for a target word. */
const CHOICE_WEIGHT = 0.5;

class Trainer {
  readonly encoder: network.Encoder;
  readonly targetEmbeddings: Weights;
  private readonly heap = new Heap();
  /** The target words that each source word gave, with repeats. Those with no link are under -1. */
  private readonly translations = new Map<number, number[]>();
  private dropState: number;

  constructor(
    examples: readonly Example[],
    private readonly sourceFeatures: Int32Array,
    private readonly targetFeatures: Int32Array,
    sizes: { source: number; target: number },
    private readonly random: Random,
  ) {
    const make = (rows: number, columns: number, spread: number) =>
      Weights.random(this.heap, rows, columns, spread, random);
    this.encoder = new network.Encoder(sizes.source, make);
    this.targetEmbeddings = make(ROLES * sizes.target, HIDDEN_WIDTH, 0.05);
    this.dropState = 1 + random.below(2 ** 30);
    for (const { source, target, positions, linked } of examples) {
      target.forEach((word, at) => {
        const key = linked[at] ? source[positions[at]] : -1;
        if (!this.translations.get(key)?.push(word)) this.translations.set(key, [word]);
      });
    }
  }

  /** The batch is sorted, longest source first. `pace` scales the learning rates. */
  learn(batch: readonly Example[], pace: number): void {
    const { heap, encoder, targetEmbeddings } = this;
    const { top } = heap;
    const graph = new Graph(heap, { dropout: DROPOUT, random: this.random });
    const steps = [0];
    const features: number[] = [];
    for (let time = 0; time < batch[0].source.length; time++) {
      for (const { source } of batch) {
        if (time >= source.length) break;
        for (let i = 0; i < SOURCE_FEATURES; i++)
          features.push(this.kept(this.sourceFeatures[SOURCE_FEATURES * source[time] + i]));
      }
      steps.push(features.length / SOURCE_FEATURES);
    }
    const { hidden, choices } = encoder.encode(graph, features, steps);
    teachChoices(graph, choices, batch, steps);

    const { places, histories, candidates } = this.wordRows(batch, steps);
    const layer = graph.gather(targetEmbeddings.matrix, histories, 2 * TARGET_FEATURES + 1);
    const fromSource = graph.gather(hidden, places);
    heap.add(layer, fromSource);
    graph.onBackward(() => heap.add(gradientOf(fromSource), gradientOf(layer)));
    const contexts = graph.dropout(graph.rectify(layer));
    const outputs = graph.gather(targetEmbeddings.matrix, candidates, TARGET_FEATURES);
    teachWords(heap.floats, contexts, outputs);

    graph.backward();
    for (const weights of graph.used) weights.update(pace * RATE, WEIGHT_DECAY);
    encoder.embeddings.update(pace * EMBEDDING_RATE, WEIGHT_DECAY, distinctRows(encoder.embeddings, features));
    targetEmbeddings.update(pace * EMBEDDING_RATE, WEIGHT_DECAY, distinctRows(targetEmbeddings, histories, candidates));
    heap.top = top;
  }

  /** For each target word: its row of the encoding, the embeddings of its history, and those of it and its negative samples. */
  private wordRows(batch: readonly Example[], steps: readonly number[]) {
    const places: number[] = [];
    const histories: number[] = [];
    const candidates: number[] = [];
    const add = (rows: number[], word: number, role: number): void => {
      for (let i = 0; i < TARGET_FEATURES; i++) {
        const start = i === 0 ? network.SENTENCE_START : -1;
        const feature = word < 0 ? start : this.targetFeatures[TARGET_FEATURES * word + i];
        rows.push(feature < 0 ? -1 : role === PREDICTED ? ROLES * feature : this.kept(ROLES * feature + role));
      }
    };
    for (const [sentence, { source, target, positions, linked }] of batch.entries()) {
      for (let at = 0; at < target.length; at++) {
        const pool = this.translations.get(linked[at] ? source[positions[at]] : -1) ?? [];
        if (pool.length < 2) continue;
        places.push(steps[positions[at]] + sentence);
        add(histories, at > 0 ? target[at - 1] : -1, LAST);
        add(histories, at > 1 ? target[at - 2] : -1, BEFORE_LAST);
        histories.push(linked[at] ? -1 : ROLES * network.UNLINKED);
        add(candidates, target[at], PREDICTED);
        for (let i = 0; i < NEGATIVE_SAMPLES; i++)
          add(candidates, pool[Math.floor(this.uniform() * pool.length)], PREDICTED);
      }
    }
    return { places, histories, candidates };
  }

  private kept(row: number): number {
    return this.uniform() < FEATURE_DROPOUT ? -1 : row;
  }

  /** Marsaglia's xorshift: some twenty draws for each word would make the general generator the slowest part. */
  private uniform(): number {
    this.dropState ^= this.dropState << 13;
    this.dropState ^= this.dropState >>> 17;
    this.dropState ^= this.dropState << 5;
    return (this.dropState >>> 0) / 2 ** 32;
  }
}

function distinctRows({ matrix }: Weights, ...lists: readonly (readonly number[])[]): number[] {
  const seen = new Uint8Array(matrix.rows);
  const rows: number[] = [];
  for (const list of lists) {
    for (const row of list) {
      if (row < 0 || seen[row]) continue;
      seen[row] = 1;
      rows.push(row);
    }
  }
  return rows;
}

function teachChoices(graph: Graph, choices: Matrix, batch: readonly Example[], steps: readonly number[]): void {
  const heads = [network.FERTILITY, network.ARRIVAL, network.DEPARTURE].map((start) =>
    columnsOf(choices, start, OUTCOMES),
  );
  for (const [sentence, { fertilities, arrivals, departures }] of batch.entries()) {
    for (const [head, outcomes] of [fertilities, arrivals, departures].entries()) {
      for (let time = 0; time < outcomes.length; time++) {
        if (outcomes[time] >= 0)
          graph.softmaxLoss(heads[head], steps[time] + sentence, OUTCOMES, outcomes[time], CHOICE_WEIGHT);
      }
    }
  }
}

/** Sets the gradients of the logistic loss for telling each true word, which comes first, from its negative samples. */
function teachWords(floats: Float32Array, contexts: Matrix, outputs: Matrix): void {
  const [toContextGradient, toOutputGradient] = [contexts.toGradient >> 2, outputs.toGradient >> 2];
  for (let row = 0; row < outputs.rows; row++) {
    const context = rowIndex(contexts, Math.floor(row / (NEGATIVE_SAMPLES + 1)));
    const output = rowIndex(outputs, row);
    let rating = 0;
    for (let i = 0; i < HIDDEN_WIDTH; i++) rating += floats[context + i] * floats[output + i];
    const slope = 1 / (1 + NEGATIVE_SAMPLES * Math.exp(-rating)) - (row % (NEGATIVE_SAMPLES + 1) === 0 ? 1 : 0);
    for (let i = 0; i < HIDDEN_WIDTH; i++) {
      floats[context + toContextGradient + i] += slope * floats[output + i];
      floats[output + toOutputGradient + i] = slope * floats[context + i];
    }
  }
}

export function trainContextNetwork({ corpus, links, classes, seed }: FeatureInputs): network.ContextNetworkData {
  const random = new Random(seed);
  const examples: Example[] = [];
  const chosen: number[] = [];
  let words = 0;
  for (const pair of random.permutation(pairCount(corpus))) {
    if (words > MOST_WORDS_READ) break;
    if (links.offsets[pair] === links.offsets[pair + 1]) continue;
    chosen.push(pair);
    words += examples[examples.push(exampleOf(corpus, links, pair)) - 1].target.length;
  }
  const sample = selectPairs(corpus, chosen);
  const source = numberFeatures(sample.source, SOURCE_FEATURES, network.spellingFeatures);
  const target = numberFeatures(sample.target, TARGET_FEATURES, (word, id) => [
    ...network.spellingFeatures(word).slice(0, 3),
    ...classes.map(({ ofWords }, index) => `${index} ${ofWords[id]}`),
  ]);
  const targetFeatures = target.ofWords;
  for (let at = 0; at < targetFeatures.length; at++)
    if (targetFeatures[at] >= 0) targetFeatures[at] += network.RESERVED_FEATURES;
  const sizes = {
    source: vocabularySize(source.vocabulary),
    target: vocabularySize(target.vocabulary) + network.RESERVED_FEATURES,
  };
  const trainer = new Trainer(examples, source.ofWords, targetFeatures, sizes, random);

  const epochs = Math.max(1, Math.min(EPOCHS, Math.round(MOST_WORDS_READ / words)));
  for (let epoch = 0; epoch < epochs; epoch++) {
    const order = random.permutation(examples.length);
    for (let start = 0; start < order.length; start += BATCH_SENTENCES) {
      const batch = Array.from(order.subarray(start, start + BATCH_SENTENCES), (index) => examples[index]);
      batch.sort((a, b) => b.source.length - a.source.length);
      trainer.learn(batch, 1 - (epoch + start / order.length) / epochs);
    }
  }
  return {
    type: 'context-network',
    sourceFeatures: source.vocabulary,
    encoder: trainer.encoder.weights.map((weights) => weights.save()),
    targetFeatures,
    targetEmbeddings: trainer.targetEmbeddings.save(),
  };
}

export const contextNetworkTask = loneTask('Training the context network', trainContextNetwork);
