import type { DiskArray } from '../core/disk-array.js';
import { loneTask } from '../core/executor.js';
import { rowCount, type Span } from '../core/rows.js';
import { type EncodedText, type ParallelCorpus, pairCount, type Sides } from './corpus.js';
import { describeOrigin, type PairOrigins } from './origins.js';
import { learnPairEvidence, type PairEvidence } from './pair-evidence.js';

/** A run of pairs whose sides do not belong together. */
export interface Slip extends Span {
  /** The translation of source sentence `i` is target sentence `i + offset`. Absent if none was found nearby. */
  readonly offset?: number;
}

/** All in nats. One pair can say only so much, so that neither a free translation nor a lucky match decides a run. */
const STRONGEST_VOTE = 4;
/** Taken off each vote: translations score well above 0, so a pair without evidence leans to its bad neighbours. */
const VOTE_BIAS = 0.5;
const SWITCH_COST = 3;
/** What a run must gain at another offset, or else lose where it is, to be reported. */
const SLIPPED_GAIN = 16;
const UNRELATED_LOSS = 30;
const FARTHEST_OFFSET = 50;
/** Pairs on which offsets are tried. */
const PROBED_PAIRS = 30;

const vote = (evidence: number): number => Math.max(-STRONGEST_VOTE, Math.min(STRONGEST_VOTE, evidence));

function sumOver({ start, end }: Span, value: (pair: number) => number): number {
  let sum = 0;
  for (let pair = start; pair < end; pair++) sum += value(pair);
  return sum;
}

/** The runs on the best path through two states, in step and out of step (Viterbi; a tie stays in step). */
function suspectRuns(scores: Float32Array): Span[] {
  // How far the best path that ends in step is ahead of the best that ends out of step.
  const leads = new Float32Array(scores.length);
  let lead = SWITCH_COST;
  scores.forEach((score, pair) => {
    lead = Math.max(-SWITCH_COST, Math.min(SWITCH_COST, lead)) + (score === 0 ? 0 : vote(score) - VOTE_BIAS);
    leads[pair] = lead;
  });
  const runs: Span[] = [];
  let end = lead < 0 ? scores.length : undefined;
  for (let pair = scores.length - 1; pair >= 0; pair--) {
    if (end === undefined && leads[pair] < -SWITCH_COST) end = pair + 1;
    if (end === undefined || (pair > 0 && leads[pair - 1] < SWITCH_COST)) continue;
    runs.push({ start: pair, end });
    end = undefined;
  }
  return runs.reverse();
}

/** The last pair, going from `from` in steps of `step` but not to `limit`, up to which the gains add up best. */
function furthestGain(from: number, step: 1 | -1, limit: number, gain: (pair: number) => number): number {
  let best = { pair: from - step, total: 0 };
  let total = 0;
  for (let pair = from; pair !== limit && total > best.total - SLIPPED_GAIN; pair += step) {
    total += gain(pair);
    if (total > best.total) best = { pair, total };
  }
  return best.pair;
}

/** A known offset tells far more than a poor score, so a slipped run is then grown, but not back past `earliest`. */
function judgeRun(run: Span, earliest: number, scores: Float32Array, evidence: PairEvidence): Slip | undefined {
  const shifted = (pair: number, offset: number): number =>
    pair + offset in scores ? evidence(pair, pair + offset) : 0;
  if (run.end - run.start < 3) return undefined;
  const probed = { start: run.start, end: Math.min(run.end, run.start + PROBED_PAIRS) };
  let best = { offset: 0, total: 0 };
  for (let distance = 1; distance <= FARTHEST_OFFSET; distance++) {
    for (const offset of [distance, -distance]) {
      const sum = sumOver(probed, (pair) => vote(shifted(pair, offset)));
      if (sum > best.total) best = { offset, total: sum };
    }
  }
  const { offset } = best;
  if (best.total > SLIPPED_GAIN / 4) {
    const gain = (pair: number): number => vote(shifted(pair, offset)) - vote(scores[pair]);
    const start = furthestGain(run.start - 1, -1, earliest - 1, gain);
    const end = furthestGain(run.end, 1, scores.length, gain) + 1;
    const grown = { start, end };
    // Among many offsets one will fit a few pairs by luck, so a far one must explain more.
    const needed = SLIPPED_GAIN + 2 * Math.log2(Math.abs(offset));
    const fit = sumOver(grown, (pair) => vote(shifted(pair, offset)));
    if (fit > needed / 3 && sumOver(grown, gain) > needed) return { start, end, offset };
  }
  return sumOver(run, (pair) => vote(scores[pair])) < -UNRELATED_LOSS ? run : undefined;
}

export interface MatchReport {
  /** For each pair, the evidence that its sides translate each other, in nats. */
  readonly scores: Float32Array;
  readonly slips: Slip[];
}

/** Scores every pair, and finds the runs where the sides have slipped. Give it the corpus before any filter. */
export function matchPairs(corpus: ParallelCorpus<DiskArray>): MatchReport {
  const evidence = learnPairEvidence(corpus);
  const scores = new Float32Array(pairCount(corpus)).map((_, pair) => evidence(pair, pair));
  const slips: Slip[] = [];
  for (const { start, end } of suspectRuns(scores)) {
    const earliest = slips.at(-1)?.end ?? 0;
    const slip = judgeRun({ start: Math.max(start, earliest), end }, earliest, scores, evidence);
    if (slip) slips.push(slip);
  }
  return { scores, slips };
}

export function describeOffset({ offset }: Slip): string {
  if (offset === undefined) return 'the sides do not match';
  const distance = `${Math.abs(offset)} ${Math.abs(offset) === 1 ? 'place' : 'places'}`;
  return `the sides have slipped, and each translation stands ${distance} too ${offset > 0 ? 'late' : 'early'}`;
}

/** Where a corpus has slipped, for a warning. There must be at least one slip. */
export function describeSlips(slips: readonly Slip[], origins: PairOrigins): string {
  const longest = slips.reduce((best, slip) => (slip.end - slip.start > best.end - best.start ? slip : best));
  const others = slips.length > 1 ? ` This is the longest of ${slips.length} such runs.` : '';
  const where = `for ${longest.end - longest.start} pairs from ${describeOrigin(origins, longest.start)}`;
  return `${where}, ${describeOffset(longest)}.${others}`;
}

export const slipsTask = loneTask(
  'Matching the sides',
  (corpus: ParallelCorpus<DiskArray>) => matchPairs(corpus).slips,
);

/** For each of `count` pairs, 1 if it lies in one of the runs. */
export function inRuns(runs: readonly Span[], count: number): Uint8Array {
  const marks = new Uint8Array(count);
  for (const { start, end } of runs) marks.fill(1, start, end);
  return marks;
}

/** For sides of unequal length: the pair at which they drift apart. Of several faults it finds one. */
export function findDrift(sides: Sides<EncodedText<DiskArray>>): number {
  const evidence = learnPairEvidence(sides);
  const [sources, targets] = [rowCount(sides.source.sentences), rowCount(sides.target.sentences)];
  const pairs = Math.min(sources, targets);
  // After the last fault the files agree again when their ends are lined up, which sharpens the estimate.
  const fromEnd = new Float64Array(pairs + 1);
  for (let pair = pairs - 1; pair >= 0; pair--) {
    fromEnd[pair] = fromEnd[pair + 1] + vote(evidence(pair + sources - pairs, pair + targets - pairs));
  }
  let best = { pair: 0, total: Number.NEGATIVE_INFINITY };
  let fromStart = 0;
  for (let pair = 0; pair <= pairs; pair++) {
    const total = fromStart + Math.max(0, fromEnd[pair]);
    if (total >= best.total) best = { pair, total };
    if (pair < pairs) fromStart += vote(evidence(pair, pair));
  }
  return best.pair;
}
