/** What is seen only once costs much memory in a large corpus, and adds little there. */
export interface Pruning {
  /** The target words from which it applies. */
  readonly fromWords: number;
  /** See `PhraseOptions`. */
  readonly maxSingletonLength: number;
  /** Count thresholds by order: of the word model, and of the features' n-gram models. */
  readonly wordNgrams?: readonly number[];
  readonly featureNgrams?: readonly number[];
}

export const LARGE_CORPUS_PRUNING: readonly Pruning[] = [
  { fromWords: 1e6, maxSingletonLength: 3, featureNgrams: [0, 0, 0, 1] },
  { fromWords: 5e6, maxSingletonLength: 2, wordNgrams: [0, 0, 1], featureNgrams: [0, 0, 1, 2] },
];
