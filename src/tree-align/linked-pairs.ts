import { row } from '../core/rows.js';
import { mapSides, pairCount, type Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { type Tree, unpackNodes } from '../syntax/trees.js';
import { Vocabulary } from '../text/vocabulary.js';
import type { LinkedTreebank } from '../treebank/treebank.js';

export interface NodeLink extends Sides<number> {
  readonly confidence: number;
}

/** One sentence pair of a treebank, as plain objects. */
export interface LinkedPair {
  readonly tokens: Sides<readonly string[]>;
  /** By node number; the first is the whole tree. */
  readonly nodes: Sides<readonly Tree[]>;
  readonly links: readonly NodeLink[];
}

/** The chosen pairs of a treebank, or all of them. */
export function* linkedPairs(treebank: LinkedTreebank, chosen?: Iterable<number>): Generator<LinkedPair> {
  const { corpus, trees, treeLinks } = treebank;
  const vocabularies = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
  for (const pair of chosen ?? new Array(pairCount(corpus)).keys()) {
    yield {
      tokens: mapSides(corpus, (text, side) => vocabularies[side].wordsOf(row(text.sentences, pair))),
      nodes: mapSides(trees, (side) => unpackNodes(side, pair)),
      links: Array.from(row(treeLinks.links, pair), (link, index) => ({
        source: linkSource(link),
        target: linkTarget(link),
        confidence: treeLinks.confidence[treeLinks.links.offsets[pair] + index],
      })),
    };
  }
}
