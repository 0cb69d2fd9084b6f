/** Trains the parser's network by Adam on small batches. One thread does it all, so a seed fixes every byte. */

import { InputError } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import type { Reporter } from '../../core/reporter.js';
import { hearSignals } from '../../core/stop-signals.js';
import { Graph } from '../../neural/graph.js';
import { Heap, type Matrix, padded } from '../../neural/heap.js';
import { Weights } from '../../neural/weights.js';
import { vocabularySize } from '../../text/vocabulary.js';
import type { Example } from './examples.js';
import { learnFeatures } from './learn-features.js';
import { type Grammar, MAX_PIECE_TOKENS, type ParserData } from './model.js';
import { Batch, Encoder, type WeightsSource } from './network.js';
import { NeighbourObjective, TreeObjective } from './objectives.js';
import { FEATURES_PER_WORD, normalForm, WORD_FEATURE, WordFeatures } from './word-features.js';

type Tokens = readonly string[];

export interface TrainingOptions {
  /** Passes over the treebanks. */
  readonly epochs?: number;
  /** The size of embeddings and states, rounded up to a multiple of 8. Time grows with its square. */
  readonly width?: number;
  readonly dropout?: number;
}

export const TRAINING_DEFAULTS: Required<TrainingOptions> = { epochs: 30, width: 80, dropout: 0.25 };

const BATCH_TOKENS = 400;
/** A small treebank gets smaller batches, so that an epoch has at least this many. */
const LEAST_BATCHES = 20;
const PEAK_RATE = 0.005;
const EMBEDDING_RATE_FACTOR = 2;
/** The share of training over which the rate rises to its peak. It then falls evenly to 0. */
const WARM_UP = 0.02;
const WEIGHT_DECAY = 0.03;
const WORD_DROPOUT = 0.3;
const FEATURE_DROPOUT = 0.15;
/** Beside dependencies, phrase-structure trees only help, and get this many passes for each epoch. */
const HELPING_PASSES = 0.2;
/** Plain text gets this many passes for each epoch. */
const PLAIN_PASSES = 0.06;

/** One kind of training data, with the means to learn from a batch of it. */
interface Course {
  /** The sentences of each batch. */
  readonly batches: readonly (readonly number[])[];
  /** When a batch is due, from 0 to 1, given its place among the batches, from 0 to 1. */
  due(place: number): number;
  teach(sentences: readonly number[], rate: number): void;
}

class Trainer {
  private readonly heap = new Heap();
  private readonly encoder: Encoder;
  /** The weights that parsing needs. */
  readonly kept = new Map<string, Weights>();
  readonly helperSource: WeightsSource = (_, rows, columns, spread) =>
    Weights.random(this.heap, rows, columns, spread, this.random);
  readonly source: WeightsSource = (name, ...shape) => {
    const weights = this.helperSource(name, ...shape);
    this.kept.set(name, weights);
    return weights;
  };

  constructor(
    private readonly features: WordFeatures,
    private readonly options: Required<TrainingOptions>,
    private readonly random: Random,
  ) {
    this.encoder = new Encoder(this.source, vocabularySize(features.data.names), options.width);
  }

  /** Each sentence comes in one or more tokenisations, of which every pass takes one. */
  treeCourse(sentences: readonly (readonly Example[])[], objective: TreeObjective, passes: number): Course {
    return {
      batches: this.deal(
        sentences.map(([{ tokens }]) => tokens),
        passes,
      ),
      due: (place) => place,
      teach: (chosen, rate) => {
        const examples = chosen.map((index) => sentences[index][this.random.below(sentences[index].length)]);
        const tokens = examples.map((example) => example.tokens);
        this.step(tokens, rate, undefined, (graph, states, batch) => objective.teach(graph, states, batch, examples));
      },
    };
  }

  /** Comes mostly early, when the first layer has most to learn. */
  plainCourse(sentences: readonly Tokens[]): Course {
    const objective = new NeighbourObjective(this.options.width, this.helperSource);
    return {
      batches: this.deal(sentences, PLAIN_PASSES * this.options.epochs),
      due: (place) => place ** 2,
      teach: (chosen, rate) => {
        const tokens = chosen.map((index) => sentences[index]);
        const classes = tokens.flat().map((word) => this.features.classOf(normalForm(word)));
        this.step(tokens, rate, 1, (graph, states, batch) => objective.teach(graph, states, batch, classes));
      },
    };
  }

  /** Shuffles the sentences into batches, `passes` times over. */
  private deal(sentences: readonly Tokens[], passes: number): number[][] {
    const total = sentences.reduce((sum, tokens) => sum + tokens.length, 0);
    const batchTokens = Math.min(BATCH_TOKENS, total / LEAST_BATCHES);
    const batches: number[][] = [];
    let size = Number.POSITIVE_INFINITY;
    for (let left = Math.ceil(passes * sentences.length); left > 0; left -= sentences.length) {
      for (const index of this.random.permutation(sentences.length).subarray(0, left)) {
        if (size >= batchTokens) [batches[batches.length], size] = [[], 0];
        batches[batches.length - 1].push(index);
        size += sentences[index].length;
      }
    }
    return batches;
  }

  private step(
    sentences: readonly Tokens[],
    rate: number,
    depth: number | undefined,
    teach: (graph: Graph, states: Matrix, batch: Batch) => void,
  ): void {
    const { heap, random, encoder } = this;
    const { top } = heap;
    const batch = new Batch(sentences, this.features);
    const embeddingRows = new Set<number>();
    for (let at = 0; at < batch.features.length; at++) {
      const dropout = at % FEATURES_PER_WORD === WORD_FEATURE ? WORD_DROPOUT : FEATURE_DROPOUT;
      if (batch.features[at] < 0 || random.float() < dropout) batch.features[at] = -1;
      else embeddingRows.add(batch.features[at]);
    }
    const graph = new Graph(heap, { dropout: this.options.dropout, random });
    teach(graph, encoder.encode(graph, batch, depth), batch);
    graph.backward();
    for (const weights of graph.used) weights.update(rate, WEIGHT_DECAY);
    encoder.embeddings.update(EMBEDDING_RATE_FACTOR * rate, WEIGHT_DECAY, embeddingRows);
    heap.top = top;
  }
}

/**
 * `sentences` come from `makeExamples`, and `plainText` is tokenised. Given any dependencies, the model predicts
 * dependencies, and phrase-structure trees only train its encoder.
 */
export async function trainNetwork(
  sentences: readonly (readonly Example[])[],
  plainText: readonly Tokens[],
  given: TrainingOptions,
  { seed, reporter }: { seed: number; reporter: Reporter },
): Promise<ParserData> {
  const { epochs = TRAINING_DEFAULTS.epochs, dropout = TRAINING_DEFAULTS.dropout } = given;
  const width = padded(given.width ?? TRAINING_DEFAULTS.width);
  const grammars = (['dependency', 'constituency'] satisfies Grammar[]).filter((grammar) =>
    sentences.some(([example]) => example.grammar === grammar && example.pairs.length > 0),
  );
  if (grammars.length === 0) {
    throw new InputError(`the treebanks hold no sentence of at most ${MAX_PIECE_TOKENS} tokens with a head or phrase.`);
  }
  const plain = plainText.filter(({ length }) => length > 0 && length <= MAX_PIECE_TOKENS);
  const annotated = sentences.map((examples) => (examples[1] ?? examples[0]).tokens);
  const features = learnFeatures(annotated, plain);
  const trainer = new Trainer(new WordFeatures(features), { epochs, width, dropout }, new Random(seed));

  const courses = [trainer.plainCourse([...annotated, ...plain])];
  const [main] = grammars.map((grammar, rank) => {
    const own = sentences.filter(([example]) => example.grammar === grammar);
    const source = rank === 0 ? trainer.source : trainer.helperSource;
    const objective = new TreeObjective(grammar, own.flat(), width, source, trainer.helperSource);
    courses.push(trainer.treeCourse(own, objective, rank === 0 ? epochs : HELPING_PASSES * epochs));
    return objective;
  });

  const lessons = courses.flatMap((course) =>
    course.batches.map((batch, index) => ({ course, batch, due: course.due((index + 0.5) / course.batches.length) })),
  );
  for (const [done, { course, batch, due }] of lessons.sort((a, b) => a.due - b.due).entries()) {
    course.teach(batch, PEAK_RATE * Math.min((done + 1) / (WARM_UP * lessons.length), 1 - due));
    reporter.progress('Training the parser', done + 1, lessons.length);
    await hearSignals();
  }
  const weights = Object.fromEntries([...trainer.kept].map(([name, matrix]) => [name, matrix.save()]));
  return {
    grammar: grammars[0],
    width,
    features,
    tags: main.taggers[0].tags.names,
    labels: main.labels.names,
    weights,
  };
}
