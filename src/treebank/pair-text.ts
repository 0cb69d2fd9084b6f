import { pairTokens, type Sides } from '../corpus/corpus.js';
import { describeOrigin } from '../corpus/origins.js';
import type { LinkedTreebank } from './treebank.js';

export interface PairText {
  readonly pair: number;
  /** The user's id for the pair, or else its file and line. */
  readonly origin: string;
  readonly tokens: Sides<readonly string[]>;
}

export function pairText({ corpus, origins }: LinkedTreebank, pair: number): PairText {
  return { pair, origin: describeOrigin(origins, pair), tokens: pairTokens(corpus, pair) };
}
