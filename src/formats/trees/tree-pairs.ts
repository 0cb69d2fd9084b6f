import type { ParallelCorpus, Sides } from '../../corpus/corpus.js';
import type { PairOrigins } from '../../corpus/origins.js';
import type { Trees } from '../../syntax/trees.js';
import type { TreeLinks } from '../../treebank/treebank.js';

/** What a file of tree pairs holds. */
export interface TreePairs {
  /** Absent when the format does not name them. */
  readonly languages?: Sides<string>;
  readonly corpus: ParallelCorpus;
  readonly origins: PairOrigins;
  /** Undefined for a side that is plain text. */
  readonly trees: Sides<Trees | undefined>;
  /** Rows are empty when the file has no links. */
  readonly treeLinks: TreeLinks;
  /** Pairs that were put together from more than two sentences. */
  readonly joinedPairs?: ReadonlySet<number>;
  /** Pairs whose root on that side is not a node of the file. */
  readonly addedRoots?: Sides<ReadonlySet<number>>;
}
