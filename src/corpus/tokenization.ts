import type { SegmenterData } from '../text/segmenter/segmenter.js';
import type { TokenizerOptions } from '../text/tokenizer.js';
import type { Side, Sides } from './corpus.js';

/** How a corpus was cut into tokens, beyond its languages' rules. A treebank or model keeps this, to cut more text alike. */
export interface Tokenization {
  /** Characters that are letters in each language, beside those that Unicode calls so. */
  readonly letters?: Sides<string>;
  /** The learnt word boundaries of each side's parser. */
  readonly segmenters?: Sides<SegmenterData | undefined>;
}

export function tokenizingOfSide({ letters, segmenters }: Tokenization, side: Side): TokenizerOptions {
  return { letters: letters?.[side], segmenter: segmenters?.[side] };
}
