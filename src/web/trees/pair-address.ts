import type { Span } from '../../core/rows.js';
import { SIDES, type Sides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import { href, type Params } from '../route.js';
import { type Match, nodesOf } from './selection.js';

export const spansParam = (spans: Sides<Span>): string =>
  SIDES.map((side) => `${spans[side].start}-${spans[side].end}`).join('.');

/** People count pairs from 1, in the address too. */
export function pairHref(pair: number, spans?: Sides<Span>): string {
  return href('trees', { pair: pair + 1, spans: spans && spansParam(spans) });
}

/** With this parameter, a narrow window shows the list, with the address's pair marked in it. */
export const SHOWING_LIST: Params = { list: 'shown' };

/** The changes to the address that open a pair of the list, or without one leave the choice to the list. */
export function opening(pair?: number | 'first' | 'last'): Params {
  return { pair, spans: undefined, list: undefined };
}

/** The words that an address points at, with the link between the nodes over exactly them, if there is one. */
export function matchIn(pair: PairReply, param = ''): Match | undefined {
  const [, ...edges] = (/^(\d+)-(\d+)\.(\d+)-(\d+)$/.exec(param) ?? []).map(Number);
  if (edges.length === 0) return undefined;
  return {
    spans: { source: [{ start: edges[0], end: edges[1] }], target: [{ start: edges[2], end: edges[3] }] },
    link: pair.links.find((link) => spansParam(nodesOf(pair, link)) === param),
  };
}
