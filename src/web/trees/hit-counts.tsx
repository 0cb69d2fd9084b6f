import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SearchReply } from '../../server/api.js';
import { download } from '../client.js';
import { Problem } from '../parts/states.js';
import { queryString, type Route, setParams } from '../route.js';
import { formatCount } from '../wording.js';
import { SEARCH_PARAMS, search } from './search-form.js';

const COUNTS_SHOWN = 6;
const KINDS = { labels: 'Labels', relations: 'Relations' };

interface HitCountsProps {
  readonly result: SearchReply;
  readonly params: Route['params'];
}

/** What each label or relation turns into: the commonest, or all of the kind that the user picks. */
export function HitCounts({ result, params }: HitCountsProps): VNode {
  const [failure, setFailure] = useState<string>();
  const { count, sourceRelation, targetRelation } = params;
  const ofRelations = count ? count === 'relations' : Boolean(sourceRelation || targetRelation);
  const counts = ofRelations ? result.relationPairs : result.labelPairs;
  const condition = ofRelations ? 'Relation' : 'Label';
  const save = (table: string | undefined): void => {
    const asked = Object.fromEntries(SEARCH_PARAMS.map((name) => [name, params[name]]));
    setFailure(undefined);
    download(
      `search${queryString({ ...asked, count: table, offset: undefined, format: 'csv' })}`,
      `${table ?? 'hits'}.csv`,
    ).catch((error: Error) => setFailure(error.message));
  };
  return (
    <>
      <div class="chips">
        {counts.slice(0, count ? undefined : COUNTS_SHOWN).map(({ source, target, count: times }) => (
          <button
            key={`${source} ${target}`}
            type="button"
            onClick={() => search({ [`source${condition}`]: source, [`target${condition}`]: target })}
          >
            {params.unlinked ? source + target : `${source || '∅'}–${target || '∅'}`}{' '}
            <span class="quiet">{formatCount(times)}</span>
          </button>
        ))}
      </div>
      <div class="tools">
        <span class="quiet">Count all</span>
        {Object.entries(KINDS).map(([kind, words]) => (
          <button
            key={kind}
            type="button"
            aria-pressed={count === kind}
            disabled={kind === 'relations' && count !== kind && result.relationPairs.length === 0}
            onClick={() => setParams({ count: count === kind ? undefined : kind })}
          >
            {words}
          </button>
        ))}
        <span class="saves">
          {count && (
            <button type="button" title="Save these counts as CSV" onClick={() => save(count)}>
              Save counts
            </button>
          )}
          <button type="button" title="Save every hit as CSV" onClick={() => save(undefined)}>
            Save hits
          </button>
        </span>
      </div>
      <Problem message={failure} />
    </>
  );
}
