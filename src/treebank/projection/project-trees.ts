/** Dependency trees for the target side of a corpus, from the source side's trees and the word links. */
import type { Executor } from '../../core/executor.js';
import type { Reporter } from '../../core/reporter.js';
import type { DependencyWord } from '../../syntax/dependencies.js';
import { SHARD_SENTENCES } from '../../syntax/parse-text.js';
import { type CopiedTree, completeTask, countArcs, trainCompleter } from './complete-trees.js';
import { copyTree } from './copy-tree.js';
import { linkedSentences, type ProjectionInput } from './linked-sentences.js';
import { TagVotes } from './tag-votes.js';

export interface ProjectionOptions {
  /** Gives only what crosses the links, and leaves the rest unknown. */
  readonly partial?: boolean;
}

async function* inShards(trees: Iterable<CopiedTree>): AsyncGenerator<CopiedTree[]> {
  let shard: CopiedTree[] = [];
  for (const tree of trees) {
    if (shard.push(tree) < SHARD_SENTENCES) continue;
    yield shard;
    shard = [];
  }
  if (shard.length > 0) yield shard;
}

/** A tree for each pair, in order, a shard at a time. */
export async function* projectTrees(
  input: ProjectionInput,
  { partial }: ProjectionOptions,
  runtime: { executor: Executor; reporter: Reporter; seed: number },
): AsyncGenerator<readonly (readonly DependencyWord[])[]> {
  const { executor, reporter } = runtime;
  const votes = new TagVotes(linkedSentences(input));
  function* copiedTrees(): Generator<CopiedTree> {
    for (const sentence of linkedSentences(input)) yield copyTree(sentence, votes);
  }
  let arcs = 0;
  for (const tree of copiedTrees()) arcs += countArcs(tree);
  const share = Math.round((100 * arcs) / input.corpus.target.sentences.values.length);
  reporter.note(`The links give a head to ${share}% of the words.`);

  const completer = partial ? undefined : await trainCompleter(copiedTrees, runtime);
  if (!partial && !completer)
    reporter.note('The corpus is too small to learn the other heads from, so they are left as "_".');
  const shards = inShards(copiedTrees());
  yield* completer ? executor.map(completeTask, completer, shards) : shards;
}
