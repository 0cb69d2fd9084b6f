import { concatArrays } from '../core/columns.js';
import type { DiskArray } from '../core/disk-array.js';
import { concatRows, replaceRows, row, selectRows } from '../core/rows.js';
import type { ParallelCorpus, Sides } from '../corpus/corpus.js';
import type { Links, WordLinks } from '../corpus/links.js';
import type { PairOrigins } from '../corpus/origins.js';
import type { Tokenization } from '../corpus/tokenization.js';
import type { Trees } from '../syntax/trees.js';

/** Confidence 1 is kept for the links that a person made. */
export const SUREST_AUTOMATIC_LINK = 0.999;

export interface TreeLinks<D extends DiskArray = never> {
  /** Links between node numbers. */
  readonly links: Links<D>;
  /** From 0 to 1, one for each of `links.values`. A link that a person made has 1. */
  readonly confidence: Float32Array | NoInfer<D>;
}

export interface LinkedTrees<D extends DiskArray = never> {
  readonly trees: Sides<Trees<D>>;
  readonly treeLinks: TreeLinks<D>;
}

/** The whole rows of word links of the pairs in which a person changed one, by pair number. */
export type CorrectedLinks = readonly { readonly pair: number; readonly links: readonly number[] }[];

/** Parsed sentence pairs with linked subtrees. Every part has one row for each pair. */
export interface ParallelTreebank<D extends DiskArray = never> extends Tokenization, LinkedTrees<D> {
  readonly languages: Sides<string>;
  /** Tokens in their original case. */
  readonly corpus: ParallelCorpus<D>;
  readonly origins: PairOrigins;
  readonly wordLinks: WordLinks<D>;
  /** `wordLinks` holds them already. They are never stored: playing the corrections gives them. */
  readonly correctedLinks?: CorrectedLinks;
}

/** A treebank less its word links, which tree files do not hold. */
export type LinkedTreebank = Omit<ParallelTreebank, 'wordLinks'>;

/** The corrections of the chosen pairs, by their places in that choice. */
export function selectCorrectedLinks(corrected: CorrectedLinks, pairs: Uint32Array): CorrectedLinks {
  const byPair = new Map(corrected.map(({ pair, links }) => [pair, links]));
  return [...pairs].flatMap((before, pair) => {
    const links = byPair.get(before);
    return links ? [{ pair, links }] : [];
  });
}

export function withCorrectedLinks(links: WordLinks, corrected: CorrectedLinks): WordLinks {
  return replaceRows(links, new Map(corrected.map((its) => [its.pair, its.links])));
}

/** The links that `links` has for the pairs that were corrected, after their tokens have been moved or swapped. */
export function correctedRowsOf(links: WordLinks, corrected: CorrectedLinks): CorrectedLinks {
  return corrected.map(({ pair }) => ({ pair, links: [...row(links, pair)] }));
}

export function concatTreeLinks(parts: readonly TreeLinks[]): TreeLinks {
  const links = parts.map((part) => part.links);
  return {
    links: concatRows(Uint32Array, links),
    confidence: concatArrays(Float32Array, parts, (part) => part.confidence),
  };
}

export function selectTreeLinks({ links, confidence }: TreeLinks, pairs: Iterable<number>): TreeLinks {
  const beside = { offsets: links.offsets, values: confidence };
  return { links: selectRows(links, pairs), confidence: selectRows(beside, pairs).values };
}
