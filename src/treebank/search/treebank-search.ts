import { UsageError } from '../../core/errors.js';
import { KernelHeap } from '../../core/kernel-heap.js';
import { rowLength, type Span } from '../../core/rows.js';
import { mapSides, pairCount, SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import { nodeSpan } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { Block, CANDIDATE_BYTES, type ScanHeap, SIDE_OFFSETS } from './block.js';
import { MatchCounts } from './match-counts.js';
import { NodeFilter } from './node-filter.js';
import { nodeIndexOf } from './node-index.js';
import { findersOf, MAX_QUERY_WORDS, type Phrase } from './phrase-finder.js';
import { nodePatterns, type SearchHit, type SearchOptions, type SearchResult, type TreebankQuery } from './query.js';
import { wasm } from './scan.kernel.generated.js';

const COUNTS_SHOWN = 12;
/** A hit's sort key is its confidence in this many steps, and then its pair number. Both fit one double. */
const CONFIDENCE_STEPS = 2 ** 20;
const PAIR_RANGE = 2 ** 32;
const BLOCK_PAIRS = 128;

const asksOfNodes = (query: TreebankQuery, side: Side): boolean =>
  Object.values(nodePatterns(query, side)).some(Boolean);

function asksOfLinks({ shape, minConfidence = 0, maxConfidence = 1 }: TreebankQuery): boolean {
  return shape !== undefined || minConfidence > 0 || maxConfidence < 1;
}

/** One query over one treebank. */
class Search {
  readonly counts: MatchCounts;
  private readonly heap: ScanHeap = new KernelHeap(wasm);
  /** What lies above this in the heap belongs to one block. */
  private readonly blockStart: number;
  private readonly phrases: Sides<Phrase | undefined>;
  private readonly filters: Sides<NodeFilter>;
  /** False if the query asks for words alone, so that a pair needs no matching link. */
  private readonly needsMatch: boolean;
  private readonly unlinked: Side | undefined;
  private readonly minConfidence: number;
  private readonly maxConfidence: number;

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
    this.filters = mapSides(this.phrases, (phrase, side) => new NodeFilter(this.heap, treebank, query, side, phrase));
    this.unlinked = unlinked;
    this.needsMatch =
      Boolean(unlinked) || exact || asksOfLinks(query) || SIDES.some((side) => asksOfNodes(query, side));
    this.minConfidence = minConfidence;
    this.maxConfidence = maxConfidence;
    this.counts = new MatchCounts(this.heap, treebank, unlinked);
    this.blockStart = this.heap.top;
  }

  /** Leaves the matches of these pairs as the block's candidates. The block lasts until the next call. */
  match(pairs: Span, among?: SearchOptions['among']): { block: Block; count: number } {
    const { heap, filters, unlinked, needsMatch } = this;
    const { corpus, trees, treeLinks } = this.treebank;
    const isOpen = (pair: number): boolean =>
      rowLength(corpus.source.sentences, pair) > 0 &&
      rowLength(corpus.target.sentences, pair) > 0 &&
      (!among || among(pair));
    heap.top = this.blockStart;
    const block = new Block(heap, trees, pairs, isOpen);
    const confidence = block.values({ offsets: treeLinks.links.offsets, values: treeLinks.confidence });
    for (const side of SIDES) filters[side].findWords(block);
    if (unlinked) this.listNodes(block, unlinked);
    else this.listLinks(block, confidence);
    for (const side of unlinked ? [unlinked] : SIDES) filters[side].narrow(block);
    const count = heap.kernel.dropFailed(Number(needsMatch));
    if (needsMatch && !unlinked) heap.kernel.averageCandidates();
    else heap.kernel.averageLinks(block.offsets(treeLinks.links), confidence);
    return { block, count };
  }

  describe(pair: number, confidence: number): SearchHit {
    const { unlinked } = this;
    const found = this.needsMatch ? this.match({ start: pair, end: pair + 1 }).block.candidates() : [];
    const spans = mapSides(this.treebank.trees, (trees, side) => {
      const matched = unlinked && unlinked !== side ? [] : found;
      return this.phrases[side]?.allIn(pair) ?? matched.map((match) => nodeSpan(trees, pair, match[side]));
    });
    if (!unlinked) return { pair, confidence, links: found, spans };
    return { pair, confidence, links: [], nodes: found.map((match) => match[unlinked]), spans };
  }

  private listLinks(block: Block, confidence: number): void {
    const { heap, minConfidence, maxConfidence } = this;
    const { links } = this.treebank.treeLinks;
    const { source, target } = mapSides(this.treebank.trees, ({ nodes }) => block.offsets(nodes));
    const room = heap.take(block.valueCount(links) * CANDIDATE_BYTES);
    const given = [block.offsets(links), block.values(links), confidence];
    // The kernel rounds the bounds to the stored single precision, where 0.7 is a little under the double 0.7.
    heap.kernel.listLinks(room, source, target, ...given, minConfidence, maxConfidence);
  }

  private listNodes(block: Block, side: Side): void {
    const { heap } = this;
    const { links } = this.treebank.treeLinks;
    const { source, target } = mapSides(this.treebank.trees, ({ nodes }) => block.offsets(nodes));
    const [own, other] = side === 'source' ? [source, target] : [target, source];
    const room = heap.take(block.nodeCount(side) * CANDIDATE_BYTES);
    heap.kernel.listNodes(room, own, other, block.offsets(links), block.values(links), SIDE_OFFSETS[side]);
  }
}

/** As `searchTreebank`, but each hit is described only when it is asked for, so that all of them need little memory. */
export function streamSearch(
  treebank: ParallelTreebank,
  query: TreebankQuery,
  { order = 'corpus', among, offset = 0, limit = 20, count }: SearchOptions = {},
): Omit<SearchResult, 'hits'> & { readonly hits: Iterable<SearchHit> } {
  const search = new Search(treebank, query);
  const { counts } = search;
  const keys = new Float64Array(pairCount(treebank.corpus));
  let found = 0;
  let total = 0;
  for (let start = 0; start < keys.length; start += BLOCK_PAIRS) {
    const matched = search.match({ start, end: Math.min(keys.length, start + BLOCK_PAIRS) }, among);
    if (matched.count > 0) counts.add(matched.block);
    total += matched.count;
    matched.block.eachHit((pair, confidence) => {
      keys[found++] = Math.round(confidence * CONFIDENCE_STEPS) * PAIR_RANGE + pair;
    });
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
    linkCount: query.unlinked ? 0 : total,
    ...(query.unlinked && { nodeCount: total }),
    labelPairs: counts.labels.list(count === 'labels' ? Infinity : COUNTS_SHOWN),
    relationPairs: counts.relations.list(count === 'relations' ? Infinity : COUNTS_SHOWN),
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

/** A larger treebank makes its index when a search first needs it, which spares memory and start-up. */
const MOST_PAIRS_PREPARED = 200_000;

/** Does now what the first searches of a treebank would have to wait for. */
export function prepareSearch(treebank: ParallelTreebank): void {
  if (pairCount(treebank.corpus) > MOST_PAIRS_PREPARED) return;
  for (const side of SIDES) nodeIndexOf(treebank.trees[side]).complete();
  findersOf(treebank.corpus);
}
