import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { PairReply, SearchReply } from '../../server/api.js';
import type { PageProps } from '../app.js';
import { useReply } from '../client.js';
import type { Outcome } from '../corrections/history.js';
import { useTabHistory } from '../corrections/this-tab.js';
import { useShortcuts, useWindowEvent } from '../hooks.js';
import { PAGE_SIZE } from '../parts/controls.js';
import { Await } from '../parts/states.js';
import { hrefWith, type Route, setParams } from '../route.js';
import { HitList } from './hit-list.js';
import { matchIn, opening, SHOWING_LIST } from './pair-address.js';
import { usePairList } from './pair-list.js';
import { PairView } from './pair-view.js';
import { SEARCH_PARAMS, SearchForm } from './search-form.js';
import type { Match } from './selection.js';

/** With no search, the list turns to the page of the pair that the address names. */
function withPageOfPair(params: Route['params'], pairCount: number): Route['params'] {
  const pair = Number(params.pair) - 1;
  const turns = pair >= PAGE_SIZE && pair < pairCount && SEARCH_PARAMS.every((name) => !params[name]);
  return turns ? { ...params, offset: String(pair - (pair % PAGE_SIZE)) } : params;
}

function matchOf(pair: PairReply, params: Route['params'], result: SearchReply | undefined): Match | undefined {
  const hit = result?.hits.find((listed) => listed.pair === pair.pair);
  return matchIn(pair, params.spans) ?? (hit && { spans: hit.spans, link: hit.links.at(0) });
}

export function TreesPage({ info: { languages, pairCount }, params: given }: PageProps): VNode {
  const params = withPageOfPair(given, pairCount ?? 0);
  const list = usePairList(params);
  const { result, current } = list;
  const pair = useReply<PairReply>(current === undefined ? undefined : `pairs/${current}`);
  const section = useRef<HTMLElement>(null);

  const reload = async (outcome?: Outcome): Promise<void> => {
    const address = location.hash;
    const [listed] = await Promise.all([result.reload(), pair.reload()]);
    if (!outcome || location.hash !== address) return;
    const { kind, step } = outcome;
    const isShown = step.pair === current && !list.isTurning;
    // An undo or redo shows the pair that it changed, and Review moves on after an approval.
    if (kind !== 'edit' && !isShown && step.address) location.assign(step.address);
    if (kind === 'edit' && isShown && step.action === 'approve' && params.status === 'unapproved') {
      if (!list.step(1, listed)) list.step(-1, listed);
    }
  };
  const history = useTabHistory(reload);
  // Another tab may have made corrections meanwhile.
  useWindowEvent('focus', () => reload());

  const [undo, redo] = [() => history.undo(), () => history.redo()];
  useShortcuts({ u: undo, 'Ctrl+z': undo, y: redo, 'Ctrl+y': redo, 'Ctrl+Shift+z': redo }, { subject: section });
  const turn = (by: 1 | -1): void => {
    // A narrow window that shows only the list first opens the pair that is marked in it.
    if (current !== undefined && !section.current?.checkVisibility()) setParams(opening(current + 1));
    else list.step(by);
  };
  useShortcuts(list.isStale ? {} : { j: () => turn(1), k: () => turn(-1) }, { repeat: true });

  return (
    <main class={`trees ${params.pair && !params.list ? 'showing-pair' : ''}`}>
      <aside>
        <SearchForm params={params} languages={languages} />
        <Await reply={result}>
          {(data) => (
            <HitList result={data} query={list.query} params={params} languages={languages} current={current} />
          )}
        </Await>
      </aside>
      <section ref={section}>
        <a class="back" href={hrefWith(SHOWING_LIST)}>
          ← All pairs
        </a>
        {current !== undefined && list.query !== undefined && (
          <Await reply={pair}>
            {(data) => (
              <PairView
                key={`${data.pair} ${data.fingerprint} ${list.query}`}
                pair={data}
                languages={languages}
                params={params}
                match={matchOf(data, params, result.data)}
                leaving={list.isTurning || data.pair !== current}
              />
            )}
          </Await>
        )}
      </section>
    </main>
  );
}
