import { row } from '../../core/rows.js';
import { mapSides, pairTokens, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../corpus/links.js';
import { type Tree, unpackNodes } from '../../syntax/trees.js';
import type { NodeLink } from '../../tree-align/linked-pairs.js';
import { linksConflict } from '../../tree-align/well-formed.js';
import type { ParallelTreebank } from '../treebank.js';
import type { Edit, LinkChange } from './correction.js';
import { findNode } from './node-address.js';

export interface EditableLink extends NodeLink {
  /** A person added or confirmed it. */
  readonly manual: boolean;
}

export type PairStatus = 'automatic' | 'edited' | 'approved';

export const packed = ({ source, target }: Sides<number>): number => packLink(source, target);

export const sameLink = (a: Sides<number>, b: Sides<number>): boolean => packed(a) === packed(b);

/** One sentence pair's links, unpacked so that edits can be played over them. */
export class PairEditor {
  readonly tokens: Sides<readonly string[]>;
  /** By node number. */
  readonly nodes: Sides<readonly Tree[]>;
  status: PairStatus = 'automatic';
  /** The edits that were played, oldest first. */
  readonly edits: Edit[] = [];
  hasWordEdits = false;
  private readonly byPackedLink = new Map<number, EditableLink>();
  private readonly packedWordLinks: Set<number>;
  /** The packed word links that a person added or confirmed. */
  readonly manualWordLinks = new Set<number>();

  constructor(
    private readonly treebank: ParallelTreebank,
    private readonly pair: number,
  ) {
    const { corpus, trees, treeLinks } = treebank;
    this.tokens = pairTokens(corpus, pair);
    this.packedWordLinks = new Set(row(treebank.wordLinks, pair));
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

  /** Packed, and ascending. */
  get wordLinks(): number[] {
    return [...this.packedWordLinks].sort((a, b) => a - b);
  }

  hasWordLink(tokens: Sides<number>): boolean {
    return this.packedWordLinks.has(packed(tokens));
  }

  /** The other links with which this one would be ill-formed. */
  conflictsOf(link: Sides<number>): EditableLink[] {
    return [...this.byPackedLink.values()].filter((other) => this.areInConflict(link, other));
  }

  areInConflict(link: Sides<number>, other: Sides<number>): boolean {
    return linksConflict(this.treebank.trees, this.pair, packed(link), packed(other));
  }

  /** Makes the changes whose nodes still exist, and gives the others. */
  play(edit: Edit): LinkChange[] {
    const links = edit.changes.map((change) => this.locate(change, edit.tokens));
    const unfit = edit.changes.filter((_, index) => !links[index]);
    // An approval vouches for the links as a whole, so it lapses when one of them has lost its node.
    const approves = edit.approves && unfit.length === 0;
    if (approves) this.drop(this.links.filter((link) => !link.manual));
    for (const [index, link] of links.entries()) {
      const change = edit.changes[index];
      if (link && change.kind === 'word') this.changeWordLink(link, change);
      else if (link) this.change(link, change);
    }
    if (approves) this.status = 'approved';
    this.edits.push(edit);
    return unfit;
  }

  /** The nodes that a change names, or the tokens for a word link, if they still exist. */
  locate(change: LinkChange, tokensThen: Edit['tokens']): Sides<number> | undefined {
    const { source, target } = mapSides(this.nodes, (nodes, side) => {
      const number = findNode(nodes, this.tokens[side], change[side], tokensThen[side]);
      if (number === undefined || change.kind !== 'word') return number;
      const { start, end } = nodes[number];
      return end - start === 1 ? start : undefined;
    });
    return source === undefined || target === undefined ? undefined : { source, target };
  }

  private change(link: Sides<number>, { action, keepConflicts }: LinkChange): void {
    // An approval lasts for as long as its links do.
    const restates = this.byPackedLink.has(packed(link)) === (action === 'add');
    if (this.status !== 'approved' || !restates) this.status = 'edited';
    if (action === 'remove') {
      this.drop([link]);
      return;
    }
    if (!keepConflicts) this.drop(this.conflictsOf(link).filter((other) => !other.manual));
    this.byPackedLink.set(packed(link), { ...link, confidence: 1, manual: true });
  }

  private changeWordLink(tokens: Sides<number>, { action }: LinkChange): void {
    if (this.status !== 'approved' || this.hasWordLink(tokens) !== (action === 'add')) this.status = 'edited';
    for (const links of [this.packedWordLinks, this.manualWordLinks]) {
      if (action === 'add') links.add(packed(tokens));
      else links.delete(packed(tokens));
    }
    this.hasWordEdits = true;
  }

  private drop(links: readonly Sides<number>[]): void {
    for (const link of links) this.byPackedLink.delete(packed(link));
  }
}
