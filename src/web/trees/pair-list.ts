import { useRef } from 'preact/hooks';
import type { SearchReply } from '../../server/api.js';
import { type Loaded, useReply } from '../client.js';
import { useSettled } from '../hooks.js';
import { PAGE_SIZE } from '../parts/controls.js';
import { queryString, type Route, setParams } from '../route.js';
import { neighbourOf, type Place } from './hit-order.js';
import { opening } from './pair-address.js';
import { SEARCH_PARAMS } from './search-form.js';

export interface PairList {
  readonly result: Loaded<SearchReply>;
  /** The search that `result` answers; undefined until the first is in. */
  readonly query: string | undefined;
  /** The result is that of an earlier search. */
  readonly isStale: boolean;
  /** The pair to show. */
  readonly current: number | undefined;
  /** The list is about to offer another pair. */
  readonly isTurning: boolean;
  /** Goes to the next or previous pair of `listed`, and says whether there is one. */
  step(by: 1 | -1, listed?: SearchReply): boolean;
}

/** Where the current pair stood when it was opened. It outlasts the page, for a look at Corrections and back. */
let opened: (Place & { readonly query: string }) | undefined;

/** A search's hits, and the user's place among them. The address names a pair, or the `first` or `last` of a page. */
export function usePairList(params: Route['params']): PairList {
  const query = queryString(Object.fromEntries(SEARCH_PARAMS.map((name) => [name, params[name]])));
  const settledQuery = useSettled(query);
  const result = useReply<SearchReply>(`search${settledQuery}`);
  const hits = result.data?.hits ?? [];
  const isStale = result.loading || settledQuery !== query;

  // The pair that a list offers stays on offer when edits change the list.
  const offer = useRef<{ query?: string; pair?: number }>({}).current;
  if (!isStale && (offer.query !== query || offer.pair === undefined)) {
    offer.query = query;
    offer.pair = hits.at(params.pair === 'last' ? -1 : 0)?.pair;
  }
  const named = Number(params.pair) >= 1 ? Number(params.pair) - 1 : undefined;
  const isTurning = isStale && named === undefined;
  const shown = useRef<number | undefined>(undefined);
  if (!isTurning) shown.current = named ?? offer.pair;
  const { current } = shown;

  const hit = isStale ? undefined : hits.find(({ pair }) => pair === current);
  const isOpened = opened?.query === query && opened.pair === current;
  if (hit && !isOpened) opened = { query, pair: hit.pair, confidence: hit.confidence };

  const step = (by: 1 | -1, listed = result.data): boolean => {
    if (!listed || current === undefined) return false;
    const place = opened?.pair === current ? opened : { pair: current, confidence: -1 };
    const next = neighbourOf(place, listed.hits, by, params.order);
    const offset = Number(params.offset ?? 0) + by * PAGE_SIZE;
    if (next) setParams(opening(next.pair + 1));
    else if (offset < 0 || offset >= listed.pairCount) return false;
    else setParams({ offset, ...opening(by > 0 ? 'first' : 'last') });
    return true;
  };
  return { result, query: offer.query, isStale, current, isTurning, step };
}
