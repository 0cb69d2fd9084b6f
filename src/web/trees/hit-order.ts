import type { SearchHit } from '../../treebank/search/query.js';

/** Where a pair stands in a list of hits. It marks the user's place even after an edit has moved the pair away. */
export type Place = Pick<SearchHit, 'pair' | 'confidence'>;

/** The nearest other pair after a place (`by` 1) or before it (`by` -1), in the order that the search gives. */
export function neighbourOf(
  place: Place,
  hits: readonly Place[],
  by: 1 | -1,
  order: string | undefined,
): Place | undefined {
  const compare = (hit: Place): number =>
    (order === 'confidence' && hit.confidence - place.confidence) || hit.pair - place.pair;
  return (by > 0 ? hits : hits.toReversed()).find((hit) => hit.pair !== place.pair && by * compare(hit) > 0);
}
