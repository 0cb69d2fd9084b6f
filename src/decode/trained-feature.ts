import type { Executor } from '../core/executor.js';
import type { ParallelCorpus, Sides } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import type { Weights } from './model.js';

/** What a feature may learn from. */
export interface FeatureInputs {
  /** With the word ids of the phrase table that the feature is used with. */
  readonly corpus: ParallelCorpus;
  readonly links: WordLinks;
  /** Clusterings of the target words: the number of classes, and each word's class. */
  readonly classes: readonly { readonly count: number; readonly ofWords: Uint16Array }[];
  /** Each word's usual tag in the treebank, as a number. Without a treebank, all have the same. */
  readonly tags: Sides<Uint16Array>;
  /** Count thresholds for an n-gram model, by order. */
  readonly prune?: readonly number[];
  readonly seed: number;
}

/** A feature that a recipe switches on by name. Its file also holds its data and its scoring. */
export interface TrainedFeature<Data, Prepared = unknown> {
  /** The mean of weights tuned on Europarl, between English and German and Spanish. A tiny corpus keeps them. */
  readonly startingWeights: Weights;
  /** Trained once, for the final model and all the tuning folds. Otherwise each of them has its own. */
  readonly isShared?: boolean;
  /** Left out of a model that has no source parser. */
  readonly readsTrees?: boolean;
  /** Work for a single thread, which is done while the features before this one are trained. */
  prepare?(inputs: FeatureInputs, executor: Executor): Promise<Prepared>;
  train(inputs: FeatureInputs, executor: Executor, prepared: Prepared): Data[] | Promise<Data[]>;
}
