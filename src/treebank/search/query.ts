import type { Span } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';

/** What a link's source and target nodes cover: one word, or a phrase of several. */
export const LINK_SHAPES = ['word-word', 'phrase-phrase', 'word-phrase', 'phrase-word'] as const;
export type LinkShape = (typeof LINK_SHAPES)[number];

/**
 * With words alone, a pair matches if it holds them. With any other condition, it needs one link that meets
 * them all, and whose nodes hold the words.
 */
export interface TreebankQuery {
  /** Adjacent words, in any letter case, with or without their accents; `*` stands for any run of characters. */
  readonly words?: Partial<Sides<readonly string[]>>;
  /** `NP`, `NP|PP`, `V*` or `!NP`. */
  readonly labels?: Partial<Sides<string>>;
  readonly shape?: LinkShape;
  /** The linked nodes cover the words and no others. */
  readonly exact?: boolean;
  readonly minConfidence?: number;
  readonly maxConfidence?: number;
}

export interface SearchOptions {
  /** `confidence` puts the least confident pairs first. Ties, and the default, follow the corpus. */
  readonly order?: 'corpus' | 'confidence';
  /** Limits the search to the pairs that it accepts. */
  readonly among?: (pair: number) => boolean;
  /** Default: 0. */
  readonly offset?: number;
  /** Default: 20. */
  readonly limit?: number;
}

export interface SearchHit {
  readonly pair: number;
  /** The mean over the matching links, or over all links in a search for words alone; 0 if there are none. */
  readonly confidence: number;
  /** The node numbers of each matching link; empty in a search for words alone. */
  readonly links: readonly Sides<number>[];
  /** The tokens that matched. */
  readonly spans: Sides<readonly Span[]>;
}

export interface LabelPairCount extends Sides<string> {
  readonly count: number;
}

export interface SearchResult {
  readonly pairCount: number;
  /** Links that meet every condition. */
  readonly linkCount: number;
  /** The most frequent label pairs among those links. */
  readonly labelPairs: readonly LabelPairCount[];
  /** The page that was asked for. */
  readonly hits: readonly SearchHit[];
}
