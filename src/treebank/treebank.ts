import { Column, RowsColumn } from '../core/columns.js';
import { roomFor, selectRows } from '../core/rows.js';
import type { ParallelCorpus, Sides } from '../corpus/corpus.js';
import type { Links, WordLinks } from '../corpus/links.js';
import type { PairOrigins } from '../corpus/origins.js';
import type { Tokenization } from '../corpus/tokenization.js';
import type { Trees } from '../syntax/trees.js';

/** Confidence 1 is kept for the links that a person made. */
export const SUREST_AUTOMATIC_LINK = 0.999;

export interface TreeLinks {
  /** Links between node numbers. */
  readonly links: Links;
  /** From 0 to 1, one for each of `links.values`. A link that a person made has 1. */
  readonly confidence: Float32Array;
}

/** Parsed sentence pairs with linked subtrees. Every part has one row for each pair. */
export interface ParallelTreebank extends Tokenization {
  readonly languages: Sides<string>;
  /** Tokens in their original case. */
  readonly corpus: ParallelCorpus;
  readonly origins: PairOrigins;
  readonly trees: Sides<Trees>;
  readonly wordLinks: WordLinks;
  readonly treeLinks: TreeLinks;
}

/** A treebank less its word links, which tree files do not hold. */
export type LinkedTreebank = Omit<ParallelTreebank, 'wordLinks'>;

/** Joins the links of runs of pairs as they arrive. */
export class TreeLinksColumn {
  private readonly links: RowsColumn<Uint32Array>;
  private readonly confidence: Column<Float32Array>;

  constructor(pairs: number, links: number) {
    this.links = new RowsColumn(Uint32Array, pairs, links);
    this.confidence = new Column(Float32Array, links);
  }

  get treeLinks(): TreeLinks {
    return { links: this.links.rows, confidence: this.confidence.values };
  }

  append(part: TreeLinks): void {
    this.links.append(part.links);
    this.confidence.append(part.confidence);
  }
}

export function concatTreeLinks(parts: readonly TreeLinks[]): TreeLinks {
  const column = new TreeLinksColumn(...roomFor(parts.map((part) => part.links)));
  for (const part of parts) column.append(part);
  return column.treeLinks;
}

export function selectTreeLinks({ links, confidence }: TreeLinks, pairs: Iterable<number>): TreeLinks {
  const beside = { offsets: links.offsets, values: confidence };
  return { links: selectRows(links, pairs), confidence: selectRows(beside, pairs).values };
}
