import type { Rows } from '../core/rows.js';
import type { ParallelCorpus } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import type { LinkedTrees } from '../treebank/treebank.js';
import type { LexiconData } from '../word-align/lexicon.js';
import type { ExtraScore } from './extra-scores.js';
import type { ReorderingModel } from './phrase-table.js';
import type { Smoothing } from './smoothing.js';

/** Word pairs (exactly 1:1) and phrase pairs (the rest), from the corpus's word links and from the treebank. */
export const PAIR_KINDS = ['wc', 'pc', 'wt', 'pt'] as const;
export type PairKind = (typeof PAIR_KINDS)[number];

/** A corpus with the links that phrase pairs are extracted from. */
export interface PhraseInputs {
  readonly corpus: ParallelCorpus;
  /**
   * One or more alignments of the corpus. An instance counts by the share of them that yield it. The first also gives
   * treebank pairs their inner links and orientations.
   */
  readonly wordLinks: readonly WordLinks[];
  /** For lexical weights. Default: counted from `wordLinks`. */
  readonly lexicon?: LexiconData;
  readonly treebank?: LinkedTrees;
}

export interface ExtractionOptions {
  /** Default: all that the inputs allow. */
  readonly kinds?: readonly PairKind[];
  /** Words on either side of a pair from word links. Default: 7. */
  readonly maxLength?: number;
  /** Words on either side of a pair from tree links. Default: 20. */
  readonly maxTreeLength?: number;
  /** Also takes each link of a word with several links as a word pair: Moses's `--SingleWordHeuristic`. */
  readonly singleWords?: boolean;
  /** Sentence pairs to treat as absent, for cross-validation. */
  readonly leaveOut?: Iterable<number>;
}

/** How phrase pairs are extracted, scored and pruned. */
export interface PhraseOptions extends ExtractionOptions {
  /** Default: `none`. */
  readonly smoothing?: Smoothing;
  /** Default: no reordering scores. */
  readonly reordering?: ReorderingModel;
  /** Smooths orientations towards those of the pair's outer words, not towards a third each. */
  readonly reorderingBackOff?: boolean;
  /** Columns after the standard four. */
  readonly extraScores?: readonly ExtraScore[];
  /** Guesses a one-word pair for each source word that has none. */
  readonly everyWord?: boolean;
  /** Keeps this many pairs for each source phrase. The counts of the others still count. */
  readonly maxTargets?: number;
  /** Drops a pair that occurs once and is longer than this on either side, unless its source is one word. It still counts. */
  readonly maxSingletonLength?: number;
  /**
   * Drops a source phrase that is longer than this if each of its pairs occurs once, which is no evidence beyond chance
   * (Johnson, Martin, Foster and Kuhn 2007). Such a phrase seldom recurs, and shorter pairs cover it. It still counts.
   */
  readonly maxInsignificantLength?: number;
  /** Keeps only the source phrases in these sentences (source word ids), scored as in the whole table. */
  readonly onlyFor?: Rows<Int32Array>;
  /** Rounds scores to 16 bits and drops c(f) and c(e), which halves the table. */
  readonly compact?: boolean;
}

export const DEFAULT_MAX_LENGTH = 7;
export const DEFAULT_MAX_TREE_LENGTH = 20;
