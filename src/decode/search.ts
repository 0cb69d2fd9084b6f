/**
 * Phrase-based beam search (Koehn 2004), with one stack for each number of covered words, filled lazily as in cube
 * pruning (Huang and Chiang 2007). A stack's candidates are tried from the best estimate down, and the estimate holds
 * everything but the context of the n-gram models. Scores fall into narrow buckets, so nothing is ever sorted or kept
 * in a heap.
 */
import * as beams from './beam.js';
import { bitCount, coverSpan, trailingZeros } from './coverage.js';
import * as edgeLayout from './edges.js';
import { Edges } from './edges.js';
import { Step } from './feature.js';
import { FutureScores } from './future-scores.js';
import * as latticeLayout from './lattice.js';
import { Lattice } from './lattice.js';
import type { SearchSettings } from './model.js';
import type { OptionPool } from './option-pool.js';
import { PrefixOptions } from './prefix-options.js';
import { Ranking } from './ranking.js';
import { ReorderingJudge } from './reordering-limits.js';
import type { Scorer } from './scorer.js';
import { SentenceOptions, type SourceSpan } from './sentence-options.js';
import type { DecoderInput } from './translation.js';

// Module-level copies are folded into the compiled loop.
const { BUCKETS } = beams;
const { NONE, GAP, WINDOW, LAST_END, STATES } = latticeLayout;
const { EDGE_FROM, EDGE_SPAN, EDGE_RANK, EDGE_NEXT, EDGE_FIELDS } = edgeLayout;
const { EDGE_SCORE, EDGE_FUTURE, EDGE_PRIORITY, EDGE_VALUES } = edgeLayout;

/** Candidates tried for each place in the beam. */
const TRIES_PER_PLACE = 7;
/** The share of a hypothesis's handicap in the beam that its candidates inherit in the queue. */
const INHERITED_HANDICAP = 0.6;
/** Buckets above the best estimate, for candidates that context improves. */
const HEADROOM = 128;
/** Buckets in a score difference as large as the sum of the weights. The beam thus ignores the weights' scale. */
const BUCKETS_PER_WEIGHT = 160;

export interface SearchResult {
  /** Valid until the next search. */
  readonly lattice: Lattice;
  readonly goal: number;
  readonly sentence: SentenceOptions;
}

export class Search {
  private readonly lattice: Lattice;
  private readonly ranking: Ranking;
  private readonly step = new Step();
  private readonly bucketsPerScore: number;
  private readonly jumpCost: number;
  private readonly tries: number;
  /** The edges that wait for each stack. */
  private waiting: (Edges | undefined)[] = [];
  private readonly spare: Edges[] = [];
  private future = new FutureScores([], 0);
  private spans: readonly SourceSpan[] = [];
  private keepsAllArcs = false;
  private judge: ReorderingJudge | undefined;
  /** Of the hypothesis that is being expanded, as a score. */
  private handicap = 0;

  // The stack that is being filled
  private firstHypothesis = 0;
  /** The first edge in each bucket. */
  private readonly queue = new Int32Array(BUCKETS);
  private readonly beam: beams.Beam;
  /** Hypotheses by their hash. Those of earlier stacks count as free slots. */
  private readonly slots: Int32Array;

  constructor(
    private readonly scorer: Scorer,
    private readonly pool: OptionPool,
    private readonly settings: SearchSettings,
  ) {
    this.lattice = new Lattice(scorer.stateful.length);
    this.ranking = new Ranking(pool, scorer);
    this.jumpCost = (scorer.scale * settings.expectedJumpCost) / 100;
    this.bucketsPerScore = BUCKETS_PER_WEIGHT / scorer.scale;
    this.tries = settings.beamSize * TRIES_PER_PLACE;
    this.beam = new beams.Beam(settings.beamSize, this.tries);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * this.tries)));
  }

  /** With `keepsAllArcs`, the lattice also holds the derivations that lost in recombination. */
  run(input: DecoderInput, keepsAllArcs: boolean): SearchResult {
    const { lattice, scorer, pool, settings } = this;
    const { tokens, prefix = [] } = input;
    const startStates = scorer.startSentence(input);
    const sentence = new SentenceOptions(input, pool, scorer, this.ranking, settings.maxPhraseLength);
    const prefixOptions = new PrefixOptions(prefix, sentence, pool);
    // The stacks of the prefix come first, one for each of its words.
    const lastStack = prefix.length + tokens.length;
    this.future = new FutureScores(sentence.startingAt, settings.distortionLimit);
    this.spans = sentence.spans;
    this.keepsAllArcs = keepsAllArcs;
    this.judge = input.limits && new ReorderingJudge(input.limits, tokens.length, settings.distortionLimit);
    this.waiting = new Array(lastStack + 1).fill(undefined);
    this.slots.fill(NONE);
    this.start(startStates);

    for (let stack = 0; stack < lastStack; stack++) {
      for (let hypothesis = this.firstHypothesis; hypothesis < lattice.hypothesisCount; hypothesis++) {
        if (stack > 0 && !this.beam.holds(hypothesis - this.firstHypothesis)) continue;
        const handicap = this.beam.handicaps[hypothesis - this.firstHypothesis];
        this.handicap = (INHERITED_HANDICAP * handicap) / this.bucketsPerScore;
        if (stack < prefix.length) this.expandPrefix(hypothesis, stack, prefixOptions, prefix.length, tokens.length);
        else this.expand(hypothesis, stack, sentence.startingAt);
      }
      this.fill(stack + 1);
    }
    return { lattice, goal: this.finish(), sentence };
  }

  private start(states: readonly number[]): void {
    const { lattice } = this;
    lattice.clear();
    lattice.reserve(1);
    lattice.hypotheses.fill(0, 0, STATES).set(states, STATES);
    this.firstHypothesis = lattice.acceptCandidate();
    lattice.scores[0] = 0;
    this.beam.handicaps[0] = 0;
  }

  /** Joins the complete translations in one last hypothesis. */
  private finish(): number {
    const { lattice, scorer } = this;
    lattice.reserve(lattice.hypothesisCount - this.firstHypothesis);
    const goal = lattice.acceptCandidate();
    for (let hypothesis = this.firstHypothesis; hypothesis < goal; hypothesis++) {
      scorer.scores.clear();
      scorer.finish(lattice.hypotheses, hypothesis * lattice.stride + STATES);
      lattice.addArc(goal, hypothesis, NONE, NONE, lattice.scores[hypothesis] + scorer.scores.total);
    }
    return goal;
  }

  /** Adds an edge for each span that may follow the hypothesis. */
  private expand(hypothesis: number, stack: number, startingAt: readonly (readonly SourceSpan[])[]): void {
    this.lattice.beginStep(hypothesis, this.step);
    const lastStart = this.lastStart(startingAt.length);
    for (let start = this.step.gap; start <= lastStart; start++) {
      const spans = startingAt[start];
      const lastEnd = this.lastEnd(start);
      for (let i = 0; i < spans.length && spans[i].end <= lastEnd; i++) {
        this.addEdge(hypothesis, spans[i], stack + spans[i].end - start);
      }
    }
  }

  private expandPrefix(
    hypothesis: number,
    position: number,
    prefix: PrefixOptions,
    length: number,
    words: number,
  ): void {
    const { step } = this;
    this.lattice.beginStep(hypothesis, step);
    const spans = [prefix.insertion(position, step.previousEnd)];
    for (let start = step.gap; start <= this.lastStart(words); start++) {
      spans.push(...prefix.matching(position, start).filter(({ end }) => end <= this.lastEnd(start)));
    }
    for (const span of spans) {
      const reached = position + prefix.targetLength(span);
      const covered = step.gap + bitCount(step.window) + span.end - span.start;
      this.addEdge(hypothesis, span, reached < length ? reached : length + covered);
    }
  }

  /** The gap itself is always within reach, because `lastEnd` never lets a phrase stray too far from it. */
  private lastStart(words: number): number {
    const { gap, previousEnd } = this.step;
    return Math.min(words - 1, Math.min(gap, previousEnd) + this.settings.distortionLimit);
  }

  /** A phrase stops at the next covered word and, unless it fills the gap, where the jump back is still allowed. */
  private lastEnd(start: number): number {
    const { gap, window } = this.step;
    const ahead = window >> (start - gap);
    if (ahead !== 0) return start + trailingZeros(ahead);
    return start === gap ? 0x3fffffff : gap + this.settings.distortionLimit;
  }

  private addEdge(hypothesis: number, span: SourceSpan, stack: number): void {
    const { lattice, scorer, step } = this;
    const { scores } = scorer;
    coverSpan(step, span.start, span.end);
    if (this.judge !== undefined && !this.judge.allows(step)) return;
    scores.clear();
    scorer.scoreJump(lattice.hypotheses, hypothesis * lattice.stride + STATES, step);
    const score = lattice.scores[hypothesis] + scores.total;
    // A phrase that does not end at the gap leaves a jump to be made later.
    const laterJump = span.end === step.nextGap ? 0 : this.jumpCost;
    const thisJump = span.start === step.previousEnd ? 0 : this.jumpCost;
    const future = this.future.after(step.nextGap, step.nextWindow) + scores.expected - laterJump;
    const priority = score + future + span.estimate - thisJump - this.handicap;

    const edges = this.waiting[stack] ?? this.open(stack);
    if (edges.count * EDGE_FIELDS === edges.fields.length) edges.grow();
    const { fields, values } = edges;
    const edge = edges.count++;
    fields[edge * EDGE_FIELDS + EDGE_FROM] = hypothesis;
    fields[edge * EDGE_FIELDS + EDGE_SPAN] = span.id;
    fields[edge * EDGE_FIELDS + EDGE_RANK] = span.firstRank;
    values[edge * EDGE_VALUES + EDGE_SCORE] = score + span.score;
    values[edge * EDGE_VALUES + EDGE_FUTURE] = future;
    values[edge * EDGE_VALUES + EDGE_PRIORITY] = priority;
    if (priority > edges.bestPriority) edges.bestPriority = priority;
  }

  private open(stack: number): Edges {
    const edges = this.spare.pop() ?? new Edges();
    edges.clear();
    this.waiting[stack] = edges;
    return edges;
  }

  private bucketOf(belowBest: number): number {
    const bucket = HEADROOM + belowBest * this.bucketsPerScore;
    return bucket < BUCKETS - 1 ? (bucket > 0 ? bucket | 0 : 0) : BUCKETS - 1;
  }

  /** Turns the best candidates of a stack's edges into its hypotheses. */
  private fill(stack: number): void {
    const { lattice, queue, spans } = this;
    const { estimates } = this.ranking;
    this.firstHypothesis = lattice.hypothesisCount;
    const edges = this.waiting[stack];
    if (!edges) return;
    this.spare.push(edges);
    const { fields, values, bestPriority } = edges;
    queue.fill(NONE);
    for (let edge = edges.count - 1; edge >= 0; edge--) {
      const bucket = this.bucketOf(bestPriority - values[edge * EDGE_VALUES + EDGE_PRIORITY]);
      fields[edge * EDGE_FIELDS + EDGE_NEXT] = queue[bucket];
      queue[bucket] = edge;
    }

    lattice.reserve(this.tries);
    for (let bucket = HEADROOM, tries = this.tries; bucket < BUCKETS && tries > 0; ) {
      const edge = queue[bucket];
      if (edge === NONE) {
        bucket++;
        continue;
      }
      const at = edge * EDGE_FIELDS;
      const span = spans[fields[at + EDGE_SPAN]];
      const rank = fields[at + EDGE_RANK]++;
      queue[bucket] = fields[at + EDGE_NEXT];
      if (rank + 1 < span.endRank) {
        values[edge * EDGE_VALUES + EDGE_PRIORITY] -= estimates[rank] - estimates[rank + 1];
        const later = this.bucketOf(bestPriority - values[edge * EDGE_VALUES + EDGE_PRIORITY]);
        fields[at + EDGE_NEXT] = queue[later];
        queue[later] = edge;
      }
      this.attempt(edges, edge, span, rank);
      tries--;
    }
    this.beam.close(lattice.hypothesisCount - this.firstHypothesis);
  }

  /** Scores one candidate in full, and adds it to the stack. */
  private attempt({ fields, values, bestPriority }: Edges, edge: number, span: SourceSpan, rank: number): void {
    const { lattice, scorer, step } = this;
    const { hypotheses, stride } = lattice;
    const { scores } = scorer;
    const option = this.ranking.options[rank];
    const from = fields[edge * EDGE_FIELDS + EDGE_FROM];
    lattice.beginStep(from, step);
    coverSpan(step, span.start, span.end);
    step.option = option;
    scores.clear();
    scorer.extend(hypotheses, from * stride + STATES, lattice.hypothesisCount * stride + STATES, step);
    const score = values[edge * EDGE_VALUES + EDGE_SCORE] + this.ranking.scores[rank] + scores.total;
    const hypothesis = this.recombine();
    const isBest = score > lattice.scores[hypothesis];
    if (isBest) {
      const outlook = score + scores.expected + values[edge * EDGE_VALUES + EDGE_FUTURE];
      this.beam.buckets[hypothesis - this.firstHypothesis] = this.bucketOf(bestPriority - outlook);
    }
    if (isBest || this.keepsAllArcs) lattice.addArc(hypothesis, from, span.id, option, score);
  }

  /** The candidate's equal in the stack, or the candidate itself as a new hypothesis. */
  private recombine(): number {
    const { lattice, step, slots, firstHypothesis } = this;
    const { hypotheses, stride } = lattice;
    const candidate = lattice.hypothesisCount * stride;
    hypotheses[candidate + GAP] = step.nextGap;
    hypotheses[candidate + WINDOW] = step.nextWindow;
    hypotheses[candidate + LAST_END] = step.end;
    let hash = 0;
    for (let i = GAP; i < stride; i++) hash = Math.imul(hash ^ hypotheses[candidate + i], 0x9e3779b1) ^ (hash >>> 15);
    const mask = slots.length - 1;
    let slot = (hash ^ (hash >>> 16)) & mask;
    for (; slots[slot] >= firstHypothesis; slot = (slot + 1) & mask) {
      const other = slots[slot] * stride;
      let i = GAP;
      while (i < stride && hypotheses[other + i] === hypotheses[candidate + i]) i++;
      if (i === stride) return slots[slot];
    }
    const hypothesis = lattice.acceptCandidate();
    slots[slot] = hypothesis;
    this.beam.add(
      hypothesis - firstHypothesis,
      step.nextGap,
      step.nextWindow,
      step.end,
      this.pool.lastWords[step.option],
    );
    return hypothesis;
  }
}
