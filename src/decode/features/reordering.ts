/**
 * Lexicalised reordering (Tillmann 2004; Koehn et al. 2005), msd-bidirectional-fe. The hierarchical variant (Galley and
 * Manning 2008) reads its blocks off the coverage instead of keeping a stack (Cherry, Moore and Quirk 2012).
 */
import { withCapacity } from '../../core/arrays.js';
import * as tables from '../../phrases/phrase-table.js';
import { covers } from '../coverage.js';
import { type Feature, type FeatureType, NO_ENTRY, type Phrase, type Scores, type Step } from '../feature.js';

// Module-level copies are folded into the compiled loop.
const { MONOTONE, SWAP, DISCONTINUOUS, PREVIOUS, NEXT, REORDERING_SCORES } = tables;

export interface ReorderingData {
  readonly type: 'reordering';
  /** The six log scores of a phrase that is not in the table. Default: zeros, as in Moses. */
  readonly fallback?: readonly number[];
}

export const REORDERING_NAMES: readonly string[] = [
  'previousMonotone',
  'previousSwap',
  'previousDiscontinuous',
  'nextMonotone',
  'nextSwap',
  'nextDiscontinuous',
];

const FIRST_PHRASE = -2;
/** The state's lowest bit: the word before the last phrase is uncovered, so a swap may follow. */
const MAY_SWAP = 1;

/** Above that bit, the state is the first option that had the last phrase's three `NEXT` scores. */
class Reordering implements Feature {
  private readonly table: tables.PhraseTable;
  private readonly hierarchical: boolean;
  private values: Float32Array = new Float32Array(0);
  private states: Int32Array = new Int32Array(0);
  private readonly stateOfScores = new Map<number, number>();
  private options = 0;

  constructor(
    table: tables.PhraseTableData,
    private readonly fallback: readonly number[],
    private readonly first: number,
  ) {
    this.table = new tables.PhraseTable(table);
    this.hierarchical = table.reorderingModel === 'hierarchical';
  }

  addOption({ entry }: Phrase, scores: Scores): void {
    const option = this.options++;
    const at = option * REORDERING_SCORES;
    this.values = withCapacity(this.values, at + REORDERING_SCORES);
    this.states = withCapacity(this.states, option + 1);
    const { values, first } = this;
    for (let i = 0; i < REORDERING_SCORES; i++) {
      values[at + i] = entry === NO_ENTRY ? this.fallback[i] : this.table.reordering(entry, i);
    }
    // The factors are far from any simple ratio, so that only equal scores give an equal key.
    const key = values[at + NEXT] + Math.PI * values[at + NEXT + SWAP] + Math.E * values[at + NEXT + DISCONTINUOUS];
    if (!this.stateOfScores.has(key)) this.stateOfScores.set(key, option << 1);
    this.states[option] = this.stateOfScores.get(key) as number;
    scores.expect(first + PREVIOUS + MONOTONE, values[at + PREVIOUS + MONOTONE]);
    scores.expect(first + NEXT + MONOTONE, values[at + NEXT + MONOTONE]);
  }

  startSentence(): number {
    return FIRST_PHRASE;
  }

  scoreJump(state: number, step: Step, scores: Scores): void {
    if (state === FIRST_PHRASE) return;
    const index = NEXT + this.nextOrientation(state, step);
    scores.add(this.first + index, this.values[(state >> 1) * REORDERING_SCORES + index]);
  }

  extend(state: number, step: Step, scores: Scores): number {
    const { start, option, gap, window } = step;
    const at = option * REORDERING_SCORES;
    const index = PREVIOUS + this.previousOrientation(state, step);
    scores.add(this.first + index, this.values[at + index]);
    scores.expect(this.first + NEXT + MONOTONE, this.values[at + NEXT + MONOTONE]);
    return this.states[option] | (covers(gap, window, start - 1, start) ? 0 : MAY_SWAP);
  }

  private previousOrientation(state: number, { start, end, previousEnd, gap, window }: Step): number {
    if (start === previousEnd) return MONOTONE;
    if (start > previousEnd) {
      return this.hierarchical && covers(gap, window, previousEnd, start) ? MONOTONE : DISCONTINUOUS;
    }
    const adjacent = this.hierarchical || (state & MAY_SWAP) !== 0;
    return adjacent && covers(gap, window, end, previousEnd) ? SWAP : DISCONTINUOUS;
  }

  private nextOrientation(state: number, step: Step): number {
    if (!this.hierarchical) return this.previousOrientation(state, step);
    const { start, previousEnd, gap, window } = step;
    if (start < previousEnd) return (state & MAY_SWAP) !== 0 ? SWAP : DISCONTINUOUS;
    return start === previousEnd || !covers(gap, window, previousEnd, previousEnd + 1) ? MONOTONE : DISCONTINUOUS;
  }
}

export const reordering: FeatureType<ReorderingData> = {
  defaultWeights: () => Object.fromEntries(REORDERING_NAMES.map((name) => [name, 0.3])),
  create: ({ fallback = REORDERING_NAMES.map(() => 0) }, first, { table }) => new Reordering(table, fallback, first),
};
