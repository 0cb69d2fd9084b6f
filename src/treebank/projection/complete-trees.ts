/**
 * Fills the gaps in copied trees. A small parser learns from those with the fewest gaps, and then parses every sentence
 * with a bonus on its copied arcs (after Rasooli and Collins 2015).
 */
import type { Task } from '../../core/executor.js';
import type { Reporter } from '../../core/reporter.js';
import { type DependencyWord, UNKNOWN_HEAD } from '../../syntax/dependencies.js';
import { dependencyExample } from '../../syntax/parser/examples.js';
import { MAX_PIECE_TOKENS, type ParserData } from '../../syntax/parser/model.js';
import { Parser } from '../../syntax/parser/parser.js';
import { trainNetwork } from '../../syntax/parser/train.js';
import type { CopiedWord } from './copy-tree.js';

export type CopiedTree = readonly CopiedWord[];

/** A parser that has seen fewer arcs would only guess. */
const LEAST_ARCS = 5000;

/** These bound the time that training takes, whatever the corpus's size. */
const MOST_TREE_TOKENS = 500_000;
const MOST_PLAIN_TOKENS = 2_000_000;
const TOKEN_PASSES = 1_500_000;
const MOST_EPOCHS = 10;
const WIDTH = 48;
/** Added to a tree's length in ranking it, since a short tree is whole by luck and teaches little. */
const LENGTH_PRIOR = 4;
/** Added to the log-probability of an arc whose links are certain. */
const ARC_BONUS = 4;

export const countArcs = (tree: readonly DependencyWord[]): number =>
  tree.filter((word) => word.head !== UNKNOWN_HEAD).length;

/** The sentences to learn from: the denser half of the corpus, or as many of the densest as the bound allows. */
function densestSentences(sizes: readonly { tokens: number; arcs: number }[], tokens: number): Set<number> {
  const densities = sizes.map((size) => size.arcs / (size.tokens + LENGTH_PRIOR));
  const chosen = new Set<number>();
  let room = Math.min(tokens / 2, MOST_TREE_TOKENS);
  for (const sentence of [...sizes.keys()].sort((a, b) => densities[b] - densities[a])) {
    if (room <= 0) break;
    if (sizes[sentence].tokens > MAX_PIECE_TOKENS) continue;
    chosen.add(sentence);
    room -= sizes[sentence].tokens;
  }
  return chosen;
}

/** Undefined if the trees have too few arcs. They are gone through twice, so that only a sample is held in memory. */
export async function trainCompleter(
  trees: () => Iterable<CopiedTree>,
  runtime: { seed: number; reporter: Reporter },
): Promise<ParserData | undefined> {
  const sizes = Array.from(trees(), (tree) => ({ tokens: tree.length, arcs: countArcs(tree) }));
  const tokens = sizes.reduce((sum, size) => sum + size.tokens, 0);
  const chosen = densestSentences(sizes, tokens);
  const plainStep = Math.ceil(tokens / MOST_PLAIN_TOKENS);
  const dense: CopiedTree[] = [];
  const plainText: string[][] = [];
  let sentence = 0;
  for (const tree of trees()) {
    if (chosen.has(sentence)) dense.push(tree);
    else if (sentence % plainStep === 0) plainText.push(tree.map((word) => word.form));
    sentence++;
  }
  const words = dense.flat();
  if (countArcs(words) < LEAST_ARCS) return undefined;
  const epochs = Math.min(MOST_EPOCHS, Math.round(TOKEN_PASSES / words.length));
  const examples = dense.map((tree) => [dependencyExample(tree)]);
  return trainNetwork(examples, plainText, { epochs, width: WIDTH }, runtime);
}

/** A tree that was copied whole stays as it is, even if its arcs cross. */
function completeTrees(parser: Parser, trees: readonly CopiedTree[]): (readonly DependencyWord[])[] {
  const partial = trees.filter((tree) => countArcs(tree) < tree.length);
  const parsed = parser.dependencies(
    partial.map((tree) => tree.map((word) => word.form)),
    partial.map((tree) => tree.map(({ head, confidence }) => ({ head, bonus: ARC_BONUS * confidence }))),
  );
  const parseOf = new Map(partial.map((tree, at) => [tree, parsed[at]]));
  return trees.map(
    (tree) => parseOf.get(tree)?.map((word, at) => (word.head === tree[at].head ? tree[at] : word)) ?? tree,
  );
}

export const completeTask: Task<ParserData, readonly CopiedTree[], (readonly DependencyWord[])[]> = {
  label: 'Completing the trees',
  prepare(model) {
    const parser = new Parser(model);
    return (trees) => completeTrees(parser, trees);
  },
};
