/**
 * Soft constraints from the source tree. A phrase of several words matches a constituent or crosses a bracket (Marton
 * and Resnik 2008), and a step may leave a constituent half translated (Cherry 2008). Without a tree, all are 0.
 */

import type { Tree } from '../../syntax/trees.js';
import { covers } from '../coverage.js';
import type { Feature, FeatureType, Scores, Step } from '../feature.js';
import type { TrainedFeature } from '../trained-feature.js';
import type { DecoderInput } from '../translation.js';

export interface ConstituentsData {
  readonly type: 'constituents';
}

const [MATCH, CROSSING, INTERRUPTION] = [0, 1, 2];

interface Node {
  readonly start: number;
  readonly end: number;
  readonly parent: Node | undefined;
}

class Constituents implements Feature {
  /** The lowest node of several words above each word. */
  private lowest: (Node | undefined)[] = [];

  constructor(private readonly first: number) {}

  startSentence({ tokens, tree }: DecoderInput): number {
    this.lowest = tokens.map(() => undefined);
    const pending: [Tree, Node | undefined][] = tree ? [[tree, undefined]] : [];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [{ start, end, children }, parent] = next;
      if (end - start === 1) {
        this.lowest[start] = parent;
        continue;
      }
      const node = { start, end, parent };
      for (const child of children) pending.push([child, node]);
    }
    return 0;
  }

  scoreSpan(start: number, end: number, scores: Scores): void {
    if (end - start < 2) return;
    let left = this.lowest[start];
    let right = this.lowest[end - 1];
    let crossings = 0;
    for (; left && left.end < end; left = left.parent) if (left.start < start) crossings |= 1;
    for (; right && right.start > start; right = right.parent) if (right.end > end) crossings |= 2;
    if (left?.start === start && left.end === end) scores.add(this.first + MATCH, 1);
    scores.add(this.first + CROSSING, (crossings & 1) + (crossings >> 1));
  }

  scoreJump(_state: number, { start, end, previousEnd, gap, window, nextGap, nextWindow }: Step, scores: Scores): void {
    if (previousEnd === 0 || (start === previousEnd && window === 0 && start === gap)) return;
    let open = this.lowest[previousEnd - 1];
    while (open && covers(gap, window, open.start, open.end)) open = open.parent;
    if (open && (start < open.start || end > open.end) && !covers(nextGap, nextWindow, open.start, open.end)) {
      scores.add(this.first + INTERRUPTION, 1);
    }
  }
}

export const constituents: FeatureType<ConstituentsData> = {
  defaultWeights: () => ({ constituentMatch: 0, constituentCrossing: 0, constituentInterruption: -0.2 }),
  create: (_, first) => new Constituents(first),
};

export const trainedConstituents: TrainedFeature<ConstituentsData> = {
  startingWeights: { constituentMatch: 0.06, constituentCrossing: -0.16, constituentInterruption: -0.48 },
  isShared: true,
  readsTrees: true,
  train: () => [{ type: 'constituents' }],
};
