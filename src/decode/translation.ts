import type { Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { PhraseOrigin } from '../phrases/phrase-table.js';
import type { Tree } from '../syntax/trees.js';
import type { ReorderingLimits } from './reordering-limits.js';

/** A translation of some source words that does not come from the phrase table. */
export interface ExtraOption extends Span {
  /** Any tokens, in or outside the vocabulary. */
  readonly target: readonly string[];
  /** Feature values by score name; probabilities go in as natural logarithms. The others are 0. */
  readonly scores?: Readonly<Record<string, number>>;
  /**
   * Only forced options of this very span may translate these words. Of forced spans that overlap, the one
   * listed first holds.
   */
  readonly forced?: boolean;
  /** It is offered only where the table has no pair that may translate these words. */
  readonly fallback?: boolean;
  /** The table's row for the same pair, whose scores and links it then has too. */
  readonly entry?: number;
  /** Positions inside the pair. Default: every target word goes with the first source word. */
  readonly links?: readonly Sides<number>[];
  /** Beside `target`, each word as it is to be written, where that is known. The decoder only hands them back. */
  readonly spellings?: readonly (string | undefined)[];
  /** Comes back with the chosen phrase. */
  readonly label?: string;
}

/** Something that the translation of one word must have in this sentence. The decoder's `PairGuard` judges it. */
export interface Demand {
  readonly position: number;
  readonly kind: string;
}

/** One sentence to decode, with what constrains its translation. */
/** A translation whose words the cache model rewards. Both weights are from 0 to 1. */
export interface CachedSentence {
  readonly words: readonly string[];
  /** How like the input its source is. */
  readonly closeness: number;
  readonly recency: number;
}

/** One tokenised sentence, with all that the search may or must use for it. */
export interface DecoderInput {
  readonly tokens: readonly string[];
  readonly extraOptions?: readonly ExtraOption[];
  readonly cache?: readonly CachedSentence[];
  readonly tree?: Tree;
  readonly limits?: ReorderingLimits;
  readonly demands?: readonly Demand[];
  /** Target tokens that the translation must start with. */
  readonly prefix?: readonly string[];
  /** The positions of words that a word of the prefix cannot simply stand for. */
  readonly irreplaceable?: readonly number[];
}

/** `unknown` is a copied source word, and `prefix` a word of the given prefix that the table could not produce. */
export type PhraseKind = 'table' | 'extra' | 'unknown' | 'prefix';

export interface PhraseChoice {
  readonly tokens: readonly string[];
  readonly kind: PhraseKind;
  /** The row in the phrase table, or -1. */
  readonly entry: number;
  /** Only for a phrase from the table. */
  readonly origin?: PhraseOrigin;
  /** The extra option's label. */
  readonly label?: string;
  readonly extra?: ExtraOption;
}

export interface TranslatedPhrase extends PhraseChoice {
  readonly source: Span;
  readonly target: Span;
  /** Other options for the same source words, best first by their score out of context. */
  readonly alternatives: readonly (PhraseChoice & { readonly score: number })[];
}

/** One of the decoder's translations, with its score and its phrases. */
export interface Translation {
  readonly tokens: readonly string[];
  /** The sum of weight times value. */
  readonly score: number;
  /** Unweighted, in the order of the model's score names. */
  readonly values: readonly number[];
  /** In target order. */
  readonly phrases: readonly TranslatedPhrase[];
}

/** What the decoder gives beside the best translation. */
export interface TranslateOptions {
  /** The most translations to give. Default: 1. */
  readonly nBest?: number;
  /** Gives only the best derivation of each token sequence. */
  readonly distinct?: boolean;
  /** The most alternatives to give for each phrase. Default: none. */
  readonly alternatives?: number;
}
