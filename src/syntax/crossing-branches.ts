/**
 * Makes a tree out of one whose branches may cross, by raising (Boyd 2007): a phrase with gaps keeps its main part,
 * and its other children go to its parent. The main part holds the head, or else is the first of the widest.
 */
import { isPunctuation } from './tags.js';
import { phraseNode, type Tree, wordNode } from './trees.js';

/** A word if it has a `position`, else a phrase, whose children may be in any order and need not be adjacent. */
export interface GraphNode {
  readonly label: string;
  readonly position?: number;
  readonly children: readonly GraphNode[];
  readonly head?: GraphNode;
  readonly record: NonNullable<Tree['record']>;
}

const ADDED_ROOT = 'ROOT';

const width = (run: readonly Tree[]): number => run[run.length - 1].end - run[0].start;

/**
 * `tops` are the nodes with no parent. Punctuation that hangs from nothing, or from a top node, joins the lowest phrase
 * that surrounds it. A tree node takes the `record` of the graph node behind it.
 */
export function uncross(tops: readonly GraphNode[], tokens: readonly string[]): Tree | undefined {
  const kept = (tree: Tree, { record }: GraphNode): Tree => ({ ...tree, record });
  const loose = new Map<number, Tree>();
  for (const node of [...tops, ...tops.flatMap((top) => top.children)]) {
    const { label, position } = node;
    if (position === undefined || !(isPunctuation(tokens[position]) || tops.includes(node))) continue;
    loose.set(position, kept(wordNode(label, position), node));
  }
  const placed = new Set<Tree>();

  /** Runs of adjacent pieces, with gaps that are all loose words filled. */
  const runsOf = (pieces: Tree[]): Tree[][] => {
    const runs: Tree[][] = [];
    for (const piece of pieces.sort((a, b) => a.start - b.start)) {
      const run = runs.at(-1) ?? [];
      const gap: Tree[] = [];
      let at = run.at(-1)?.end ?? -1;
      for (; at < piece.start && loose.has(at); at++) gap.push(loose.get(at) as Tree);
      if (at !== piece.start) runs.push([piece]);
      else for (const node of [...gap, piece]) placed.add(run[run.push(node) - 1]);
    }
    return runs;
  };

  const piecesOf = (node: GraphNode): Tree[] => {
    const { label, position } = node;
    if (position !== undefined) return loose.has(position) ? [] : [kept(wordNode(label, position), node)];
    const runs = runsOf(node.children.flatMap(piecesOf));
    if (runs.length === 0) return [];
    const main =
      runs.find((run) => node.head && run.some((piece) => piece.record === node.head?.record)) ??
      runs.reduce((widest, run) => (width(run) > width(widest) ? run : widest));
    return runs.flatMap((run) => (run === main ? [kept(phraseNode(label, run), node)] : run));
  };

  const phrases = tops.filter((top) => top.children.length > 0);
  const root = phrases.length === 1 ? phrases[0] : undefined;
  const children = (root?.children ?? phrases).flatMap(piecesOf);
  children.push(...[...loose.values()].filter((word) => !placed.has(word)));
  children.sort((a, b) => a.start - b.start);
  if (root && children.length > 0) return kept(phraseNode(root.label, children), root);
  return children.length > 1 ? phraseNode(ADDED_ROOT, children) : children[0];
}
