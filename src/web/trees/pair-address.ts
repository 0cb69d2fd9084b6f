import type { Span } from '../../core/rows.js';
import { mapSides, SIDES, type Sides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { href } from '../route.js';
import type { Selection } from './selection.js';

const spansParam = (spans: Sides<Span>): string =>
  SIDES.map((side) => `${spans[side].start}-${spans[side].end}`).join('.');

/** People count pairs from 1, in the address too. */
export function pairHref(pair: number, spans?: Sides<Span>): string {
  return href('trees', { pair: pair + 1, spans: spans && spansParam(spans) });
}

/** The words that an address points at. */
export function spansIn(param = ''): Sides<Span> | undefined {
  const [, ...edges] = (/^(\d+)-(\d+)\.(\d+)-(\d+)$/.exec(param) ?? []).map(Number);
  return edges.length > 0
    ? { source: { start: edges[0], end: edges[1] }, target: { start: edges[2], end: edges[3] } }
    : undefined;
}

/** The link between the nodes over exactly these words, if there is one. */
export function linkOver(pair: PairReply, spans: Sides<Span> | undefined): Selection | undefined {
  const wanted = spans && spansParam(spans);
  return pair.links.find((link) => spansParam(mapSides(pair.nodes, (nodes, side) => nodes[link[side]])) === wanted);
}
