/**
 * The n best paths through a lattice, by A* search from the end with the exact heuristic that the forward pass left
 * (Soong and Huang 1991). For distinct lists, a path is dropped on reaching a hypothesis that a better path reached
 * with the same words after it (Mohri and Riley 2002), so the list is exact however many derivations a string has.
 */
import FlatQueue from 'flatqueue';
import { PairIndex } from '../core/pair-index.js';
import { ARC_FIELDS, ARC_FROM, ARC_NEXT, ARC_OPTION, BEST_ARC, type Lattice, NONE } from './lattice.js';

/** The end of a path, from `arc` on. */
interface Tail {
  readonly arc: number;
  readonly rest: Tail | undefined;
  /** Of the best path that ends this way. */
  readonly score: number;
  /** The number of the word sequence of `rest`. */
  readonly wordsAfter: number;
}

export interface Path {
  /** In target order. */
  readonly arcs: readonly number[];
  readonly score: number;
}

/** Links the arcs into `hypothesis` from best to worst. */
function sortArcs({ hypotheses, stride, arcs, arcScores }: Lattice, hypothesis: number): void {
  let last = hypotheses[hypothesis * stride + BEST_ARC];
  const others: number[] = [];
  for (let arc = arcs[last * ARC_FIELDS + ARC_NEXT]; arc !== NONE; arc = arcs[arc * ARC_FIELDS + ARC_NEXT]) {
    others.push(arc);
  }
  if (others.length < 2) return;
  for (const arc of others.sort((a, b) => arcScores[b] - arcScores[a] || a - b)) {
    arcs[last * ARC_FIELDS + ARC_NEXT] = arc;
    last = arc;
  }
  arcs[last * ARC_FIELDS + ARC_NEXT] = NONE;
}

/** With `targetOf`, which gives an option's word ids, no two paths have the same words. */
export function bestPaths(
  lattice: Lattice,
  goal: number,
  count: number,
  targetOf?: (option: number) => readonly number[],
): Path[] {
  const { hypotheses, stride, arcs, arcScores } = lattice;
  const paths: Path[] = [];
  // The queue gives its lowest priority first, so scores are negated.
  const queue = new FlatQueue<Tail>();
  const sorted = new Set<number>();
  const sequences = new PairIndex();
  const reached = new PairIndex();

  const enter = (hypothesis: number, rest: Tail | undefined, score: number, wordsAfter: number): Tail => {
    if (count > 1 && !sorted.has(hypothesis)) {
      sorted.add(hypothesis);
      sortArcs(lattice, hypothesis);
    }
    return { arc: hypotheses[hypothesis * stride + BEST_ARC], rest, score, wordsAfter };
  };

  /** Follows best arcs back to the start, and queues the runner-up at each turn. */
  const complete = (first: Tail): Tail | undefined => {
    for (let tail = first; ; ) {
      const { arc, rest, score, wordsAfter } = tail;
      const next = arcs[arc * ARC_FIELDS + ARC_NEXT];
      if (count > 1 && next !== NONE) {
        const lower = score - (arcScores[arc] - arcScores[next]);
        queue.push({ arc: next, rest, score: lower, wordsAfter }, -lower);
      }
      const from = arcs[arc * ARC_FIELDS + ARC_FROM];
      const option = arcs[arc * ARC_FIELDS + ARC_OPTION];
      let words = wordsAfter;
      if (targetOf && option !== NONE) {
        const target = targetOf(option);
        for (let i = target.length - 1; i >= 0; i--) words = sequences.add(words, target[i]);
        const known = reached.size;
        if (reached.add(from, words) < known) return undefined;
      }
      if (from === 0) return tail;
      tail = enter(from, tail, score, words);
    }
  };

  queue.push(enter(goal, undefined, lattice.scores[goal], NONE), 0);
  while (paths.length < count && queue.length > 0) {
    const whole = complete(queue.pop() as Tail);
    if (!whole) continue;
    const path: number[] = [];
    for (let tail: Tail | undefined = whole; tail; tail = tail.rest) path.push(tail.arc);
    paths.push({ arcs: path, score: whole.score });
  }
  return paths;
}
