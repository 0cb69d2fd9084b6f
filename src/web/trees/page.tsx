import type { VNode } from 'preact';
import type { PairReply, SearchReply } from '../../server/api.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import { useSettled, useShortcuts, useWindowEvent } from '../hooks.js';
import { PAGE_SIZE } from '../parts/controls.js';
import { Await } from '../parts/states.js';
import { hrefWith, queryString, setParams } from '../route.js';
import { HitList } from './hit-list.js';
import { linkOver, spansIn } from './pair-address.js';
import { PairView } from './pair-view.js';
import { SEARCH_PARAMS, SearchForm } from './search-form.js';

export function TreesPage({ info: { languages }, params }: PageProps): VNode {
  const query = queryString(Object.fromEntries(SEARCH_PARAMS.map((name) => [name, params[name]])));
  const result = useReply<SearchReply>(`search${useSettled(query)}`);
  const hits = result.data?.hits ?? [];
  // Stepping back over the start of a page asks for the "last" pair of the page before.
  const current = params.pair && params.pair !== 'last' ? Number(params.pair) - 1 : hits.at(params.pair ? -1 : 0)?.pair;
  const pair = useReply<PairReply>(current === undefined ? undefined : `pairs/${current}`);

  const show = (shown: number | undefined): void =>
    setParams({ pair: shown === undefined ? undefined : shown + 1, spans: undefined });
  const step = (by: 1 | -1): void => {
    const next = hits[hits.findIndex((hit) => hit.pair === current) + by];
    const offset = Number(params.offset ?? 0) + by * PAGE_SIZE;
    if (next) show(next.pair);
    else if (offset >= 0 && offset < (result.data?.pairCount ?? 0))
      setParams({ offset, pair: by < 0 ? 'last' : undefined });
  };
  useShortcuts({ j: () => step(1), k: () => step(-1) });
  // Another tab may have made corrections meanwhile.
  useWindowEvent('focus', () => pair.data && pair.reload());

  const onSaved = async (approved: boolean): Promise<void> => {
    // An edit may move the pair in the list or out of it, and it must stay in view all the same.
    setParams({ pair: (current ?? 0) + 1 });
    await Promise.all([pair.reload(), result.reload()]);
    if (approved && params.status === 'unapproved') show(undefined);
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
        <a class="back" href={hrefWith({ pair: undefined, spans: undefined })}>
          ← All pairs
        </a>
        {current !== undefined && (
          <Await reply={pair}>
            {(data) => (
              <PairView
                key={`${data.pair} ${data.fingerprint}`}
                pair={data}
                languages={languages}
                params={params}
                spans={spans}
                selected={linkOver(data, spans) ?? hits.find((hit) => hit.pair === data.pair)?.links[0] ?? {}}
                onSaved={onSaved}
              />
            )}
          </Await>
        )}
      </section>
    </main>
  );
}
