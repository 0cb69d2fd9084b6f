/** A Viterbi search with few shapes and cheap evidence, which finds roughly where a translation runs. */
import type { Band } from './band.js';
import type { Point } from './group.js';
import { LENGTH_STEPS, type RoughEvidence } from './rough-evidence.js';
import { LONE_SENTENCE, OMISSION_START, OMISSION_STEP } from './shapes.js';

const ONE_TO_ONE = Math.log(0.8);
const ONE_TO_TWO = Math.log(0.08);
/** A lone sentence also stands in for the shapes that this search lacks. */
const LONE = LONE_SENTENCE + 1;
/** Weak evidence must not make it cheaper to skip a translation than to follow it. */
const STEP = OMISSION_STEP - 0.2;

/** How the best path reached a point: an index into `MOVES`, and a bit for each omission that goes on through it. */
const MOVES: readonly Point[] = [
  { source: 1, target: 1 },
  { source: 1, target: 2 },
  { source: 2, target: 1 },
  { source: 1, target: 0 },
  { source: 0, target: 1 },
];
const [PAIR, SPLIT, MERGE, LONE_SOURCE, LONE_TARGET, SOURCE_OMISSION, TARGET_OMISSION] = [0, 1, 2, 3, 4, 5, 6];
const MOVE_BITS = 7;
const SOURCE_GOES_ON = 8;
const TARGET_GOES_ON = 16;

const IMPOSSIBLE = Number.NEGATIVE_INFINITY;

export interface RoughSearch {
  /** The best score in nats at each point of the band's last row. */
  readonly lastRow: Float64Array;
  /** The best path from the band's first point to its last. */
  path(): Point[];
}

function tracePath(band: Band, moves: Uint8Array): Point[] {
  let source = band.source.end;
  let target = band.high(source);
  const path = [{ source, target }];
  let omission: number | undefined;
  for (let index = band.size - 1; index > 0; index = band.indexOf(source, target)) {
    const move: number = omission ?? moves[index] & MOVE_BITS;
    if (move === SOURCE_OMISSION) {
      omission = moves[index] & SOURCE_GOES_ON ? move : undefined;
      source--;
    } else if (move === TARGET_OMISSION) {
      omission = moves[index] & TARGET_GOES_ON ? move : undefined;
      target--;
    } else {
      source -= MOVES[move].source;
      target -= MOVES[move].target;
    }
    path.push({ source, target });
  }
  return path.reverse();
}

/** With `startsAnywhere`, a path may start at any point of the first row, and only `lastRow` has a meaning. */
export function searchRoughly(evidence: RoughEvidence, band: Band, startsAnywhere = false): RoughSearch {
  const { ones, twos, oneToOne, oneToTwo, twoToOne } = evidence;
  const { start, end } = band.source;
  // Rows are indexed by target place less `base`, which leaves two impossible places before the first.
  const base = band.low(start) - 2;
  const newRow = (): Float64Array => new Float64Array(band.high(end) - base + 1).fill(IMPOSSIBLE);
  let [scores, above, twoAbove] = [newRow(), newRow(), newRow()];
  let [gains, gainsAbove] = [newRow().fill(0), newRow().fill(0)];
  const sourceOmitted = newRow();
  const moves = new Uint8Array(band.size);
  let costAbove = 0;
  for (let source = start, index = 0; source <= end; source++) {
    [scores, above, twoAbove] = [twoAbove, scores, above];
    [gains, gainsAbove] = [gainsAbove, gains];
    const [low, high] = [band.low(source), band.high(source)];
    scores.fill(IMPOSSIBLE, band.low(Math.max(start, source - 3)) - base, low - base);
    const targets = { start: Math.max(base + 2, low - 2), end: band.high(Math.min(end, source + 1)) };
    const rowGains = gains.subarray(targets.start + 1 - base, targets.end + 1 - base).fill(0);
    const cost = source > start ? evidence.addWordGains(source - 1, targets, rowGains) : 0;
    const one = ones.source[source] * LENGTH_STEPS;
    const two = twos.source[source] * LENGTH_STEPS;
    let targetOmitted = IMPOSSIBLE;
    for (let target = low; target <= high; target++, index++) {
      const at = target - base;
      const words = gains[at] - cost;
      let best = above[at - 1] + ONE_TO_ONE + oneToOne[one + ones.target[target]] + words;
      let move = PAIR;
      const split = above[at - 2] + ONE_TO_TWO + oneToTwo[one + twos.target[target]] + words + gains[at - 1];
      if (split > best) {
        best = split;
        move = SPLIT;
      }
      const merge =
        twoAbove[at - 1] + ONE_TO_TWO + twoToOne[two + ones.target[target]] + words + gainsAbove[at] - costAbove;
      if (merge > best) {
        best = merge;
        move = MERGE;
      }
      if (above[at] + LONE > best) {
        best = above[at] + LONE;
        move = LONE_SOURCE;
      }
      if (scores[at - 1] + LONE > best) {
        best = scores[at - 1] + LONE;
        move = LONE_TARGET;
      }
      const sourceGoesOn = sourceOmitted[at] > above[at] + OMISSION_START;
      sourceOmitted[at] = (sourceGoesOn ? sourceOmitted[at] : above[at] + OMISSION_START) + STEP;
      if (sourceOmitted[at] > best) {
        best = sourceOmitted[at];
        move = SOURCE_OMISSION;
      }
      const targetGoesOn = targetOmitted > scores[at - 1] + OMISSION_START;
      targetOmitted = (targetGoesOn ? targetOmitted : scores[at - 1] + OMISSION_START) + STEP;
      if (targetOmitted > best) {
        best = targetOmitted;
        move = TARGET_OMISSION;
      }
      scores[at] = source === start && (startsAnywhere || target === low) ? 0 : best;
      moves[index] = move | (sourceGoesOn ? SOURCE_GOES_ON : 0) | (targetGoesOn ? TARGET_GOES_ON : 0);
    }
    costAbove = cost;
  }
  return { lastRow: scores.subarray(band.low(end) - base), path: () => tracePath(band, moves) };
}
