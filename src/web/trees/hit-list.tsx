import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Sides } from '../../corpus/corpus.js';
import type { SearchReply } from '../../server/api.js';
import { Badge, Pager, Segments } from '../parts/controls.js';
import { SentencePair } from '../parts/sentence.js';
import { Empty } from '../parts/states.js';
import { href, hrefWith, type Route } from '../route.js';
import { counted, formatCount } from '../wording.js';
import { HitCounts } from './hit-counts.js';
import { opening } from './pair-address.js';
import { search } from './search-form.js';
import { toneOf } from './selection.js';

const ORDERS = { '': 'In order', confidence: 'Review' };

interface HitListProps {
  readonly result: SearchReply;
  /** The search that `result` answers. */
  readonly query: string | undefined;
  readonly params: Route['params'];
  readonly languages: Sides<string>;
  readonly current: number | undefined;
}

export function HitList({ result, query, params, languages, current }: HitListProps): VNode {
  const list = useRef<HTMLOListElement>(null);
  // A narrow window hides the list while it shows a pair, and so forgets how far it was scrolled.
  useLayoutEffect(() => {
    const hit = list.current?.querySelector('[aria-current=true]');
    if (!hit?.checkVisibility()) return;
    hit.scrollIntoView({ block: 'nearest' });
    if (current === result.hits[0].pair) scrollTo(0, 0);
  }, [current, query, params.pair, params.list]);
  return (
    <>
      <div class="summary">
        <output>
          <b>{counted(result.pairCount, 'pair')}</b>{' '}
          <span class="quiet">
            {result.nodeCount === undefined ? counted(result.linkCount, 'link') : counted(result.nodeCount, 'node')}
          </span>
        </output>
        <span title="Review lists the pairs that are not yet approved, least confident first">
          <Segments
            label="Order"
            name="order"
            value={params.order ?? ''}
            choices={ORDERS}
            onChoose={({ order }) => search({ order, status: order && 'unapproved' })}
          />
        </span>
        <HitCounts result={result} params={params} />
      </div>
      {result.pairCount === 0 && (
        <Empty title="Nothing matches">
          Try fewer words or a wildcard, or <a href={href('trees')}>clear the search</a>.
        </Empty>
      )}
      <ol class="hits" ref={list}>
        {result.hits.map((hit) => (
          <li key={hit.pair}>
            <a href={hrefWith(opening(hit.pair + 1))} aria-current={hit.pair === current}>
              <span class="facts">
                <span>{formatCount(hit.pair + 1)}</span>
                {hit.status !== 'automatic' && <Badge tone="manual">{hit.status}</Badge>}
                <span class={`mean ${toneOf(hit)}`} title="Mean confidence of the links">
                  {hit.confidence.toFixed(2)}
                </span>
              </span>
              <SentencePair tokens={hit.tokens} languages={languages} marked={hit.spans} brief />
            </a>
          </li>
        ))}
      </ol>
      <Pager offset={Number(params.offset ?? 0)} count={result.pairCount} />
    </>
  );
}
