import type { ParallelCorpus, Sides } from '../corpus/corpus.js';
import type { Links, WordLinks } from '../corpus/links.js';
import type { PairOrigins } from '../corpus/origins.js';
import type { Trees } from '../syntax/trees.js';

export interface TreeLinks {
  /** Links between node numbers. */
  readonly links: Links;
  /** From 0 to 1, one for each of `links.values`. A link that a person made has 1. */
  readonly confidence: Float32Array;
}

/** Parsed sentence pairs with linked subtrees. Every part has one row for each pair. */
export interface ParallelTreebank {
  readonly languages: Sides<string>;
  /** Tokens in their original case. */
  readonly corpus: ParallelCorpus;
  readonly origins: PairOrigins;
  readonly trees: Sides<Trees>;
  readonly wordLinks: WordLinks;
  readonly treeLinks: TreeLinks;
}
