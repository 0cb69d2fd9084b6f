import type { Span } from '../core/rows.js';

export const ROOT_HEAD = -1;
export const UNKNOWN_HEAD = -2;

/** A token and its place in a dependency tree. Whatever is not annotated is left out. */
export interface DependencyWord {
  readonly form: string;
  readonly tag?: string;
  /** A tag from the treebank's own set, and morphological features. They only help training. */
  readonly fineTag?: string;
  readonly features?: string;
  /** The head's position from 0, `ROOT_HEAD` or `UNKNOWN_HEAD`. Heads form no cycle. */
  readonly head: number;
  readonly relation?: string;
}

/** A token of the running text, and the words that it spans. A contraction such as Spanish "del" spans several. */
export interface SurfaceToken extends Span {
  readonly form: string;
  readonly spaceAfter: boolean;
}

export interface DependencySentence {
  readonly words: readonly DependencyWord[];
  readonly surface: readonly SurfaceToken[];
}

/** The number of arcs from each word up to a word with no head, or undefined if the heads form a cycle. */
export function depthsOf(heads: readonly number[]): number[] | undefined {
  const depths = new Array<number>(heads.length).fill(-1);
  for (let word = 0; word < heads.length; word++) {
    const path: number[] = [];
    let at = word;
    for (; at >= 0 && depths[at] < 0; at = heads[at]) {
      if (path.push(at) > heads.length) return undefined;
    }
    let depth = at < 0 ? -1 : depths[at];
    for (const step of path.reverse()) depths[step] = ++depth;
  }
  return depths;
}

/**
 * Heads with one root and no crossing arcs. Extra roots hang from the first. Then, from the leaves up, a dependent
 * that is cut off from its head by words outside the head's subtree is lifted to the head's own head.
 */
export function projectiveHeads(given: readonly number[]): number[] {
  const root = given.includes(ROOT_HEAD) ? given.indexOf(ROOT_HEAD) : given.indexOf(UNKNOWN_HEAD);
  const heads = given.map((head, word) => (word === root ? ROOT_HEAD : head < 0 ? root : head));
  const depths = depthsOf(heads) as number[];
  // The head of the finished subtree that starts, or ends, at each position.
  const startingAt = heads.map(() => -1);
  const endingAt = heads.map(() => -1);
  const [first, last] = [[...heads.keys()], [...heads.keys()]];
  const waiting = heads.map((): number[] => []);
  for (const word of [...heads.keys()].sort((a, b) => depths[b] - depths[a])) {
    const attach = (other: number | undefined = -1): boolean => {
      if (other < 0 || heads[other] !== word) return false;
      first[word] = Math.min(first[word], first[other]);
      last[word] = Math.max(last[word], last[other]);
      return true;
    };
    while (attach(endingAt[first[word] - 1]));
    while (attach(startingAt[last[word] + 1]));
    startingAt[first[word]] = endingAt[last[word]] = word;
    if (word === root) break;
    for (const other of [word, ...waiting[word].filter((other) => other < first[word] || other > last[word])]) {
      heads[other] = heads[word];
      waiting[heads[word]].push(other);
    }
    waiting[word] = [];
  }
  return heads;
}
