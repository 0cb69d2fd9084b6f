/** Trains the context network by Adam, with noise-contrastive estimation for the words (Mnih and Teh 2012). */
import { loneTask } from '../../core/executor.js';
import { Random } from '../../core/random.js';
import { pairCount, selectPairs } from '../../corpus/corpus.js';
import { Graph } from '../../neural/graph.js';
import { columnsOf, gradientOf, Heap, type Matrix } from '../../neural/heap.js';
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
const CANDIDATES = 1 + NEGATIVE_SAMPLES;
/** The embeddings that are summed for a target word: two words before it and a mark for having no link; its candidates. */
const [HISTORY_ROWS, CANDIDATE_ROWS] = [2 * TARGET_FEATURES + 1, CANDIDATES * TARGET_FEATURES];
/** Of each three-way prediction in the loss, against 1 for a target word. */
const CHOICE_WEIGHT = 0.5;

class Trainer {
  readonly encoder: network.Encoder;
  readonly targetEmbeddings: Weights;
  private readonly heap = new Heap();
  /** The target words that each source word gave, with repeats. Those with no link are under -1. */
  private readonly translations = new Map<number, number[]>();
  /** In an array, since a field would box each value that needs all 32 bits. */
  private readonly dropState = new Int32Array(1);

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
    this.dropState[0] = 1 + random.below(2 ** 30);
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
    const features = new Int32Array(SOURCE_FEATURES * batch.reduce((sum, { source }) => sum + source.length, 0));
    let count = 0;
    for (let time = 0; time < batch[0].source.length; time++) {
      for (const { source } of batch) {
        if (time >= source.length) break;
        for (let i = 0; i < SOURCE_FEATURES; i++)
          features[count++] = this.kept(this.sourceFeatures[SOURCE_FEATURES * source[time] + i]);
      }
      steps.push(count / SOURCE_FEATURES);
    }
    const { hidden, choices } = encoder.encode(graph, features, steps);
    teachChoices(graph, choices, batch, steps);

    const { places, histories, candidates } = this.wordRows(batch, steps);
    const layer = graph.gather(targetEmbeddings.matrix, histories, HISTORY_ROWS);
    const fromSource = graph.gather(hidden, places);
    heap.add(layer, fromSource);
    graph.onBackward(() => heap.add(gradientOf(fromSource), gradientOf(layer)));
    const contexts = graph.dropout(graph.rectify(layer));
    const outputs = graph.gather(targetEmbeddings.matrix, candidates, TARGET_FEATURES);
    teachWords(heap, contexts, outputs);

    graph.backward();
    for (const weights of graph.used) weights.update(pace * RATE, WEIGHT_DECAY);
    encoder.embeddings.update(pace * EMBEDDING_RATE, WEIGHT_DECAY, distinctRows(encoder.embeddings, features));
    targetEmbeddings.update(pace * EMBEDDING_RATE, WEIGHT_DECAY, distinctRows(targetEmbeddings, histories, candidates));
    heap.top = top;
  }

  /** For each target word: its row of the encoding, the embeddings of its history, and those of it and its negative samples. */
  private wordRows(batch: readonly Example[], steps: readonly number[]) {
    const words = batch.reduce((sum, { target }) => sum + target.length, 0);
    const places = new Int32Array(words);
    const histories = new Int32Array(words * HISTORY_ROWS);
    const candidates = new Int32Array(words * CANDIDATE_ROWS);
    let count = 0;
    for (const [sentence, { source, target, positions, linked }] of batch.entries()) {
      for (let at = 0; at < target.length; at++) {
        const pool = this.translations.get(linked[at] ? source[positions[at]] : -1);
        if (!pool || pool.length < 2) continue;
        places[count] = steps[positions[at]] + sentence;
        const history = count * HISTORY_ROWS;
        this.writeRows(histories, history, at > 0 ? target[at - 1] : -1, LAST);
        this.writeRows(histories, history + TARGET_FEATURES, at > 1 ? target[at - 2] : -1, BEFORE_LAST);
        histories[history + 2 * TARGET_FEATURES] = linked[at] ? -1 : ROLES * network.UNLINKED;
        for (let i = 0; i < CANDIDATES; i++) {
          const word = i === 0 ? target[at] : pool[Math.floor(this.uniform() * pool.length)];
          this.writeRows(candidates, count * CANDIDATE_ROWS + i * TARGET_FEATURES, word, PREDICTED);
        }
        count++;
      }
    }
    return {
      places: places.subarray(0, count),
      histories: histories.subarray(0, count * HISTORY_ROWS),
      candidates: candidates.subarray(0, count * CANDIDATE_ROWS),
    };
  }

  /** The embeddings of a word in a role. A negative word is the start of the sentence. */
  private writeRows(rows: Int32Array, at: number, word: number, role: number): void {
    for (let i = 0; i < TARGET_FEATURES; i++) {
      const start = i === 0 ? network.SENTENCE_START : -1;
      const feature = word < 0 ? start : this.targetFeatures[TARGET_FEATURES * word + i];
      rows[at + i] = feature < 0 ? -1 : role === PREDICTED ? ROLES * feature : this.kept(ROLES * feature + role);
    }
  }

  private kept(row: number): number {
    return this.uniform() < FEATURE_DROPOUT ? -1 : row;
  }

  /** Marsaglia's xorshift: some twenty draws for each word would make the general generator the slowest part. */
  private uniform(): number {
    let state = this.dropState[0];
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    this.dropState[0] = state;
    return (state >>> 0) / 2 ** 32;
  }
}

/** Ascending, which is quicker to update than the order of use. */
function distinctRows({ matrix }: Weights, ...lists: readonly Int32Array[]): number[] {
  const isUsed = new Uint8Array(matrix.rows);
  for (const list of lists) for (let at = 0; at < list.length; at++) if (list[at] >= 0) isUsed[list[at]] = 1;
  const rows: number[] = [];
  for (let row = 0; row < isUsed.length; row++) if (isUsed[row]) rows.push(row);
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
function teachWords({ kernel }: Heap, contexts: Matrix, outputs: Matrix): void {
  for (let row = 0; row < outputs.rows; row++) {
    const context = contexts.at + Math.floor(row / CANDIDATES) * contexts.stride;
    const output = outputs.at + row * outputs.stride;
    const rating = kernel.dot(context, output, HIDDEN_WIDTH);
    const slope = 1 / (1 + NEGATIVE_SAMPLES * Math.exp(-rating)) - (row % CANDIDATES === 0 ? 1 : 0);
    kernel.addMultiple(context + contexts.toGradient, output, slope, HIDDEN_WIDTH);
    kernel.addMultiple(output + outputs.toGradient, context, slope, HIDDEN_WIDTH);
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
