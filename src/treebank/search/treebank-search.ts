import { withCapacity } from '../../core/arrays.js';
import { UsageError } from '../../core/errors.js';
import { PairIndex } from '../../core/pair-index.js';
import { rowLength } from '../../core/rows.js';
import { mapSides, pairCount, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import { nodeSpan, type Trees } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { LinkFilter } from './link-filter.js';
import { findersOf, MAX_QUERY_WORDS, type Phrase } from './phrase-finder.js';
import type { LabelPairCount, SearchHit, SearchOptions, SearchResult, TreebankQuery } from './query.js';

const LABEL_PAIRS_SHOWN = 12;
/** A hit's sort key is its confidence in this many steps, and then its pair number. Both fit one double. */
const CONFIDENCE_STEPS = 2 ** 20;
const PAIR_RANGE = 2 ** 32;

class LabelPairCounter {
  total = 0;
  private readonly index = new PairIndex(1024);
  private counts: Uint32Array = new Uint32Array(1024);

  add(source: number, target: number): void {
    const id = this.index.add(source, target);
    if (id === this.counts.length) this.counts = withCapacity(this.counts, id + 1);
    this.counts[id]++;
    this.total++;
  }

  mostFrequent(trees: Sides<Trees>): LabelPairCount[] {
    const { pairs, size } = this.index;
    return Array.from({ length: size }, (_, id) => ({
      source: trees.source.labels[pairs[2 * id]],
      target: trees.target.labels[pairs[2 * id + 1]],
      count: this.counts[id],
    }))
      .sort((a, b) => b.count - a.count)
      .slice(0, LABEL_PAIRS_SHOWN);
  }
}

/** One query over one treebank. */
class Search {
  readonly labelPairs = new LabelPairCounter();
  private readonly phrases: Sides<Phrase | undefined>;
  private readonly filter: LinkFilter;

  constructor(
    private readonly treebank: ParallelTreebank,
    query: TreebankQuery,
  ) {
    this.phrases = mapSides(findersOf(treebank.corpus), (finder, side) => {
      const words = query.words?.[side] ?? [];
      if (words.length > MAX_QUERY_WORDS) throw new UsageError(`Search for at most ${MAX_QUERY_WORDS} words a side.`);
      return words.length > 0 ? finder.matching(words) : undefined;
    });
    this.filter = new LinkFilter(treebank, query, this.phrases);
  }

  /** Counts the pair's matching links, and gives its confidence; -1 if the pair does not match. */
  visit(pair: number): number {
    const { phrases, filter } = this;
    const { corpus, treeLinks } = this.treebank;
    if (rowLength(corpus.source.sentences, pair) === 0 || rowLength(corpus.target.sentences, pair) === 0) return -1;
    if (phrases.source?.firstIn(pair) === -1 || phrases.target?.firstIn(pair) === -1) return -1;
    let count = 0;
    let sum = 0;
    for (let index = treeLinks.links.offsets[pair]; index < treeLinks.links.offsets[pair + 1]; index++) {
      if (filter.passes(pair, index)) this.labelPairs.add(filter.sourceLabel, filter.targetLabel);
      else if (filter.required) continue;
      count++;
      sum += treeLinks.confidence[index];
    }
    return count > 0 ? sum / count : filter.required ? -1 : 0;
  }

  describe(pair: number, confidence: number): SearchHit {
    const { offsets, values } = this.treebank.treeLinks.links;
    const links: Sides<number>[] = [];
    for (let index = offsets[pair]; this.filter.required && index < offsets[pair + 1]; index++) {
      if (!this.filter.passes(pair, index)) continue;
      links.push({ source: linkSource(values[index]), target: linkTarget(values[index]) });
    }
    const spans = mapSides(
      this.treebank.trees,
      (trees, side) => this.phrases[side]?.allIn(pair) ?? links.map((link) => nodeSpan(trees, pair, link[side])),
    );
    return { pair, confidence, links, spans };
  }
}

/** Finds sentence pairs by their words, and links by their labels, shape and confidence, in one pass. */
export function searchTreebank(
  treebank: ParallelTreebank,
  query: TreebankQuery,
  { order = 'corpus', among, offset = 0, limit = 20 }: SearchOptions = {},
): SearchResult {
  const search = new Search(treebank, query);
  const keys = new Float64Array(pairCount(treebank.corpus));
  let found = 0;
  for (let pair = 0; pair < keys.length; pair++) {
    const confidence = among && !among(pair) ? -1 : search.visit(pair);
    if (confidence >= 0) keys[found++] = Math.round(confidence * CONFIDENCE_STEPS) * PAIR_RANGE + pair;
  }
  const hits = keys.subarray(0, found);
  if (order === 'confidence') hits.sort();
  return {
    pairCount: found,
    linkCount: search.labelPairs.total,
    labelPairs: search.labelPairs.mostFrequent(treebank.trees),
    hits: Array.from(hits.subarray(offset, offset + limit), (key) =>
      search.describe(key % PAIR_RANGE, Math.floor(key / PAIR_RANGE) / CONFIDENCE_STEPS),
    ),
  };
}
