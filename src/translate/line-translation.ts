import type { Span } from '../core/rows.js';
import type { Warning } from '../meaning/warnings.js';
import type { Match } from '../memory/similarity.js';
import type { PhraseOrigin } from '../phrases/phrase-table.js';
import type { Segment } from './segment.js';

/** What is known of a line, and what is wanted beside its translation. */
export interface LineOptions extends Omit<Segment, 'text'> {
  /** The start of the user's own translation, which is then completed. */
  readonly prefix?: string;
  /** The most alternatives to give for each phrase. Default: none. */
  readonly alternatives?: number;
  /** Asks for `nBest`, with this many entries at most. */
  readonly nBest?: number;
  /** Keeps only the best derivation of each wording in `nBest`. */
  readonly distinct?: boolean;
}

/**
 * Where a phrase's translation came from: the phrase `table`, the translation `memory`, a `learnt` pair, the
 * `glossary`, a `guess` at an unknown word, a copy of an `unknown` word, a copied `name`, a `protected` number, code or
 * part of the frame, or the user's `prefix`.
 */
export type PhraseSource =
  'table' | 'memory' | 'learnt' | 'glossary' | 'guess' | 'unknown' | 'name' | 'protected' | 'prefix';

export interface PhraseAlternative {
  readonly text: string;
  readonly origin?: PhraseOrigin;
  /** Its model score out of context. */
  readonly score: number;
}

export interface TracedPhrase {
  /** The least span of `sourceTokens` that holds its words. */
  readonly source: Span;
  /** Those words, ascending. They need not be adjacent, and two phrases may share the parts of a compound. */
  readonly sourcePositions: readonly number[];
  /** In `targetTokens`. */
  readonly target: Span;
  readonly kind: PhraseSource;
  /** For a phrase of the table: whether word links, tree links or both yielded it. */
  readonly origin?: PhraseOrigin;
  /** Whether training never saw the source word, so that it was copied or guessed. */
  readonly unknown: boolean;
  readonly alternatives: readonly PhraseAlternative[];
}

export interface ScoredTranslation {
  readonly translation: string;
  /** The model score, a weighted sum of natural logarithms. A stored translation scores 0. */
  readonly score: number;
  /** What a person should look at. */
  readonly warnings: readonly Warning[];
  readonly targetTokens: readonly string[];
  /** In target order. */
  readonly phrases: readonly TracedPhrase[];
}

/** A line's translation, with the phrases that it was made of. */
export interface LineTranslation extends ScoredTranslation {
  readonly sourceTokens: readonly string[];
  /** The trained or learnt pair whose source is most like this one, if any is at least half like it. */
  readonly match?: Match;
  /** Best first. `values` are the unweighted scores, in the order of the model's weights. */
  readonly nBest?: readonly (ScoredTranslation & { readonly values: readonly number[] })[];
}
