/**
 * The paper's score for a node pair, in the two forms of Zhechev and Way (2008):
 *
 *     γ(s,t) = α(t inside | s inside) · α(t outside | s outside) · α(s inside | t inside) · α(s outside | t outside)
 *     score2: α(Y|X) = Π_y Σ_x P(y|x) / (|X| + 1)        score1: α(Y|X) = Π_x Σ_y P(y|x)
 *
 * X and Y both include NULL, whose own factor is 1 when its sum is 0. Probabilities and logarithms are whole numbers,
 * so sums are exact: a zero stays a zero, and repeated words tie.
 */
import { withCapacity } from '../../core/arrays.js';
import { row } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../corpus/links.js';
import { NULL_WORD } from '../../word-align/lexicon.js';
import type { NodeList } from '../node-list.js';
import { MAX_LINKED_NODES, type PairRun } from '../pair-linker.js';
import {
  CERTAIN,
  findSlot,
  mayHold,
  type ProbabilityTable,
  SOURCE_GIVEN_TARGET,
  TARGET_GIVEN_SOURCE,
} from './probability-table.js';

/** Logarithms count in 2⁻²⁰ bits. */
const LOG_BITS = 20;
/** The logarithm of zero: far below any sum of real ones, yet thousands of them add exactly. */
const LOG_ZERO = -(2 ** 41);
/** A score at or below this has a zero factor. */
export const NO_SCORE = LOG_ZERO / 2;

const MANTISSA_BITS = 23;
const STEP_BITS = 12;
const STEPS = 1 << (MANTISSA_BITS - STEP_BITS);
const LOG_STEPS = Int32Array.from({ length: STEPS + 1 }, (_, step) =>
  Math.round(Math.log2(1 + step / STEPS) * 2 ** LOG_BITS),
);
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** log2 plus a constant, read off the float's bits: several times quicker than `Math.log`. */
function shiftedLog(value: number): number {
  float[0] = value;
  const bits = floatBits[0];
  const step = (bits >> STEP_BITS) & (STEPS - 1);
  const low = LOG_STEPS[step];
  const between = ((LOG_STEPS[step + 1] - low) * (bits & ((1 << STEP_BITS) - 1))) >> STEP_BITS;
  return ((bits >> MANTISSA_BITS) << LOG_BITS) + low + between;
}

const LOG_CERTAIN = shiftedLog(CERTAIN);
const LOG_COUNTS = Int32Array.from({ length: MAX_LINKED_NODES + 2 }, (_, count) => shiftedLog(count) - shiftedLog(1));

const logProbability = (sum: number): number => (sum === 0 ? LOG_ZERO : shiftedLog(sum) - LOG_CERTAIN);

/** One direction's probabilities for the words of one pair. */
class PairTable {
  /** P(predicted word | given word), with a row for each source word in both directions. */
  cells: Int32Array = new Int32Array(1024);
  /** P(word | NULL), for the predicted side. */
  readonly fromNull = new Float64Array(MAX_LINKED_NODES);
  /** P(NULL | word), for the given side. */
  readonly toNull = new Float64Array(MAX_LINKED_NODES);
}

/** The two factors of γ whose sums run over the words of one side's nodes, and whose products over the other's. */
class HalfScores {
  /**
   * A row for each node, with a column for each word boundary of the other side. The node's score with the span
   * [start, end) there is `base[node] + gains[row + end] - gains[row + start]`.
   */
  gains: Float64Array = new Float64Array(1024);
  readonly base = new Float64Array(MAX_LINKED_NODES);
  stride = 0;
  /** Running sums down this side's words: a column for each word of the other side, then one for NULL. */
  private sums: Float64Array = new Float64Array(1024);
  /** For each word of the other side, what NULL adds to its sums. */
  private nullTerms: Float64Array = this.sums;
  /** For each word of the other side, the log of its whole sum, and its gain under a node that adds nothing to it. */
  private readonly logsAll = new Float64Array(MAX_LINKED_NODES);
  private readonly gainsAlone = new Float64Array(MAX_LINKED_NODES);

  /** `cells[own * ownStep + other * otherStep]` is the term for a word of this side and one of the other. */
  fill(
    tree: NodeList,
    others: number,
    cells: Int32Array,
    ownStep: number,
    otherStep: number,
    nullTerms: Float64Array,
    nullFactorTerms: Float64Array,
    averaged: boolean,
  ): void {
    const { tokens, count, start, end } = tree;
    const stride = others + 1;
    this.stride = stride;
    this.nullTerms = nullTerms;
    this.sums = withCapacity(this.sums, (tokens + 1) * stride);
    this.gains = withCapacity(this.gains, count * stride);
    const { sums, gains, base, logsAll, gainsAlone } = this;
    for (let other = 0; other <= others; other++) sums[other] = 0;
    for (let own = 0, at = 0; own < tokens; own++, at += stride) {
      for (let other = 0; other < others; other++) {
        sums[at + stride + other] = sums[at + other] + cells[own * ownStep + other * otherStep];
      }
      sums[at + stride + others] = sums[at + others] + nullFactorTerms[own];
    }
    const all = tokens * stride;
    // Most sums over a node are 0, so their two logarithms are the same for every such node.
    let logsOfAll = 0;
    for (let other = 0; other < others; other++) {
      const outside = logProbability(sums[all + other] + nullTerms[other]);
      gainsAlone[other] = logProbability(nullTerms[other]) - outside;
      logsOfAll += outside;
      logsAll[other] = outside;
    }
    for (let node = 0; node < count; node++) {
      if (tree.isUnary(node)) continue;
      const from = start[node] * stride;
      const to = end[node] * stride;
      const width = end[node] - start[node];
      const insideDivisor = averaged ? LOG_COUNTS[width + 1] : 0;
      const outsideDivisor = averaged ? LOG_COUNTS[tokens - width + 1] : 0;
      const first = node * stride;
      let outsideTotal = logsOfAll;
      let gain = 0;
      gains[first] = 0;
      for (let other = 0; other < others; other++) {
        const inside = sums[to + other] - sums[from + other];
        gain += outsideDivisor - insideDivisor;
        if (inside === 0) gain += gainsAlone[other];
        else {
          const outside = logProbability(sums[all + other] - inside + nullTerms[other]);
          outsideTotal += outside - logsAll[other];
          gain += logProbability(inside + nullTerms[other]) - outside;
        }
        gains[first + other + 1] = gain;
      }
      const nullInside = sums[to + others] - sums[from + others];
      const nullOutside = sums[all + others] - nullInside;
      base[node] =
        outsideTotal +
        logProbability(nullInside || CERTAIN) +
        logProbability(nullOutside || CERTAIN) -
        insideDivisor -
        stride * outsideDivisor;
    }
  }

  /** Adds up, over the other side's words [first, last), the share of each one's sum that lies in [start, end). */
  shareInside(start: number, end: number, tokens: number, first: number, last: number): number {
    const { sums, stride, nullTerms } = this;
    let share = 0;
    for (let other = first; other < last; other++) {
      const inside = sums[end * stride + other] - sums[start * stride + other];
      if (inside > 0) share += inside / (sums[tokens * stride + other] + nullTerms[other]);
    }
    return share;
  }
}

export class LexicalScores {
  private readonly targetGivenSource = new PairTable();
  private readonly sourceGivenTarget = new PairTable();
  private readonly overSource = new HalfScores();
  private readonly overTarget = new HalfScores();
  /** The packed positions of the word pairs that pass the table's filter. */
  private possible: Uint32Array = new Uint32Array(1024);

  constructor(
    private readonly table: ProbabilityTable,
    private readonly variant: 1 | 2,
    private readonly trees: Sides<NodeList>,
  ) {}

  /** Prepares the pair whose trees are loaded. */
  load(run: PairRun, pair: number): void {
    const { source, target } = this.trees;
    const { targetGivenSource: forward, sourceGivenTarget: backward } = this;
    const n = source.tokens;
    const m = target.tokens;
    this.lookUp(run, pair);
    this.fillGaps(forward, n, m, m, 1);
    this.fillGaps(backward, m, n, 1, m);
    if (this.variant === 2) {
      this.overSource.fill(source, m, forward.cells, m, 1, forward.fromNull, forward.toNull, true);
      this.overTarget.fill(target, n, backward.cells, 1, m, backward.fromNull, backward.toNull, true);
    } else {
      this.overSource.fill(source, m, backward.cells, m, 1, backward.toNull, backward.fromNull, false);
      this.overTarget.fill(target, n, forward.cells, 1, m, forward.toNull, forward.fromNull, false);
    }
  }

  /** log γ, for nodes that are not unary. */
  score(source: number, target: number): number {
    const { overSource, overTarget, trees } = this;
    const sourceRow = source * overSource.stride;
    const targetRow = target * overTarget.stride;
    const { gains: a } = overSource;
    const { gains: b } = overTarget;
    return (
      overSource.base[source] +
      (a[sourceRow + trees.target.end[target]] - a[sourceRow + trees.target.start[target]]) +
      overTarget.base[target] +
      (b[targetRow + trees.source.end[source]] - b[targetRow + trees.source.start[source]])
    );
  }

  /** The mean, over the words of both nodes, of the share of a word's translation probability that the other node holds. */
  shareInside(sourceNode: number, targetNode: number): number {
    const { source, target } = this.trees;
    const i = source.start[sourceNode];
    const j = target.start[targetNode];
    const iEnd = source.end[sourceNode];
    const jEnd = target.end[targetNode];
    const shares =
      this.overSource.shareInside(i, iEnd, source.tokens, j, jEnd) +
      this.overTarget.shareInside(j, jEnd, target.tokens, i, iEnd);
    return shares / (iEnd - i + jEnd - j);
  }

  private lookUp({ words }: PairRun, pair: number): void {
    const { targetGivenSource: forward, sourceGivenTarget: backward } = this;
    const { slots, filter } = this.table;
    const sourceWords = row(words.source, pair);
    const targetWords = row(words.target, pair);
    const n = sourceWords.length;
    const m = targetWords.length;
    this.possible = withCapacity(this.possible, n * m + 1);
    forward.cells = withCapacity(forward.cells, n * m).fill(0, 0, n * m);
    backward.cells = withCapacity(backward.cells, n * m).fill(0, 0, n * m);
    const { possible } = this;
    let count = 0;
    for (let i = 0; i < n; i++) {
      const word = sourceWords[i];
      for (let j = 0; j < m; j++) {
        possible[count] = packLink(i, j);
        count += mayHold(filter, word, targetWords[j]);
      }
      const slot = findSlot(slots, word, NULL_WORD);
      forward.toNull[i] = slots[slot + TARGET_GIVEN_SOURCE];
      backward.fromNull[i] = slots[slot + SOURCE_GIVEN_TARGET];
    }
    for (let j = 0; j < m; j++) {
      const slot = findSlot(slots, NULL_WORD, targetWords[j]);
      forward.fromNull[j] = slots[slot + TARGET_GIVEN_SOURCE];
      backward.toNull[j] = slots[slot + SOURCE_GIVEN_TARGET];
    }
    for (let k = 0; k < count; k++) {
      const i = linkSource(possible[k]);
      const j = linkTarget(possible[k]);
      const slot = findSlot(slots, sourceWords[i], targetWords[j]);
      forward.cells[i * m + j] = slots[slot + TARGET_GIVEN_SOURCE];
      backward.cells[i * m + j] = slots[slot + SOURCE_GIVEN_TARGET];
    }
  }

  /** A word that the table cannot pair with anything here goes to NULL, so that it does not zero every score. */
  private fillGaps(table: PairTable, given: number, predicted: number, givenStep: number, predictedStep: number): void {
    const { cells, toNull, fromNull } = table;
    for (let x = 0; x < given; x++) {
      if (toNull[x] === 0 && allZero(cells, x * givenStep, predictedStep, predicted)) toNull[x] = CERTAIN;
    }
    if (this.variant === 1) return;
    for (let y = 0; y < predicted; y++) if (allZero(cells, y * predictedStep, givenStep, given)) fromNull[y] = CERTAIN;
  }
}

function allZero(cells: Int32Array, first: number, step: number, count: number): boolean {
  for (let k = 0; k < count; k++) if (cells[first + k * step] !== 0) return false;
  return true;
}
