/**
 * Documents that are too long to search whole are first pinned together. Short passages of the source are each
 * sought in the whole target, and the best chain of their matches is kept, so an omission may be of any length.
 */
import type { Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import { type Band, bandAlong, cornersOf } from './band.js';
import { type Point, spanLength } from './group.js';
import type { RoughEvidence } from './rough-evidence.js';
import { searchRoughly } from './rough-search.js';

/** Points that are searched between two anchors, or in documents that need none. */
const MOST_POINTS = 8_000_000;
const PASSAGE_SENTENCES = 40;
const MOST_PASSAGES = 80;
/** A match may be this many nats worse than its passage's best, as where a document repeats itself. */
const MATCH_MARGIN = 4;
const MATCHES_PER_PASSAGE = 40;
/** Sentences by which an anchor may be wrong. */
const ANCHOR_MARGIN = 50;
/** Nats for each doubling of the sentences that a step of the chain leaves over on one side. */
const DRIFT_COST = 1;

interface Match extends Point {
  /** In nats, less what the best of so many places gets by luck. */
  readonly score: number;
}

/** Where the passage that ends before sentence `source` may end in the target. */
function findMatches(evidence: RoughEvidence, source: number, { start, end }: Span, expected: number): Match[] {
  const corners = cornersOf({ source: { start: source - PASSAGE_SENTENCES, end: source }, target: { start, end } });
  const { lastRow } = searchRoughly(evidence, bandAlong(corners, 0), true);
  const luck = Math.log(end - start) / 2;
  const least = Math.max(luck, lastRow.reduce((best, score) => Math.max(best, score)) - MATCH_MARGIN);
  const matches: Match[] = [];
  lastRow.forEach((score, at) => {
    if (score < least || score <= lastRow[at - 1] || score < lastRow[at + 1]) return;
    matches.push({ source, target: start + at, score: score - luck });
  });
  const distance = ({ target }: Match): number => Math.abs(target - expected);
  return matches.sort((a, b) => distance(a) - distance(b)).slice(0, MATCHES_PER_PASSAGE);
}

/** The best chain from the first match to the last that goes forward on both sides. */
function bestChain(matches: readonly Match[]): Point[] {
  const totals = matches.map((_, index) => (index === 0 ? 0 : Number.NEGATIVE_INFINITY));
  const previous = matches.map(() => -1);
  matches.forEach((match, index) => {
    for (let earlier = 0; matches[earlier].source < match.source; earlier++) {
      const targets = match.target - matches[earlier].target;
      const drift = Math.abs(match.source - matches[earlier].source - targets);
      const total = totals[earlier] + match.score - DRIFT_COST * Math.log2(1 + drift / ANCHOR_MARGIN);
      if (targets < 0 || total <= totals[index]) continue;
      totals[index] = total;
      previous[index] = earlier;
    }
  });
  const chain: Point[] = [];
  for (let index = matches.length - 1; index >= 0; index = previous[index]) chain.push(matches[index]);
  return chain.reverse();
}

/** The band in which to seek the path through two documents. */
export function anchoredBand(evidence: RoughEvidence, documents: Sides<Span>): Band {
  const [first, last] = cornersOf(documents);
  const [sources, targets] = [spanLength(documents.source), spanLength(documents.target)];
  if (sources * targets <= MOST_POINTS) return bandAlong([first, last], 0);
  const passages = Math.min(MOST_PASSAGES, Math.floor(sources / (2 * PASSAGE_SENTENCES)));
  const matches = [{ ...first, score: 0 }];
  for (let passage = 1; passage < passages; passage++) {
    const source = first.source + Math.floor((passage * sources) / passages);
    matches.push(...findMatches(evidence, source, documents.target, first.target + (passage * targets) / passages));
  }
  return bandAlong(bestChain([...matches, { ...last, score: 0 }]), ANCHOR_MARGIN, MOST_POINTS);
}
