/**
 * A small network that reads the whole source sentence with a bidirectional LSTM. At each source word it predicts how
 * many target words that word gives and how the translation arrives there and goes on (Setiawan et al. 2015,
 * "Statistical machine translation features with multitask tensor networks"). With the two latest target words it also
 * rates each target word against the other translations of its source word (Zhang et al. 2015, "A binarized neural
 * network joint model"). That rating estimates log p(word | context) / p(word | source word), so it needs no softmax.
 */
import type { Dense, Graph, Recurrence } from '../../neural/graph.js';
import { GATES } from '../../neural/graph.js';
import type { Matrix } from '../../neural/heap.js';
import type { Weights, WeightsData } from '../../neural/weights.js';
import type { VocabularyData } from '../../text/vocabulary.js';

export interface ContextNetworkData {
  readonly type: 'context-network';
  /** The rows of the source embeddings; see `spellingFeatures`. */
  readonly sourceFeatures: VocabularyData;
  /** In the order in which `Encoder` asks for them. */
  readonly encoder: readonly WeightsData[];
  /** `TARGET_FEATURES` feature numbers for each target word, or -1. */
  readonly targetFeatures: Int32Array;
  /** Row `ROLES * feature + role`. */
  readonly targetEmbeddings: WeightsData;
}

const EMBEDDING_WIDTH = 48;
const LSTM_WIDTH = 32;
export const HIDDEN_WIDTH = 64;

export const SOURCE_FEATURES = 4;
export const TARGET_FEATURES = 5;

/** What a target word is to the prediction. */
export const [PREDICTED, LAST, BEFORE_LAST, ROLES] = [0, 1, 2, 3];
/** Target features that belong to no word: the start of the sentence, and having no link. */
export const [SENTENCE_START, UNLINKED, RESERVED_FEATURES] = [0, 1, 2];

/** Where each three-way prediction starts in a row of `choices`. */
export const [FERTILITY, ARRIVAL, DEPARTURE, CHOICE_WIDTH] = [0, 4, 8, 16];
export const OUTCOMES = 3;
/** The outcomes of `ARRIVAL` and `DEPARTURE`. Those of `FERTILITY` are 0, 1, and 2 or more words. */
export const [STRAIGHT, FORWARD, BACKWARD] = [0, 1, 2];

export function spellingFeatures(word: string): string[] {
  return [`w${word}`, `p${word.slice(0, 4)}`, `s${word.slice(-2)}`, `t${word.slice(-4)}`];
}

/**
 * For each target word, the source position that it is predicted at. `linked` holds the first linked position of each,
 * or -1. A word without a link takes that of the next word that has one, or else the last (Devlin et al. 2014), or 0.
 */
export function affiliations(linked: readonly number[]): number[] {
  const positions = [...linked];
  let next = linked.findLast((position) => position >= 0) ?? 0;
  for (let word = linked.length - 1; word >= 0; word--) {
    if (linked[word] >= 0) next = linked[word];
    positions[word] = next;
  }
  return positions;
}

/** The outcome for the source word at `position`. `least` is 1 if it has a link, even to a word that it shares. */
export function fertilityOf(affiliated: readonly number[], position: number, least: number): number {
  let count = 0;
  for (const other of affiliated) if (other === position) count++;
  return Math.min(OUTCOMES - 1, Math.max(count, least));
}

/** Gives the next matrix, new or stored. */
export type WeightsMaker = (rows: number, columns: number, spread: number, areEmbeddings: boolean) => Weights;

export class Encoder {
  readonly weights: Weights[] = [];
  readonly embeddings: Weights;
  private readonly directions: Recurrence[];
  private readonly toHidden: Dense;
  private readonly toChoices: Dense;

  constructor(featureCount: number, maker: WeightsMaker) {
    const make: WeightsMaker = (...shape) => this.weights[this.weights.push(maker(...shape)) - 1];
    const factor = (rows: number, columns: number): Weights => make(rows, columns, 1 / Math.sqrt(rows), false);
    const dense = (rows: number, columns: number): Dense => ({
      weights: factor(rows, columns),
      bias: make(1, columns, 0, false),
    });
    const recurrence = (): Recurrence => ({
      input: dense(EMBEDDING_WIDTH, GATES * LSTM_WIDTH),
      recurrent: factor(LSTM_WIDTH, GATES * LSTM_WIDTH),
    });
    this.embeddings = make(Math.max(1, featureCount), EMBEDDING_WIDTH, 0.1, true);
    this.directions = [recurrence(), recurrence()];
    this.toHidden = dense(2 * LSTM_WIDTH, HIDDEN_WIDTH);
    this.toChoices = dense(HIDDEN_WIDTH, CHOICE_WIDTH);
  }

  /** Rows are in the time order of `Graph.bidirectional`. `hidden` is the source's share of the hidden layer. */
  encode(graph: Graph, features: ArrayLike<number>, steps: readonly number[]): { hidden: Matrix; choices: Matrix } {
    const words = graph.dropout(graph.gather(this.embeddings.withRows(features), features, SOURCE_FEATURES));
    const hidden = graph.dense(graph.dropout(graph.bidirectional(words, steps, this.directions)), this.toHidden);
    return { hidden, choices: graph.dense(graph.rectify(hidden), this.toChoices) };
  }
}
