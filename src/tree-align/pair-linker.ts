import { Column } from '../core/columns.js';
import type { DiskArray } from '../core/disk-array.js';
import { type Rows, RowsBuilder, type Span, sliceRows } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { packLink } from '../corpus/links.js';
import type { TreeLinks } from '../treebank/treebank.js';
import { type LinkPosteriors, slicePosteriors } from '../word-align/alignment.js';
import { NodeList } from './node-list.js';

/** Linking costs the product of the two trees' sizes, so a pair with a larger tree is left unlinked. */
export const MAX_LINKED_NODES = 1000;

/** A run of sentence pairs, with all that is known of each. */
export interface PairRun<D extends DiskArray = never> {
  readonly words: Sides<Rows<Int32Array, D>>;
  readonly nodes: Sides<Rows<Uint16Array, D>>;
  readonly posteriors?: LinkPosteriors<D>;
}

export function sliceRun({ words, nodes, posteriors }: PairRun<DiskArray>, span: Span): PairRun {
  return {
    words: mapSides(words, (rows) => sliceRows(rows, span)),
    nodes: mapSides(nodes, (rows) => sliceRows(rows, span)),
    posteriors: posteriors && slicePosteriors(posteriors, span),
  };
}

/** The two trees of one pair at a time. */
export class TreePair implements Sides<NodeList> {
  readonly source: NodeList = new NodeList();
  readonly target: NodeList = new NodeList();

  /** False when the pair cannot be linked: a side is empty, or too large. */
  load({ nodes }: PairRun, pair: number): boolean {
    const { source, target } = this;
    source.load(nodes.source, pair);
    target.load(nodes.target, pair);
    return Math.min(source.count, target.count) > 0 && Math.max(source.count, target.count) <= MAX_LINKED_NODES;
  }
}

/** Collects each pair's links in any order. A repeated link counts once. */
export class TreeLinksBuilder {
  private readonly links = new RowsBuilder(Uint32Array);
  private readonly confidence = new Column(Float32Array);
  /** The open pair's links, ascending. */
  private readonly open: { readonly link: number; readonly confidence: number }[] = [];

  add(source: number, target: number, confidence: number): void {
    const { open } = this;
    const link = packLink(source, target);
    let at = open.length;
    while (at > 0 && open[at - 1].link >= link) at--;
    if (open[at]?.link !== link) open.splice(at, 0, { link, confidence });
  }

  endPair(): void {
    for (const { link, confidence } of this.open.splice(0)) {
      this.links.push(link);
      this.confidence.push(confidence);
    }
    this.links.endRow();
  }

  build(): TreeLinks {
    return { links: this.links.build(), confidence: this.confidence.build() };
  }
}

export interface PairLinker {
  /** Adds one pair's links to the open row of `links`. */
  link(run: PairRun, pair: number, links: TreeLinksBuilder): void;
}

export function linkRun(linker: PairLinker, run: PairRun): TreeLinks {
  const links = new TreeLinksBuilder();
  for (let pair = 0; pair + 1 < run.words.source.offsets.length; pair++) {
    linker.link(run, pair, links);
    links.endPair();
  }
  return links.build();
}
