/** A search as people type it: the parameters of `/api/search`, which are also the flags of `twinbank search`. */
import { z } from 'zod';
import { mapSides, SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { tokenizingOfSide } from '../corpus/tokenization.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { splitTokens } from '../text/whitespace.js';
import type { CorrectedTreebank } from '../treebank/corrections/apply.js';
import type { PairStatus } from '../treebank/corrections/pair-editor.js';
import { type PairText, pairText } from '../treebank/pair-text.js';
import { findersOf, MAX_QUERY_WORDS } from '../treebank/search/phrase-finder.js';
import {
  conditionParameter,
  LINK_SHAPES,
  NODE_CONDITIONS,
  type NodeCondition,
  QUERY_FIELDS,
  type SearchHit,
  type SearchResult,
} from '../treebank/search/query.js';
import { streamSearch } from '../treebank/search/treebank-search.js';
import type { ParallelTreebank } from '../treebank/treebank.js';

const MAX_QUERY_LENGTH = 500;

const pattern = z.string().trim().max(MAX_QUERY_LENGTH).optional();
const probability = z.coerce.number().min(0).max(1).optional();
const wholeNumber = z.coerce.number().int().min(0).optional();
const conditions = Object.fromEntries(
  SIDES.flatMap((side) => NODE_CONDITIONS.map((condition) => [conditionParameter(side, condition), pattern])),
) as Record<`${Side}${Capitalize<NodeCondition>}`, typeof pattern>;

export const SEARCH_CHOICES = {
  unlinked: ['source', 'target'],
  shape: LINK_SHAPES,
  status: ['automatic', 'edited', 'approved', 'unapproved'],
  order: ['corpus', 'confidence'],
  count: ['labels', 'relations'],
  format: ['text', 'csv', 'tsv', 'json'],
} as const;

export const SEARCH_PARAMETERS = z.strictObject({
  source: pattern,
  target: pattern,
  ...conditions,
  unlinked: z.enum(SEARCH_CHOICES.unlinked).optional(),
  shape: z.enum(SEARCH_CHOICES.shape).optional(),
  exact: z.stringbool().optional(),
  minConfidence: probability,
  maxConfidence: probability,
  status: z.enum(SEARCH_CHOICES.status).optional(),
  order: z.enum(SEARCH_CHOICES.order).optional(),
  count: z.enum(SEARCH_CHOICES.count).optional(),
  format: z.enum(SEARCH_CHOICES.format).optional(),
  offset: wholeNumber,
  limit: wholeNumber,
});

export type SearchParameters = z.infer<typeof SEARCH_PARAMETERS>;

export type ShownHit = SearchHit & PairText & { readonly status: PairStatus };

export interface ShownResult extends Omit<SearchResult, 'hits'> {
  /** They can be gone through once. */
  readonly hits: Iterable<ShownHit>;
}

/** People type `soup.` for `soup .`, so whatever is neither a pattern nor a word of the corpus is tokenised. */
export function queryWords(treebank: ParallelTreebank, typed: Partial<Sides<string>>): Sides<string[]> {
  const { corpus, languages } = treebank;
  // One word past the limit is enough to be refused, and each costs a pass over the vocabulary.
  return mapSides(findersOf(corpus), (finder, side) =>
    splitTokens(typed[side] ?? '')
      .slice(0, MAX_QUERY_WORDS + 1)
      .flatMap((word) =>
        word.includes('*') || finder.knows(word)
          ? word
          : tokenizerFor(languages[side], tokenizingOfSide(treebank, side))(word),
      ),
  );
}

/** Without a `limit`, it gives every hit. */
export function runSearch({ treebank, edited }: CorrectedTreebank, typed: SearchParameters): ShownResult {
  const { status, limit = Number.POSITIVE_INFINITY } = typed;
  const statusOf = (pair: number): PairStatus => edited.get(pair)?.status ?? 'automatic';
  const among = (pair: number): boolean =>
    status === 'unapproved' ? statusOf(pair) !== 'approved' : statusOf(pair) === status;
  const patterns = NODE_CONDITIONS.map((condition) => [
    QUERY_FIELDS[condition],
    mapSides(treebank.languages, (_, side) => typed[conditionParameter(side, condition)]),
  ]);
  const query = { ...typed, ...Object.fromEntries(patterns), words: queryWords(treebank, typed) };
  const result = streamSearch(treebank, query, { ...typed, limit, among: status && among });
  function* hits(): Generator<ShownHit> {
    for (const hit of result.hits) yield { ...hit, ...pairText(treebank, hit.pair), status: statusOf(hit.pair) };
  }
  return { ...result, hits: hits() };
}
