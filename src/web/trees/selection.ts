import type { Span } from '../../core/rows.js';
import { mapSides, SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import type { NodeReply, PairReply } from '../../server/api.js';

/** A word link has no confidence, and is never ill-formed. */
export type Link = Sides<number> & Partial<PairReply['links'][number]>;

/** A pair with the nodes and links that a view shows: those of its trees, or of its words. */
export interface Layer extends Omit<PairReply, 'links'> {
  readonly kind?: 'word';
  readonly links: readonly Link[];
}

/** At most one node number on each side. */
export type Selection = Partial<Sides<number>>;

/** What a search or an address points out in a pair. It is lit, but no key acts on it until the user picks it. */
export interface Match {
  readonly link?: Sides<number>;
  readonly spans: Sides<readonly Span[]>;
}

export function isPair(selection: Selection): selection is Sides<number> {
  return selection.source !== undefined && selection.target !== undefined;
}

export const isEmpty = ({ source, target }: Selection): boolean => (source ?? target) === undefined;

/** A node on the other side completes a selection, and any other click starts a new one. */
export function toggled(selection: Selection, side: Side, node: number): Selection {
  if (selection[side] === node) return { ...selection, [side]: undefined };
  return isPair(selection) ? { [side]: node } : { ...selection, [side]: node };
}

export function nodesOf(pair: Layer, link: Sides<number>): Sides<NodeReply> {
  return mapSides(pair.nodes, (nodes, side) => nodes[link[side]]);
}

/** The links that touch every selected node. */
export function linksOf(pair: Layer, selection: Selection): Link[] {
  const sides = SIDES.filter((side) => selection[side] !== undefined);
  return sides.length === 0 ? [] : pair.links.filter((link) => sides.every((side) => link[side] === selection[side]));
}

/** The one link that the selection names. A node with several partners names none of them. */
export function selectedLink(pair: Layer, selection: Selection): Link | undefined {
  const links = linksOf(pair, selection);
  return links.length === 1 ? links[0] : undefined;
}

export const TONES = { high: '0.8 and up', middle: '0.5 to 0.8', low: 'under 0.5', manual: 'yours' };

export function toneOf({ confidence, manual }: Pick<Link, 'confidence' | 'manual'>): keyof typeof TONES | 'unscored' {
  if (manual) return 'manual';
  if (confidence === undefined) return 'unscored';
  return confidence >= 0.8 ? 'high' : confidence >= 0.5 ? 'middle' : 'low';
}
