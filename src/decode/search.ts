/**
 * Phrase-based beam search (Koehn 2004), with one stack for each number of covered words, filled lazily as in cube
 * pruning (Huang and Chiang 2007). A stack's candidates are tried from the best estimate down, and the estimate holds
 * everything but the context of the n-gram models. Scores are sorted into narrow buckets, so nothing is ever sorted
 * or kept in a heap. Hypotheses in the bucket at the edge of the beam all stay.
 */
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
import type { Scorer } from './scorer.js';
import { SentenceOptions, type SourceSpan } from './sentence-options.js';
import type { DecoderInput } from './translation.js';

// Module-level copies are folded into the compiled loop.
const { NONE, GAP, WINDOW, LAST_END, STATES } = latticeLayout;
const { EDGE_FROM, EDGE_SPAN, EDGE_RANK, EDGE_NEXT, EDGE_FIELDS } = edgeLayout;
const { EDGE_SCORE, EDGE_FUTURE, EDGE_PRIORITY, EDGE_VALUES } = edgeLayout;

/** Candidates tried for each place in the beam. */
const TRIES_PER_PLACE = 4;
const BUCKETS = 512;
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
  private readonly step = new Step();
  private readonly bucketsPerScore: number;
  private readonly tries: number;
  /** The edges that wait for each stack. */
  private waiting: (Edges | undefined)[] = [];
  private readonly spare: Edges[] = [];
  private future = new FutureScores([], 0);
  private spans: readonly SourceSpan[] = [];
  private keepsAllArcs = false;

  // The stack that is being filled
  private firstHypothesis = 0;
  /** The first edge in each bucket. */
  private readonly queue = new Int32Array(BUCKETS);
  /** The number of hypotheses in each bucket. */
  private readonly histogram = new Int32Array(BUCKETS);
  /** The bucket of each hypothesis, counted from `firstHypothesis`. */
  private readonly buckets: Int32Array;
  /** The last bucket within the beam, and the number of hypotheses up to it. */
  private lastBucket = 0;
  private inBeam = 0;
  /** Hypotheses by their hash. Those of earlier stacks count as free slots. */
  private readonly slots: Int32Array;

  constructor(
    private readonly scorer: Scorer,
    private readonly pool: OptionPool,
    private readonly settings: SearchSettings,
  ) {
    this.lattice = new Lattice(scorer.stateful.length);
    this.bucketsPerScore = BUCKETS_PER_WEIGHT / scorer.scale;
    this.tries = settings.beamSize * TRIES_PER_PLACE;
    this.buckets = new Int32Array(this.tries);
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * this.tries)));
  }

  /** With `keepsAllArcs`, the lattice also holds the derivations that lost in recombination. */
  run(input: DecoderInput, keepsAllArcs: boolean): SearchResult {
    const { lattice, scorer, pool, settings } = this;
    const { tokens, prefix = [] } = input;
    const startStates = scorer.startSentence(input);
    const sentence = new SentenceOptions(input, pool, scorer, settings.maxPhraseLength);
    const prefixOptions = new PrefixOptions(prefix, sentence, pool);
    // The stacks of the prefix come first, one for each of its words.
    const lastStack = prefix.length + tokens.length;
    this.future = new FutureScores(sentence.startingAt, settings.distortionLimit);
    this.spans = sentence.spans;
    this.keepsAllArcs = keepsAllArcs;
    this.waiting = new Array(lastStack + 1).fill(undefined);
    this.slots.fill(NONE);
    this.start(startStates);

    for (let stack = 0; stack < lastStack; stack++) {
      for (let hypothesis = this.firstHypothesis; hypothesis < lattice.hypothesisCount; hypothesis++) {
        if (this.buckets[hypothesis - this.firstHypothesis] > this.lastBucket) continue;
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
    this.buckets[0] = this.lastBucket = 0;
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
    scores.clear();
    scorer.scoreJump(lattice.hypotheses, hypothesis * lattice.stride + STATES, step);
    const score = lattice.scores[hypothesis] + scores.total;
    const future = this.future.after(step.nextGap, step.nextWindow) + scores.expected;
    const priority = score + future + span.estimate;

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
    const { lattice, scorer, step, queue, spans } = this;
    const { scores } = scorer;
    const { ranking, estimates, scores: optionScores } = this.pool;
    this.firstHypothesis = lattice.hypothesisCount;
    const edges = this.waiting[stack];
    if (!edges) return;
    this.spare.push(edges);
    const { fields, values, bestPriority } = edges;
    queue.fill(NONE);
    this.histogram.fill(0);
    this.lastBucket = BUCKETS - 1;
    this.inBeam = 0;
    for (let edge = edges.count - 1; edge >= 0; edge--) {
      const bucket = this.bucketOf(bestPriority - values[edge * EDGE_VALUES + EDGE_PRIORITY]);
      fields[edge * EDGE_FIELDS + EDGE_NEXT] = queue[bucket];
      queue[bucket] = edge;
    }

    lattice.reserve(this.tries);
    const { hypotheses, stride } = lattice;
    for (let bucket = HEADROOM, tries = this.tries; bucket < BUCKETS && tries > 0; ) {
      const edge = queue[bucket];
      if (edge === NONE) {
        bucket++;
        continue;
      }
      tries--;
      const at = edge * EDGE_FIELDS;
      const from = fields[at + EDGE_FROM];
      const span = spans[fields[at + EDGE_SPAN]];
      const rank = fields[at + EDGE_RANK]++;
      const before = values[edge * EDGE_VALUES + EDGE_SCORE];
      const shortfall = bestPriority - values[edge * EDGE_VALUES + EDGE_FUTURE];
      queue[bucket] = fields[at + EDGE_NEXT];
      if (rank + 1 < span.endRank) {
        const later = Math.max(bucket, this.bucketOf(shortfall - before - estimates[ranking[rank + 1]]));
        fields[at + EDGE_NEXT] = queue[later];
        queue[later] = edge;
      }

      lattice.beginStep(from, step);
      coverSpan(step, span.start, span.end);
      step.option = ranking[rank];
      scores.clear();
      scorer.extend(hypotheses, from * stride + STATES, lattice.hypothesisCount * stride + STATES, step);
      const score = before + optionScores[step.option] + scores.total;
      const place = this.bucketOf(shortfall - score - scores.expected);
      if (place > this.lastBucket && !this.keepsAllArcs) continue;
      const hypothesis = this.recombine(place);
      if (hypothesis === NONE) continue;
      if (this.keepsAllArcs || score > lattice.scores[hypothesis]) {
        lattice.addArc(hypothesis, from, span.id, step.option, score);
      }
    }
  }

  /** The candidate's equal in the stack, or the candidate itself as a new hypothesis if it is within the beam. */
  private recombine(bucket: number): number {
    const { lattice, step, slots, firstHypothesis, buckets, histogram } = this;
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
      if (i === stride) break;
    }

    let hypothesis = slots[slot];
    if (hypothesis >= firstHypothesis) {
      const old = buckets[hypothesis - firstHypothesis];
      if (bucket >= old || bucket > this.lastBucket) return hypothesis;
      histogram[old]--;
      if (old <= this.lastBucket) this.inBeam--;
    } else {
      if (bucket > this.lastBucket) return NONE;
      hypothesis = lattice.acceptCandidate();
      slots[slot] = hypothesis;
    }
    buckets[hypothesis - firstHypothesis] = bucket;
    histogram[bucket]++;
    this.inBeam++;
    while (this.inBeam - histogram[this.lastBucket] >= this.settings.beamSize)
      this.inBeam -= histogram[this.lastBucket--];
    return hypothesis;
  }
}
