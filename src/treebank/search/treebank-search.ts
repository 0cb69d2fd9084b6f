import { UsageError } from '../../core/errors.js';
import { rowLength } from '../../core/rows.js';
import { mapSides, pairCount, SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import { firstNode, NO_PARENT, nodeSpan } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { MatchCounts, NO_NODE } from './match-counts.js';
import { NodeFilter } from './node-filter.js';
import { nodeIndexOf } from './node-index.js';
import { findersOf, MAX_QUERY_WORDS, type Phrase } from './phrase-finder.js';
import { nodePatterns, type SearchHit, type SearchOptions, type SearchResult, type TreebankQuery } from './query.js';

const COUNTS_SHOWN = 12;
/** A hit's sort key is its confidence in this many steps, and then its pair number. Both fit one double. */
const CONFIDENCE_STEPS = 2 ** 20;
const PAIR_RANGE = 2 ** 32;
const NO_MATCH = -1;

/** Hears of each match in a pair. Its nodes count through the nodes of all pairs. */
interface Matches {
  add(source: number, target: number): void;
}

const asksOfNodes = (query: TreebankQuery, side: Side): boolean =>
  Object.values(nodePatterns(query, side)).some(Boolean);

function asksOfLinks({ shape, minConfidence = 0, maxConfidence = 1 }: TreebankQuery): boolean {
  return shape !== undefined || minConfidence > 0 || maxConfidence < 1;
}

/** One query over one treebank. */
class Search {
  private readonly phrases: Sides<Phrase | undefined>;
  private readonly filters: Sides<NodeFilter>;
  /** False if the query asks for words alone, so that a pair needs no matching link. */
  private readonly needsMatch: boolean;
  private readonly unlinked: Side | undefined;
  private readonly minConfidence: number;
  private readonly maxConfidence: number;
  /** For each node number, 1 more than the last pair in which it had a link. */
  private readonly linkedIn = new Uint32Array(NO_PARENT);

  constructor(
    private readonly treebank: ParallelTreebank,
    query: TreebankQuery,
  ) {
    const { unlinked, exact = false, minConfidence = 0, maxConfidence = 1 } = query;
    if (unlinked && (asksOfLinks(query) || asksOfNodes(query, unlinked === 'source' ? 'target' : 'source'))) {
      throw new UsageError(
        'A node with no link has no partner, shape or confidence. Leave those conditions out; the other side may have words.',
      );
    }
    this.phrases = mapSides(findersOf(treebank.corpus), (finder, side) => {
      const words = query.words?.[side] ?? [];
      if (words.length > MAX_QUERY_WORDS) throw new UsageError(`Search for at most ${MAX_QUERY_WORDS} words a side.`);
      return words.length > 0 ? finder.matching(words) : undefined;
    });
    this.filters = mapSides(this.phrases, (phrase, side) => new NodeFilter(treebank, query, side, phrase));
    this.unlinked = unlinked;
    this.needsMatch =
      Boolean(unlinked) || exact || asksOfLinks(query) || SIDES.some((side) => asksOfNodes(query, side));
    // Confidence is stored in single precision, where 0.7 is a little under the double 0.7.
    this.minConfidence = Math.fround(minConfidence);
    this.maxConfidence = Math.fround(maxConfidence);
  }

  /** Tells of the pair's matches, and gives its confidence, or `NO_MATCH`. */
  visit(pair: number, matches: Matches): number {
    const { filters, unlinked } = this;
    const { corpus } = this.treebank;
    if (rowLength(corpus.source.sentences, pair) === 0 || rowLength(corpus.target.sentences, pair) === 0)
      return NO_MATCH;
    if (!filters.source.enter(pair) || !filters.target.enter(pair)) return NO_MATCH;
    return unlinked ? this.visitUnlinked(pair, unlinked, matches) : this.visitLinks(pair, matches);
  }

  describe(pair: number, confidence: number): SearchHit {
    const { unlinked } = this;
    const found: Sides<number>[] = [];
    const firsts = mapSides(this.treebank.trees, (trees) => firstNode(trees, pair));
    const add = (source: number, target: number): void =>
      void found.push({ source: source - firsts.source, target: target - firsts.target });
    if (this.needsMatch) this.visit(pair, { add });
    const spans = mapSides(this.treebank.trees, (trees, side) => {
      const matched = unlinked && unlinked !== side ? [] : found;
      return this.phrases[side]?.allIn(pair) ?? matched.map((match) => nodeSpan(trees, pair, match[side]));
    });
    if (!unlinked) return { pair, confidence, links: found, spans };
    return { pair, confidence, links: [], nodes: found.map((match) => match[unlinked]), spans };
  }

  private visitLinks(pair: number, matches: Matches): number {
    const { filters, needsMatch, minConfidence, maxConfidence } = this;
    const { links, confidence } = this.treebank.treeLinks;
    const { offsets, values } = links;
    const firstSource = firstNode(this.treebank.trees.source, pair);
    const firstTarget = firstNode(this.treebank.trees.target, pair);
    let count = 0;
    let sum = 0;
    for (let index = offsets[pair] | 0, end = offsets[pair + 1] | 0; index < end; index++) {
      const source = firstSource + linkSource(values[index]);
      const target = firstTarget + linkTarget(values[index]);
      const isSure = confidence[index] >= minConfidence && confidence[index] <= maxConfidence;
      if (isSure && filters.source.passes(source) && filters.target.passes(target)) matches.add(source, target);
      else if (needsMatch) continue;
      count++;
      sum += confidence[index];
    }
    return count > 0 ? sum / count : needsMatch ? NO_MATCH : 0;
  }

  private visitUnlinked(pair: number, side: Side, matches: Matches): number {
    const { links, confidence } = this.treebank.treeLinks;
    const { linkedIn } = this;
    const [filter, isSource] = [this.filters[side], side === 'source'];
    let sum = 0;
    for (let index = links.offsets[pair]; index < links.offsets[pair + 1]; index++) {
      linkedIn[isSource ? linkSource(links.values[index]) : linkTarget(links.values[index])] = pair + 1;
      sum += confidence[index];
    }
    const trees = this.treebank.trees[side];
    const [first, end] = [firstNode(trees, pair), firstNode(trees, pair + 1)];
    let found = false;
    for (let node = first; node < end; node++) {
      if (linkedIn[node - first] === pair + 1 || !filter.passes(node)) continue;
      matches.add(isSource ? node : NO_NODE, isSource ? NO_NODE : node);
      found = true;
    }
    return found ? sum / Math.max(1, rowLength(links, pair)) : NO_MATCH;
  }
}

/** As `searchTreebank`, but each hit is described only when it is asked for, so that all of them need little memory. */
export function streamSearch(
  treebank: ParallelTreebank,
  query: TreebankQuery,
  { order = 'corpus', among, offset = 0, limit = 20, count }: SearchOptions = {},
): Omit<SearchResult, 'hits'> & { readonly hits: Iterable<SearchHit> } {
  const search = new Search(treebank, query);
  const counts = new MatchCounts(treebank.trees);
  const keys = new Float64Array(pairCount(treebank.corpus));
  let found = 0;
  for (let pair = 0; pair < keys.length; pair++) {
    if (among && !among(pair)) continue;
    counts.startPair(pair);
    const confidence = search.visit(pair, counts);
    if (confidence !== NO_MATCH) keys[found++] = Math.round(confidence * CONFIDENCE_STEPS) * PAIR_RANGE + pair;
  }
  const sorted = keys.subarray(0, found);
  if (order === 'confidence') sorted.sort();
  function* hits(): Generator<SearchHit> {
    for (const key of sorted.subarray(offset, offset + limit)) {
      yield search.describe(key % PAIR_RANGE, Math.floor(key / PAIR_RANGE) / CONFIDENCE_STEPS);
    }
  }
  return {
    pairCount: found,
    linkCount: query.unlinked ? 0 : counts.total,
    ...(query.unlinked && { nodeCount: counts.total }),
    labelPairs: counts.labels.list().slice(0, count === 'labels' ? undefined : COUNTS_SHOWN),
    relationPairs: counts.relations.list().slice(0, count === 'relations' ? undefined : COUNTS_SHOWN),
    hits: hits(),
  };
}

/** Finds sentence pairs by their words, and links or unlinked nodes by their annotation, shape and confidence. */
export function searchTreebank(
  treebank: ParallelTreebank,
  query: TreebankQuery,
  options: SearchOptions = {},
): SearchResult {
  const result = streamSearch(treebank, query, options);
  return { ...result, hits: [...result.hits] };
}

/** A larger treebank makes each part of its index when a search first needs it, which spares memory and start-up. */
const MOST_PAIRS_PREPARED = 200_000;

/** Does now what the first searches of a treebank would have to wait for. */
export function prepareSearch(treebank: ParallelTreebank): void {
  if (pairCount(treebank.corpus) > MOST_PAIRS_PREPARED) return;
  for (const side of SIDES) nodeIndexOf(treebank.trees[side]).complete();
  findersOf(treebank.corpus);
}
