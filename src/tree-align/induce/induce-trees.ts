/** Trees for a language that has no parser, from the word links and the other side's trees if it has any. */
import type { DiskArray } from '../../core/disk-array.js';
import { type Executor, shardSpans, shardsAt, type Task } from '../../core/executor.js';
import { type Rows, RowsBuilder, rowCount, rowLength, type Span, sliceRows } from '../../core/rows.js';
import { mapSides, type ParallelCorpus, pairCount, type Side, type Sides, swapSides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../corpus/links.js';
import { columnForTrees, NO_PARENT, type Trees } from '../../syntax/trees.js';
import { type LinkPosteriors, slicePosteriors } from '../../word-align/alignment.js';
import { LinkMass } from '../link-mass.js';
import { NodeList } from '../node-list.js';
import { MAX_LINKED_NODES } from '../pair-linker.js';
import { profileWords, type WordProfiles } from '../word-profiles.js';
import { learnPhraseEdges, type PhraseEdges } from './phrase-edges.js';
import { type Bracket, SpanPairs } from './span-pairs.js';
import { SpanScores } from './span-scores.js';

/** The labels of induced trees. Beside a parsed side, phrases take the labels of the nodes that they translate. */
export const INDUCED_LABELS = ['X', 'WORD', 'FUNC', 'PUNCT'] as const;
const [PHRASE, CONTENT_WORD, FUNCTION_WORD, PUNCTUATION] = INDUCED_LABELS.keys();
/** Words with less content are tagged as function words. */
const FUNCTION_CONTENT = 0.7;
const SHARD_PAIRS = 2500;

interface InductionData {
  readonly profiles: Sides<WordProfiles>;
  readonly edges: Sides<PhraseEdges>;
  /** For each label of the parsed side, its number among the induced labels. */
  readonly projectedLabels: Uint16Array;
}

interface InductionShard {
  readonly words: Sides<Rows<Int32Array>>;
  readonly posteriors: LinkPosteriors;
  /** The source side's trees. */
  readonly parsed?: Rows<Uint16Array>;
}

export const induceTask: Task<InductionData, InductionShard, Sides<Rows<Uint16Array>>> = {
  label: 'Inducing brackets',
  prepare({ profiles, edges, projectedLabels }) {
    const mass = new LinkMass(profiles);
    const scores = mapSides(edges, (_, side) => new SpanScores(profiles[side], edges[side]));
    const spanPairs = new SpanPairs(mass, scores);
    const tree = new NodeList();
    const labelOf = (node: number): number => (node < 0 ? PHRASE : projectedLabels[tree.label[node]]);

    return ({ words, posteriors, parsed }) => {
      const built = mapSides(words, () => new RowsBuilder(Uint16Array));
      const induced: readonly Side[] = parsed ? ['target'] : ['source', 'target'];
      for (let pair = 0; pair < rowCount(words.source); pair++) {
        let brackets: Sides<Bracket[]> = { source: [], target: [] };
        if (parsed) tree.load(parsed, pair);
        if (Math.max(rowLength(words.source, pair), rowLength(words.target, pair)) <= MAX_LINKED_NODES) {
          mass.load(words, posteriors, pair);
          for (const side of induced) scores[side].load(words[side], pair);
          brackets = spanPairs.select(parsed && tree);
        }
        const root = parsed && tree.count > 0 && !tree.isWord(0) ? 0 : -1;
        for (const side of induced) {
          addTree(built[side], words[side], pair, profiles[side], brackets[side], root, labelOf);
        }
      }
      return mapSides(built, (rows) => rows.build());
    };
  },
};

/** Packs brackets that do not cross as a tree, under a root that stands for any bracket around all the words. */
function addTree(
  rows: RowsBuilder<Uint16Array>,
  { offsets, values }: Rows<Int32Array>,
  sentence: number,
  { content }: WordProfiles,
  brackets: readonly Bracket[],
  rootNode: number,
  labelOf: (node: number) => number,
): void {
  const tokens = offsets[sentence + 1] - offsets[sentence];
  const words = values.subarray(offsets[sentence], offsets[sentence + 1]);
  const firstWord = words.findIndex((word) => content[word] > 0);
  const lastWord = words.findLastIndex((word) => content[word] > 0);
  const phrases = brackets
    .filter(({ start, end }) => start > firstWord || end <= lastWord)
    .concat({ start: 0, end: tokens, node: rootNode })
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const open = [{ number: NO_PARENT, end: tokens }];
  let count = 0;
  const addNode = (label: number, start: number, end: number): void => {
    rows.push(label);
    rows.push(start);
    rows.push(end);
    rows.push(open[open.length - 1].number);
    count++;
  };
  for (let token = 0, next = 0; token < tokens; token++) {
    while (open[open.length - 1].end <= token) open.pop();
    for (; next < phrases.length && phrases[next].start === token; next++) {
      addNode(labelOf(phrases[next].node), token, phrases[next].end);
      open.push({ number: count - 1, end: phrases[next].end });
    }
    const weight = content[words[token]];
    addNode(weight === 0 ? PUNCTUATION : weight < FUNCTION_CONTENT ? FUNCTION_WORD : CONTENT_WORD, token, token + 1);
  }
  rows.endRow();
}

/** The links keep their order, which induction does not rely on. */
function transposed({ links: { offsets, values }, probabilities }: LinkPosteriors): LinkPosteriors {
  const swapped = values.map((link) => packLink(linkTarget(link), linkSource(link)));
  return { links: { offsets, values: swapped }, probabilities };
}

/** Induces the target's trees, and the source's if there are none. */
async function induceBeside<D extends DiskArray>(
  source: Trees<D> | undefined,
  corpus: ParallelCorpus<D>,
  posteriorsAt: (span: Span) => LinkPosteriors,
  executor: Executor,
): Promise<Sides<Trees<D>>> {
  const profiles = mapSides(corpus, profileWords);
  const labels = [...new Set([...INDUCED_LABELS, ...(source?.labels ?? [])])];
  const numbers = new Map(labels.map((label, number) => [label, number]));
  const data: InductionData = {
    profiles,
    edges: mapSides(corpus, (text, side) => learnPhraseEdges(text, profiles[side])),
    projectedLabels: Uint16Array.from(source?.labels ?? [], (label) => numbers.get(label) ?? PHRASE),
  };
  const shards = shardsAt(shardSpans(pairCount(corpus), SHARD_PAIRS), (span) => ({
    words: mapSides(corpus, (text) => sliceRows(text.sentences, span)),
    posteriors: posteriorsAt(span),
    parsed: source && sliceRows(source.nodes, span),
  }));
  const columns = mapSides(corpus, (text) => columnForTrees(text.sentences));
  for await (const part of executor.map(induceTask, data, shards)) {
    mapSides(columns, (column, side) => column.append({ labels, nodes: part[side] }));
  }
  return { source: source ?? columns.source.trees, target: columns.target.trees };
}

/** Gives the trees that there are, and induced ones for a side that has none. */
export async function induceTrees<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  { source, target }: Sides<Trees<D> | undefined>,
  posteriors: LinkPosteriors<D>,
  executor: Executor,
): Promise<Sides<Trees<D>>> {
  if (source && target) return { source, target };
  const posteriorsAt = (span: Span): LinkPosteriors => slicePosteriors(posteriors, span);
  if (!target) return induceBeside(source, corpus, posteriorsAt, executor);
  return swapSides(await induceBeside(target, swapSides(corpus), (span) => transposed(posteriorsAt(span)), executor));
}
