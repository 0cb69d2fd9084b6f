import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { HitReply, PairReply, SearchReply } from '../../server/api.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import { useSettled, useShortcuts, useWindowEvent } from '../hooks.js';
import { PAGE_SIZE } from '../parts/controls.js';
import { Await } from '../parts/states.js';
import { hrefWith, queryString, type Route, setParams } from '../route.js';
import { formatCount } from '../wording.js';
import { HitList } from './hit-list.js';
import { linkOver, spansIn } from './pair-address.js';
import { PairView } from './pair-view.js';
import { SEARCH_PARAMS, SearchForm } from './search-form.js';

/** With no search, the list turns to the page of the pair that the address names. */
function withPageOfPair(params: Route['params'], pairCount: number): Route['params'] {
  const pair = Number(params.pair) - 1;
  const turns = pair >= PAGE_SIZE && pair < pairCount && SEARCH_PARAMS.every((name) => !params[name]);
  return turns ? { ...params, offset: String(pair - (pair % PAGE_SIZE)) } : params;
}

export function TreesPage({ info: { languages, pairCount }, params: given }: PageProps): VNode {
  const params = withPageOfPair(given, pairCount ?? 0);
  const query = queryString(Object.fromEntries(SEARCH_PARAMS.map((name) => [name, params[name]])));
  const settledQuery = useSettled(query);
  const result = useReply<SearchReply>(`search${settledQuery}`);
  const hits = result.data?.hits ?? [];
  const listIsStale = result.loading || settledQuery !== query;
  // The pair that the list offers, which stays until a new list is in. Stepping back a page asks for its "last".
  const offered = useRef<{ query?: string; pair?: number }>({});
  if (!listIsStale) offered.current = { query, pair: hits.at(params.pair === 'last' ? -1 : 0)?.pair };
  const current = params.pair && params.pair !== 'last' ? Number(params.pair) - 1 : offered.current.pair;
  const pair = useReply<PairReply>(current === undefined ? undefined : `pairs/${current}`);

  const show = (hit: HitReply | undefined): void => setParams({ pair: hit && hit.pair + 1, spans: undefined });
  const step = (by: 1 | -1): void => {
    const next = hits[hits.findIndex((hit) => hit.pair === current) + by];
    const offset = Number(params.offset ?? 0) + by * PAGE_SIZE;
    const hasPage = offset >= 0 && offset < (result.data?.pairCount ?? 0);
    if (next) show(next);
    else if (hasPage) setParams({ offset, pair: by < 0 ? 'last' : undefined });
  };
  useShortcuts(listIsStale ? {} : { j: () => step(1), k: () => step(-1) }, { repeat: true });
  // Another tab may have made corrections meanwhile.
  useWindowEvent('focus', pair.reload);

  // Review moves on after an approval, so it offers the way back to one that was a slip.
  const [approval, setApproval] = useState<{ readonly pair: number; readonly next?: number }>();
  const onAnswered = async (approved: boolean): Promise<void> => {
    const [listed] = await Promise.all([result.reload(), pair.reload()]);
    if (!approved || params.status !== 'unapproved' || current === undefined) return;
    setApproval({ pair: current, next: listed?.hits[0]?.pair });
    show(listed?.hits[0]);
  };

  const spans = spansIn(params.spans);
  return (
    <main class={`trees ${params.pair ? 'showing-pair' : ''}`}>
      <aside>
        <SearchForm params={params} languages={languages} />
        <Await reply={result}>
          {(data) => <HitList result={data} params={params} languages={languages} current={current} />}
        </Await>
      </aside>
      <section>
        <a class="back" href={hrefWith({ pair: undefined, spans: undefined, offset: params.offset })}>
          ← All pairs
        </a>
        {approval && approval.next === current && (
          <p class="notice" role="status">
            Approval of pair {formatCount(approval.pair + 1)} saved.
            <a href={hrefWith({ pair: approval.pair + 1 })} onClick={() => setApproval(undefined)}>
              Back to it
            </a>
          </p>
        )}
        {current !== undefined && offered.current.query !== undefined && (
          <Await reply={pair}>
            {(data) => (
              <PairView
                key={`${data.pair} ${data.fingerprint} ${offered.current.query}`}
                pair={data}
                languages={languages}
                params={params}
                spans={spans}
                selected={linkOver(data, spans) ?? hits.find((hit) => hit.pair === data.pair)?.links[0] ?? {}}
                onAnswered={onAnswered}
              />
            )}
          </Await>
        )}
      </section>
    </main>
  );
}
