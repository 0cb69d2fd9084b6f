/** Scores phrases and jumps by the network of context/network.ts. */

import { runLone } from '../../core/executor.js';
import { PairIndex } from '../../core/pair-index.js';
import { Graph } from '../../neural/graph.js';
import { FLOAT_BYTES, Heap, type Matrix, rowIndex } from '../../neural/heap.js';
import { Weights } from '../../neural/weights.js';
import type { PhraseTableData } from '../../phrases/phrase-table.js';
import { Vocabulary } from '../../text/vocabulary.js';
import * as network from '../context/network.js';
import * as records from '../context/options.js';
import { contextNetworkTask } from '../context/train.js';
import type { Feature, FeatureType, Phrase, Scores, Step } from '../feature.js';
import type { TrainedFeature } from '../trained-feature.js';
import type { DecoderInput } from '../translation.js';

// Module-level copies are folded into the compiled loop.
const { HIDDEN_WIDTH, TARGET_FEATURES, ROLES, PREDICTED, LAST, BEFORE_LAST } = network;
const { FERTILITY, ARRIVAL, DEPARTURE, CHOICE_WIDTH, OUTCOMES, STRAIGHT, FORWARD, BACKWARD } = network;
const { SOURCE_LENGTH, TARGET_LENGTH, HEADER_SIZE, VECTORS, PLACE, WORD_SIZE } = records;

const [WORD_SCORE, FERTILITY_SCORE, ARRIVAL_SCORE, DEPARTURE_SCORE] = [0, 1, 2, 3];
const ROW_BYTES = HIDDEN_WIDTH * FLOAT_BYTES;
/** A phrase's first words are rated by the phrase before it, and the rest by their own phrase alone. */
const HISTORY_WORDS = 2;
/** Of a word's rating without the words before it, the share that is expected to remain with them. */
const FORESEEN_SHARE = 0.7;

/** The state numbers the two latest target words. */
class ContextNetwork implements Feature {
  private readonly heap = new Heap();
  private readonly rectifiedProduct = this.heap.kernel.rectifiedProduct;
  private readonly encoder: network.Encoder;
  private readonly sourceFeatures: Vocabulary;
  private readonly options: records.OptionRecords;
  /** For each target word that has been met, the address of the sum of its features' embeddings in each role. */
  private readonly vectorsOfWord: Int32Array;
  /** Vectors that are no word's. */
  private readonly startVectors: number;
  private readonly unlinkedVectors: number;
  private readonly noVectors: number;

  private histories = new PairIndex();
  /** Two rows for each source word: its share of the hidden layer for a linked target word, and for one without. */
  private hidden: Matrix;
  /** Log probabilities, `CHOICE_WIDTH` for each source word. */
  private choices = new Float32Array(0);

  constructor(
    private readonly data: network.ContextNetworkData,
    table: PhraseTableData,
    private readonly first: number,
  ) {
    let stored = 0;
    this.options = new records.OptionRecords(table, (word) => this.vectorsOf(word));
    this.sourceFeatures = new Vocabulary(data.sourceFeatures);
    this.encoder = new network.Encoder(this.sourceFeatures.size, (_rows, _columns, _spread, areEmbeddings) =>
      Weights.load(this.heap, data.encoder[stored++], areEmbeddings),
    );
    this.vectorsOfWord = new Int32Array(data.targetFeatures.length / TARGET_FEATURES);
    this.startVectors = this.addVectors([network.SENTENCE_START]);
    this.unlinkedVectors = this.addVectors([network.UNLINKED]);
    this.noVectors = this.addVectors([]);
    this.hidden = this.heap.unset(0, HIDDEN_WIDTH);
  }

  addOption(phrase: Phrase): void {
    this.options.add(phrase);
  }

  startSentence({ tokens }: DecoderInput): number {
    const { heap } = this;
    if (this.hidden.rows < 2 * tokens.length) this.hidden = heap.unset(4 * tokens.length, HIDDEN_WIDTH);
    const { top } = heap;
    this.histories = new PairIndex(1024);
    this.choices = new Float32Array(CHOICE_WIDTH * tokens.length);
    const features = tokens.flatMap(network.spellingFeatures).map((name) => this.sourceFeatures.idOf(name));
    const steps = Array.from({ length: tokens.length + 1 }, (_, time) => time);
    const { hidden, choices } = this.encoder.encode(new Graph(heap), features, steps);
    const { floats } = heap;
    for (let word = 0; word < tokens.length; word++) {
      const [from, linked, unlinked] = [
        rowIndex(hidden, word),
        rowIndex(this.hidden, 2 * word),
        rowIndex(this.hidden, 2 * word + 1),
      ];
      for (let i = 0; i < HIDDEN_WIDTH; i++) {
        floats[linked + i] = floats[from + i];
        floats[unlinked + i] = floats[from + i] + floats[this.unlinkedVectors / FLOAT_BYTES + i];
      }
      for (const head of [FERTILITY, ARRIVAL, DEPARTURE]) {
        const at = rowIndex(choices, word) + head;
        const logits = floats.subarray(at, at + OUTCOMES);
        const total = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
        for (let i = 0; i < OUTCOMES; i++) this.choices[word * CHOICE_WIDTH + head + i] = logits[i] - total;
      }
    }
    heap.top = top;
    return this.histories.add(this.startVectors, this.startVectors);
  }

  scoreOption(start: number, option: number, scores: Scores): void {
    const { starts, values } = this.options;
    const sourceLength = values[starts[option] + SOURCE_LENGTH];
    const targetLength = values[starts[option] + TARGET_LENGTH];
    if (sourceLength === 0) return;
    let at = starts[option] + HEADER_SIZE;
    let beforeLast = this.noVectors;
    let last = this.noVectors;
    for (let word = 0; word < targetLength; word++, at += WORD_SIZE) {
      const rating = this.rate(values[at + VECTORS], last, beforeLast, 2 * start + values[at + PLACE]);
      if (word < HISTORY_WORDS) scores.expect(this.first + WORD_SCORE, FORESEEN_SHARE * rating);
      else scores.add(this.first + WORD_SCORE, rating);
      beforeLast = last;
      last = values[at + VECTORS];
    }
    for (let word = 0; word < sourceLength; word++) {
      scores.add(this.first + FERTILITY_SCORE, this.choices[(start + word) * CHOICE_WIDTH + FERTILITY + values[at++]]);
    }
  }

  /** The log odds of the jump against going straight on, at both of its ends. */
  scoreJump(_state: number, { start, previousEnd }: Step, scores: Scores): void {
    if (start === previousEnd) return;
    const { choices, first } = this;
    const outcome = start > previousEnd ? FORWARD : BACKWARD;
    const arrival = start * CHOICE_WIDTH + ARRIVAL;
    scores.add(first + ARRIVAL_SCORE, choices[arrival + outcome] - choices[arrival + STRAIGHT]);
    if (previousEnd === 0) return;
    const departure = (previousEnd - 1) * CHOICE_WIDTH + DEPARTURE;
    scores.add(first + DEPARTURE_SCORE, choices[departure + outcome] - choices[departure + STRAIGHT]);
  }

  extend(state: number, { start, end, option }: Step, scores: Scores): number {
    const { starts, values } = this.options;
    const targetLength = values[starts[option] + TARGET_LENGTH];
    let beforeLast = this.histories.pairs[2 * state];
    let last = this.histories.pairs[2 * state + 1];
    let rating = 0;
    for (let word = 0, at = starts[option] + HEADER_SIZE; word < targetLength; word++, at += WORD_SIZE) {
      if (word < HISTORY_WORDS && start < end) {
        rating += this.rate(values[at + VECTORS], last, beforeLast, 2 * start + values[at + PLACE]);
      }
      beforeLast = last;
      last = values[at + VECTORS];
    }
    scores.add(this.first + WORD_SCORE, rating);
    return this.histories.add(beforeLast, last);
  }

  private rate(word: number, last: number, beforeLast: number, sourceRow: number): number {
    return this.rectifiedProduct(
      word + PREDICTED * ROW_BYTES,
      this.hidden.at + sourceRow * ROW_BYTES,
      last + LAST * ROW_BYTES,
      beforeLast + BEFORE_LAST * ROW_BYTES,
      HIDDEN_WIDTH,
    );
  }

  private vectorsOf(word: number): number {
    if (word < 0 || word >= this.vectorsOfWord.length) return this.noVectors;
    this.vectorsOfWord[word] ||= this.addVectors(
      this.data.targetFeatures.subarray(TARGET_FEATURES * word, TARGET_FEATURES * (word + 1)),
    );
    return this.vectorsOfWord[word];
  }

  private addVectors(features: Iterable<number>): number {
    const { scales, values } = this.data.targetEmbeddings;
    const vectors = this.heap.zeros(ROLES, HIDDEN_WIDTH);
    const { floats } = this.heap;
    for (const feature of features) {
      for (let role = 0; feature >= 0 && role < ROLES; role++) {
        const [row, to] = [ROLES * feature + role, rowIndex(vectors, role)];
        for (let i = 0; i < HIDDEN_WIDTH; i++) floats[to + i] += scales[row] * values[row * HIDDEN_WIDTH + i];
      }
    }
    return vectors.at;
  }
}

export const contextNetwork: FeatureType<network.ContextNetworkData> = {
  defaultWeights: () => ({ contextWords: 0.22, contextFertility: 0.17, contextArrival: 0.1, contextDeparture: 0.1 }),
  create: (data, first, { table }) => new ContextNetwork(data, table, first),
};

export const trainedContextNetwork: TrainedFeature<network.ContextNetworkData> = {
  startingWeights: { contextWords: 0.31, contextFertility: 0.21, contextArrival: 0.07, contextDeparture: 0.06 },
  isShared: true,
  train: async (inputs, executor) => [await runLone(contextNetworkTask, [inputs], executor)],
};
