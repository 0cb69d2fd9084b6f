import type { WeightsData } from '../../neural/weights.js';
import type { SegmenterData } from '../../text/segmenter/segmenter.js';
import type { WordFeaturesData } from './word-features.js';

/** What a model predicts for a pair of words: an arc from the first to its head, or a phrase from the first to the last. */
export type Grammar = 'dependency' | 'constituency';

/** A trained tagger and parser. */
export interface ParserData {
  /** Absent if it was trained without one. */
  readonly language?: string;
  readonly grammar: Grammar;
  /** The size of an embedding, and of each LSTM direction's state. */
  readonly width: number;
  /** Learnt word boundaries, if the treebank's script has no spaces. */
  readonly segmenter?: SegmenterData;
  readonly features: WordFeaturesData;
  readonly tags: readonly string[];
  /** Relations, or phrase categories. A unary chain is one label: its categories from the top, joined by `CHAIN`. */
  readonly labels: readonly string[];
  readonly weights: Readonly<Record<string, WeightsData>>;
}

export const CHAIN = '\t';

/** The most tokens that the network reads as one sentence. Decoding is cubic in this. */
export const MAX_PIECE_TOKENS = 150;
