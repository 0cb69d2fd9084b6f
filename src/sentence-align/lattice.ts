/**
 * The forward-backward algorithm over every way to cut two documents into groups within a band. A path is either
 * between groups, or inside an omission from the source or from the target. Scores are natural logs.
 */
import type { Side, Sides } from '../corpus/corpus.js';
import type { Band } from './band.js';
import type { Point, SentenceGroup } from './group.js';
import { LONE_SENTENCE, OMISSION_START, OMISSION_STEP, SHAPES } from './shapes.js';

export interface Lattice {
  readonly band: Band;
  /** At `point * SHAPES.length + shape`, the score of the group that ends at the point; -∞ if there is none. */
  readonly groups: Float32Array;
  /** For each sentence, what is added to the score of leaving it without a translation. */
  readonly omissions: Sides<Float64Array>;
}

export interface ScoredGroup extends SentenceGroup {
  /** As in `Lattice.groups`; 0 if a side is empty. */
  readonly score: number;
}

/** For each point, the total score of the paths between it and one end, by their state at the point. */
interface PathSums extends Sides<Float64Array> {
  readonly between: Float64Array;
}

const IMPOSSIBLE = Number.NEGATIVE_INFINITY;
/** A group adds to a path's worth only if it is likelier than this, so two guesses do not beat one likely group. */
const GROUP_COST = 0.4;

/** The sentences that a step takes from each side: a shape's, or one sentence with no translation. */
const STEP_SIZES: readonly Point[] = [...SHAPES, { source: 1, target: 0 }, { source: 0, target: 1 }];
const SKIP_STEP: Sides<number> = { source: SHAPES.length, target: SHAPES.length + 1 };

function logSum(a: number, b: number): number {
  const larger = Math.max(a, b);
  const smaller = Math.min(a, b);
  return larger - smaller < 30 ? larger + Math.log1p(Math.exp(smaller - larger)) : larger;
}

function emptySums({ size }: Band): PathSums {
  const empty = (): Float64Array => new Float64Array(size).fill(IMPOSSIBLE);
  return { between: empty(), source: empty(), target: empty() };
}

interface Steps {
  /** A sentence left without a translation, on the way from point `from`. */
  skip(side: Side, sentence: number, from: number, to: number): void;
  pair(shape: number, score: number, from: number, to: number): void;
}

/** Calls back with every step that ends at a point. */
function stepsInto({ band, groups }: Lattice, source: number, target: number, steps: Steps): void {
  const to = band.indexOf(source, target);
  for (let shape = 0; shape < SHAPES.length; shape++) {
    const score = groups[to * SHAPES.length + shape];
    if (score > IMPOSSIBLE)
      steps.pair(shape, score, band.indexOf(source - SHAPES[shape].source, target - SHAPES[shape].target), to);
  }
  const above = band.indexOf(source - 1, target);
  if (above >= 0) steps.skip('source', source - 1, above, to);
  if (target > band.low(source)) steps.skip('target', target - 1, to - 1, to);
}

function walkForward(lattice: Lattice, steps: Steps): void {
  const { band } = lattice;
  for (let source = band.source.start; source <= band.source.end; source++) {
    for (let target = band.low(source); target <= band.high(source); target++)
      stepsInto(lattice, source, target, steps);
  }
}

function walkBackward(lattice: Lattice, steps: Steps): void {
  const { band } = lattice;
  for (let source = band.source.end; source >= band.source.start; source--) {
    for (let target = band.high(source); target >= band.low(source); target--)
      stepsInto(lattice, source, target, steps);
  }
}

function sumForward(lattice: Lattice): PathSums {
  const sums = emptySums(lattice.band);
  const { between } = sums;
  between[0] = 0;
  walkForward(lattice, {
    pair(_, score, from, to) {
      between[to] = logSum(between[to], between[from] + score);
    },
    skip(side, sentence, from, to) {
      const lift = lattice.omissions[side][sentence];
      sums[side][to] = logSum(sums[side][from], between[from] + OMISSION_START) + OMISSION_STEP + lift;
      between[to] = logSum(between[to], logSum(sums[side][to], between[from] + LONE_SENTENCE + lift));
    },
  });
  return sums;
}

/** Also gives each sentence's probability of having no translation. */
function sumBackward(
  lattice: Lattice,
  forward: PathSums,
  total: number,
): { between: Float64Array; unpaired: Sides<Map<number, number>> } {
  const sums = emptySums(lattice.band);
  const { between } = sums;
  const unpaired = { source: new Map<number, number>(), target: new Map<number, number>() };
  between[between.length - 1] = 0;
  walkBackward(lattice, {
    pair(_, score, from, to) {
      between[from] = logSum(between[from], between[to] + score);
    },
    skip(side, sentence, from, to) {
      const lift = lattice.omissions[side][sentence];
      sums[side][from] = logSum(sums[side][to], between[to]) + OMISSION_STEP + lift;
      const onward = logSum(sums[side][from] + OMISSION_START, between[to] + LONE_SENTENCE + lift);
      between[from] = logSum(between[from], onward);
      const through = logSum(forward.between[from] + onward, forward[side][from] + sums[side][from]);
      unpaired[side].set(sentence, (unpaired[side].get(sentence) ?? 0) + Math.exp(through - total));
    },
  });
  return { between, unpaired };
}

/** The path with the most groups that are expected to be right, and the total score of all paths. */
export function likeliestGroups(lattice: Lattice): { groups: ScoredGroup[]; score: number } {
  const { band } = lattice;
  const forward = sumForward(lattice);
  const total = forward.between[band.size - 1];
  const backward = sumBackward(lattice, forward, total);

  const worth = new Float64Array(band.size).fill(IMPOSSIBLE, 1);
  const confidences = new Float32Array(band.size);
  const scores = new Float32Array(band.size);
  const steps = new Uint8Array(band.size);
  const offer = (step: number, score: number, confidence: number, from: number, to: number): void => {
    const value = worth[from] + confidence - GROUP_COST;
    if (value <= worth[to]) return;
    worth[to] = value;
    confidences[to] = Math.min(1, confidence);
    scores[to] = score;
    steps[to] = step;
  };
  walkForward(lattice, {
    pair(shape, score, from, to) {
      offer(shape, score, Math.exp(forward.between[from] + score + backward.between[to] - total), from, to);
    },
    skip(side, sentence, from, to) {
      offer(SKIP_STEP[side], 0, backward.unpaired[side].get(sentence) ?? 0, from, to);
    },
  });

  const groups: ScoredGroup[] = [];
  let source = band.source.end;
  let target = band.high(source);
  for (let point = band.size - 1; point > 0; point = band.indexOf(source, target)) {
    const size = STEP_SIZES[steps[point]];
    groups.push({
      source: { start: source - size.source, end: source },
      target: { start: target - size.target, end: target },
      confidence: confidences[point],
      score: scores[point],
    });
    source -= size.source;
    target -= size.target;
  }
  return { groups: groups.reverse(), score: total };
}
