/**
 * Brackets for one sentence pair. Each likely span of the source side, or each of its parser's phrases, finds its best
 * partner by word links and by edges. A span that translates as a unit scores above one that only looks like a phrase.
 * The best are kept while no brackets cross; the earlier proposal wins a tie.
 */
import type { Side, Sides } from '../../corpus/corpus.js';
import type { LinkMass } from '../link-mass.js';
import type { NodeList } from '../node-list.js';
import { IMPOSSIBLE, type SpanScores } from './span-scores.js';

/** A phrase over the tokens [start, end). `node` is the parsed node that it translates, or -1. */
export interface Bracket {
  readonly start: number;
  readonly end: number;
  readonly node: number;
}

interface Proposal extends Sides<Bracket | undefined> {
  readonly score: number;
}

/** Spans that no parser gave are at most this wide, so a long sentence costs no more for each span. */
const WIDEST_SPAN = 30;
/** Log odds: a span above the first seeks a partner, and a proposal above the second may be kept. */
const LEAST_SEEKING = -2.5;
const LEAST_KEPT = -1.5;
/** The log odds that a parser's phrase stands for. */
const PARSED = 1;
/** A pair scores `PARTNERED`, plus a share of its two spans' log odds, less a cost for the link mass that leaves it. */
const PARTNERED = 2;
const SPAN_SHARE = 0.25;
const LEAVING_COST = 3;
/** What link mass counts against edges in the choice of a partner: more when a parser vouches for the span. */
const MASS_GAIN = 1.5;
const PARSED_MASS_GAIN = 4;
const LEAST_MASS_INSIDE = 0.25;

export class SpanPairs {
  private proposals: Proposal[] = [];

  constructor(
    private readonly mass: LinkMass,
    private readonly scores: Sides<SpanScores>,
  ) {}

  /** `parsed` is the source side's tree, if it has one; then only the target side gets brackets. */
  select(parsed: NodeList | undefined): Sides<Bracket[]> {
    this.proposals = [];
    if (parsed) this.proposeNodes(parsed);
    else this.proposeSpans('source');
    this.proposeSpans('target');
    const kept: Sides<Bracket[]> = { source: [], target: [] };
    for (const { source, target } of this.proposals.sort((a, b) => b.score - a.score)) {
      if ((source && crosses(source, kept.source)) || (target && crosses(target, kept.target))) continue;
      if (source) keep(source, kept.source);
      if (target) keep(target, kept.target);
    }
    return kept;
  }

  private proposeNodes(tree: NodeList): void {
    for (let node = 1; node < tree.count; node++) {
      if (!tree.isWord(node) && !tree.isUnary(node)) this.proposePair(tree.start[node], tree.end[node], node, PARSED);
    }
  }

  private proposeSpans(side: Side): void {
    const scores = this.scores[side];
    for (let start = 0; start < scores.tokens; start++) {
      for (let end = start + 2; end <= Math.min(scores.tokens, start + WIDEST_SPAN); end++) {
        const score = scores.score(start, end);
        if (score > LEAST_SEEKING && side === 'source') this.proposePair(start, end, -1, score);
        if (score <= LEAST_KEPT) continue;
        const bracket = { start, end, node: -1 };
        this.proposals.push(
          side === 'source'
            ? { source: bracket, target: undefined, score }
            : { source: undefined, target: bracket, score },
        );
      }
    }
  }

  /** Finds the partner in one sweep, as a maximum subarray: each word adds its links inside less its links outside. */
  private proposePair(start: number, end: number, node: number, ownScore: number): void {
    const { sums, stride, source, target } = this.mass;
    const scores = this.scores.target;
    const massGain = node < 0 ? MASS_GAIN : PARSED_MASS_GAIN;
    const from = start * stride;
    const to = end * stride;
    let best = IMPOSSIBLE;
    let bestStart = 0;
    let bestEnd = 0;
    let open = IMPOSSIBLE;
    let openStart = 0;
    for (let j = 0; j < stride; j++) {
      const gain = massGain * (2 * (sums[to + j] - sums[from + j]) - target.mass[j]);
      if (open + gain + scores.end[j] > best) {
        best = open + gain + scores.end[j];
        bestStart = openStart;
        bestEnd = j;
      }
      if (scores.start[j] - gain > open) {
        open = scores.start[j] - gain;
        openStart = j;
      }
    }
    const inside = this.mass.inside(start, end, bestStart, bestEnd);
    const leaving = source.mass[end] - source.mass[start] + target.mass[bestEnd] - target.mass[bestStart] - 2 * inside;
    const score = SPAN_SHARE * (ownScore + scores.score(bestStart, bestEnd)) + PARTNERED - LEAVING_COST * leaving;
    if (score <= LEAST_KEPT || inside < Math.max(LEAST_MASS_INSIDE, leaving)) return;
    const partner = { start: bestStart, end: bestEnd, node };
    this.proposals.push({ source: node < 0 ? { start, end, node } : undefined, target: partner, score });
  }
}

function crosses({ start, end }: Bracket, others: readonly Bracket[]): boolean {
  for (const other of others) {
    if (start < other.start && other.start < end && end < other.end) return true;
    if (other.start < start && start < other.end && other.end < end) return true;
  }
  return false;
}

/** A span is kept once, with the first parsed node that claims it. */
function keep(bracket: Bracket, kept: Bracket[]): void {
  const same = kept.findIndex(({ start, end }) => start === bracket.start && end === bracket.end);
  if (same < 0) kept.push(bracket);
  else if (kept[same].node < 0) kept[same] = bracket;
}
