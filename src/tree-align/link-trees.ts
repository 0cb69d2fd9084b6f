import { sharedArray } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import { type DiskArray, diskOf } from '../core/disk-array.js';
import { type Executor, shardSpans, shardsAt, type Task } from '../core/executor.js';
import { indicesWhere, RowsBuilder, rowCount } from '../core/rows.js';
import { mapSides, type ParallelCorpus, pairCount, type Sides } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import { NODE_FIELDS, nodeCount, type Trees } from '../syntax/trees.js';
import type { LinkedTrees, TreeLinks } from '../treebank/treebank.js';
import type { LinkPosteriors } from '../word-align/alignment.js';
import { buildLexicon, type LexiconData } from '../word-align/lexicon.js';
import { induceTrees } from './induce/induce-trees.js';
import { linkRun, MAX_LINKED_NODES, type PairRun, sliceRun } from './pair-linker.js';
import { DEFAULT_VARIANT, PaperLinker, type PaperVariant } from './paper/paper-linker.js';
import { type ProbabilityTable, probabilityTable } from './paper/probability-table.js';
import { fitScoring, type Scoring } from './scored/fit-scoring.js';
import { ScoredLinker } from './scored/scored-linker.js';
import { DEFAULT_SCORER, type LinkScorer } from './scored/scorer.js';

/** The trees to link, and the word links that are the evidence. */
export interface LinkingInput<D extends DiskArray = never> {
  /** The text as the word aligner saw it, which is usually lower-cased. */
  readonly corpus: ParallelCorpus<D>;
  /** A side that has no trees gets induced ones. */
  readonly trees: Sides<Trees<D> | undefined>;
  readonly wordLinks: WordLinks<D>;
  /** For the `best` method, and for induction. Default: the word links, each taken as nearly certain. */
  readonly posteriors?: LinkPosteriors<D>;
  /** For the `paper` method. Default: counted from the word links. */
  readonly lexicon?: LexiconData;
}

/** Which tree linker is used, and how. */
export interface LinkingOptions extends Partial<PaperVariant> {
  /** Default: `best`. The variants apply to `paper`. */
  readonly method?: 'best' | 'paper';
  /** For `best`. Default: the built-in weights. */
  readonly scorer?: LinkScorer;
}

/** Enough work that a shard's messages cost nothing, and that a small corpus starts no threads. */
const SHARD_PAIRS = 2500;
const GIVEN_LINK_PROBABILITY = 0.9;

type LinkerData = { readonly table: ProbabilityTable; readonly variant: PaperVariant } | { readonly scoring: Scoring };

export const linkTask: Task<LinkerData, PairRun, TreeLinks> = {
  label: 'Linking trees',
  prepare(data) {
    const linker = 'scoring' in data ? new ScoredLinker(data.scoring) : new PaperLinker(data.table, data.variant);
    return (run) => linkRun(linker, run);
  },
};

function posteriorsOf<D extends DiskArray>({ posteriors, wordLinks }: LinkingInput<D>): LinkPosteriors<D> {
  if (posteriors) return posteriors;
  const probabilities = sharedArray(Float32Array, wordLinks.values.length).fill(GIVEN_LINK_PROBABILITY);
  return { links: wordLinks, probabilities };
}

export function wholeRun<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  trees: Sides<Trees<D>>,
  posteriors?: LinkPosteriors<D>,
): PairRun<D> {
  return {
    words: mapSides(corpus, (text) => text.sentences),
    nodes: mapSides(trees, (side) => side.nodes),
    posteriors,
  };
}

/** Counts the pairs that are too large to link, if there are any. */
export function oversizeWarning({ source, target }: Sides<Trees<DiskArray>>): string | undefined {
  const { length } = indicesWhere(
    rowCount(source.nodes),
    (pair) => Math.max(nodeCount(source, pair), nodeCount(target, pair)) > MAX_LINKED_NODES,
  );
  return length > 0 ? `pairs left unlinked, for a tree of over ${MAX_LINKED_NODES} nodes: ${length}.` : undefined;
}

/** Links the subtrees of every sentence pair. The links of a pair are well-formed. */
export async function linkTrees<D extends DiskArray = never>(
  input: LinkingInput<D>,
  options: LinkingOptions,
  executor: Executor,
): Promise<LinkedTrees<D>> {
  const { corpus } = input;
  const { method = 'best', scorer = DEFAULT_SCORER } = options;
  const { skip = DEFAULT_VARIANT.skip, score = DEFAULT_VARIANT.score, span1 = DEFAULT_VARIANT.span1 } = options;
  const posteriors = posteriorsOf(input);
  const trees = await induceTrees(corpus, input.trees, posteriors, executor);
  const run = wholeRun(corpus, trees, method === 'best' ? posteriors : undefined);
  const data: LinkerData =
    method === 'best'
      ? { scoring: fitScoring(corpus, trees, run, scorer) }
      : {
          table: probabilityTable(input.lexicon ?? buildLexicon(corpus, input.wordLinks)),
          variant: { skip, score, span1 },
        };
  const shards = shardsAt(shardSpans(pairCount(corpus), SHARD_PAIRS), (span) => sliceRun(run, span));
  // A node has one link at most.
  const room = trees.source.nodes.values.length / NODE_FIELDS;
  const disk = diskOf<D>(trees.source.nodes.values);
  const links = new RowsBuilder(Uint32Array, pairCount(corpus), room, disk);
  const confidence = new Column(Float32Array, room, disk);
  for await (const part of executor.map(linkTask, data, shards)) {
    links.append(part.links);
    confidence.append(part.confidence);
  }
  return { trees, treeLinks: { links: links.build(), confidence: confidence.build() } };
}
