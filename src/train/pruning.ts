import type { PhraseOptions } from '../phrases/options.js';

/** What is seen only once takes much room, and adds less the larger the corpus is. */
export interface Pruning {
  /** The target words from which it applies. */
  readonly fromWords: number;
  readonly phrases: Pick<PhraseOptions, 'maxInsignificantLength' | 'maxSingletonLength'>;
  /** Count thresholds by order: of the word model, and of the features' n-gram models. */
  readonly wordNgrams?: readonly number[];
  readonly featureNgrams?: readonly number[];
}

export const BEST_PRUNING: readonly Pruning[] = [
  // The table of a smaller corpus takes under two megabytes.
  { fromWords: 3e4, phrases: { maxInsignificantLength: 3 } },
  { fromWords: 1e6, phrases: { maxSingletonLength: 3 }, featureNgrams: [0, 0, 0, 1] },
  { fromWords: 5e6, phrases: { maxSingletonLength: 2 }, wordNgrams: [0, 0, 1], featureNgrams: [0, 0, 1, 2] },
];
