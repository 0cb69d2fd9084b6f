/**
 * Brackets for one sentence pair. Each span of the leading side (its parser's phrases, or any span with likely edges)
 * finds its best partner on the other side, by word links and by edges. The best pairs are kept while no brackets cross.
 */
import type { Rows } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import type { LinkMass, SentenceSums } from '../link-mass.js';
import type { NodeList } from '../node-list.js';
import { MAX_LINKED_NODES } from '../pair-linker.js';
import type { PhraseEdges } from './phrase-edges.js';

export const K = {
  link: 3,
  cut: 0.5,
  outer: 0.5,
  clip: 2,
  punct: 1.5,
  least: 0,
  lead: 0,
  across: 1,
  inner: 0,
  inside: 0.5,
  cover: 0.3,
  oleast: -3,
};

/** A phrase over the tokens [start, end). `node` is the parsed node that it translates, or -1. */
export interface Bracket {
  readonly start: number;
  readonly end: number;
  readonly node: number;
}

interface SpanPair extends Sides<Bracket> {
  readonly score: number;
}

/** Spans that are found with no parser are at most this long, which keeps the cost of a long sentence in hand. */
const LONGEST_SPAN = 30;
const IMPOSSIBLE = -1000;

/** How well a phrase starts or ends at each word boundary of one sentence. */
export class EdgeScores {
  readonly start: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);
  readonly end: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);

  constructor(private readonly edges: PhraseEdges) {}

  load({ offsets, values }: Rows<Int32Array>, sentence: number, { tokens, length }: SentenceSums): void {
    const { opens, closes } = this.edges;
    const clip = (value: number): number => Math.max(-K.clip, Math.min(K.clip, value));
    for (let i = 0, at = offsets[sentence]; i <= tokens; i++, at++) {
      const wordBefore = i > 0 && length[i] > length[i - 1];
      const wordAfter = i < tokens && length[i + 1] > length[i];
      const closing = wordBefore ? clip(closes[values[at - 1]]) : K.punct;
      const opening = wordAfter ? clip(opens[values[at]]) : K.punct;
      this.start[i] = wordAfter ? K.cut * opening + K.inner * closing : IMPOSSIBLE;
      this.end[i] = wordBefore ? K.across * closing + K.outer * opening : IMPOSSIBLE;
    }
  }
}

export class SpanPairs {
  private pairs: SpanPair[] = [];

  constructor(
    private readonly mass: LinkMass,
    private readonly edges: Sides<EdgeScores>,
  ) {}

  /** The source side leads; `parsed` is its tree, if it has one. */
  select(parsed: NodeList | undefined): Sides<Bracket[]> {
    this.pairs = [];
    if (parsed) this.proposeNodes(parsed);
    else this.proposeSpans();
    const source: Bracket[] = [];
    const target: Bracket[] = [];
    for (const pair of this.pairs.sort((a, b) => b.score - a.score)) {
      if (!fits(pair.target, target) || !(parsed || fits(pair.source, source))) continue;
      source.push(pair.source);
      target.push(pair.target);
    }
    return { source, target };
  }

  private proposeNodes(tree: NodeList): void {
    for (let node = 1; node < tree.count; node++) {
      if (tree.width(node) > 1 && !tree.isUnary(node))
        this.propose(tree.start[node], tree.end[node], node, 0, K.oleast);
    }
  }

  private proposeSpans(): void {
    const { tokens } = this.mass.source;
    const edges = this.edges.source;
    for (let start = 0; start < tokens; start++) {
      for (let end = start + 2; end <= Math.min(tokens, start + LONGEST_SPAN); end++) {
        const score = edges.start[start] + edges.end[end];
        if (score > K.lead) this.propose(start, end, -1, score, K.least);
      }
    }
  }

  /** Finds the partner in one sweep, as a maximum subarray: each word adds its links inside less its links outside. */
  private propose(start: number, end: number, node: number, ownScore: number, least: number): void {
    const { sums, stride, source, target } = this.mass;
    const edges = this.edges.target;
    const from = start * stride;
    const to = end * stride;
    let best = IMPOSSIBLE;
    let bestStart = 0;
    let bestEnd = 0;
    let open = IMPOSSIBLE;
    let openStart = 0;
    for (let j = 0; j < stride; j++) {
      const gain =
        K.link * (2 * (sums[to + j] - sums[from + j]) - target.mass[j]) -
        K.cover * (target.content[j] - target.mass[j]);
      if (open + gain + edges.end[j] > best) {
        best = open + gain + edges.end[j];
        bestStart = openStart;
        bestEnd = j;
      }
      if (edges.start[j] - gain > open) {
        open = edges.start[j] - gain;
        openStart = j;
      }
    }
    const inside = this.mass.inside(start, end, bestStart, bestEnd);
    const touching = source.mass[end] - source.mass[start] + target.mass[bestEnd] - target.mass[bestStart];
    const leaving = touching - 2 * inside;
    const score = ownScore + edges.start[bestStart] + edges.end[bestEnd] - K.link * leaving;
    if (score <= least || inside < K.inside || inside < leaving) return;
    this.pairs.push({ source: { start, end, node }, target: { start: bestStart, end: bestEnd, node }, score });
  }
}

/** Whether a bracket is new and crosses none of the others. */
function fits({ start, end }: Bracket, others: readonly Bracket[]): boolean {
  for (const other of others) {
    if (start === other.start && end === other.end) return false;
    if (
      start < other.start
        ? other.start < end && end < other.end
        : other.start < start && start < other.end && other.end < end
    ) {
      return false;
    }
  }
  return true;
}
