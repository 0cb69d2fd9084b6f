import { row } from '../core/rows.js';
import { mapSides, pairTokens, type Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../corpus/links.js';
import { type Tree, unpackNodes } from '../syntax/trees.js';
import type { NodeLink } from '../tree-align/linked-pairs.js';
import type { ParallelTreebank } from '../tree-align/treebank.js';
import { linksConflict } from '../tree-align/well-formed.js';
import type { Edit, LinkChange } from './correction.js';
import { findNode } from './node-address.js';

export interface EditableLink extends NodeLink {
  /** A person added or confirmed it. */
  readonly manual: boolean;
}

export type PairStatus = 'automatic' | 'edited' | 'approved';

/** One sentence pair's links, unpacked so that edits can be played over them. */
export class PairEditor {
  readonly tokens: Sides<readonly string[]>;
  /** By node number. */
  readonly nodes: Sides<readonly Tree[]>;
  status: PairStatus = 'automatic';
  /** The edits that were played, oldest first. */
  readonly edits: Edit[] = [];
  private readonly byPackedLink = new Map<number, EditableLink>();

  constructor(
    private readonly treebank: ParallelTreebank,
    private readonly pair: number,
  ) {
    const { corpus, trees, treeLinks } = treebank;
    this.tokens = pairTokens(corpus, pair);
    this.nodes = mapSides(trees, (its) => unpackNodes(its, pair));
    for (const [index, link] of row(treeLinks.links, pair).entries()) {
      const confidence = treeLinks.confidence[treeLinks.links.offsets[pair] + index];
      this.byPackedLink.set(link, { source: linkSource(link), target: linkTarget(link), confidence, manual: false });
    }
  }

  /** By source, then by target. */
  get links(): EditableLink[] {
    return [...this.byPackedLink.values()].sort((a, b) => a.source - b.source || a.target - b.target);
  }

  /** The other links with which this one would be ill-formed. */
  conflictsOf(link: Sides<number>): EditableLink[] {
    const packed = packLink(link.source, link.target);
    return [...this.byPackedLink]
      .filter(([other]) => linksConflict(this.treebank.trees, this.pair, packed, other))
      .map(([, other]) => other);
  }

  /** Makes the changes whose nodes still exist, and gives the others. */
  play(edit: Edit): LinkChange[] {
    const links = edit.changes.map((change) => this.locate(change, edit.tokens));
    const unfit = edit.changes.filter((_, index) => !links[index]);
    // An approval vouches for the links as a whole, so it lapses when one of them has lost its node.
    const approves = edit.approves && unfit.length === 0;
    if (approves) this.drop(this.links.filter((link) => !link.manual));
    for (const [index, link] of links.entries()) if (link) this.change(link, edit.changes[index]);
    if (approves) this.status = 'approved';
    else if (this.status === 'automatic' && unfit.length < links.length) this.status = 'edited';
    this.edits.push(edit);
    return unfit;
  }

  private locate(change: LinkChange, tokensThen: Edit['tokens']): Sides<number> | undefined {
    const { source, target } = mapSides(this.nodes, (nodes, side) =>
      findNode(nodes, this.tokens[side], change[side], tokensThen[side]),
    );
    return source === undefined || target === undefined ? undefined : { source, target };
  }

  private change(link: Sides<number>, { action, keepConflicts }: LinkChange): void {
    if (action === 'remove') {
      this.drop([link]);
      return;
    }
    if (!keepConflicts) this.drop(this.conflictsOf(link).filter((other) => !other.manual));
    this.byPackedLink.set(packLink(link.source, link.target), { ...link, confidence: 1, manual: true });
  }

  private drop(links: readonly Sides<number>[]): void {
    for (const { source, target } of links) this.byPackedLink.delete(packLink(source, target));
  }
}
