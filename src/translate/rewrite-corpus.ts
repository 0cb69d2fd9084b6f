/** Rewrites the source side of a training corpus as `SourcePreparer` rewrites a sentence, and moves its links along. */
import { type NumberArray, typeOfArray } from '../core/arrays.js';
import { type Executor, shardSpans, type Task } from '../core/executor.js';
import { type Rows, RowsBuilder, row, rowCount, rowsOf, sliceRows } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { linkSource, linkTarget, packLink, type WordLinks } from '../corpus/links.js';
import { groupOf } from '../corpus/runs.js';
import { NODE_END, NODE_FIELDS, NODE_START, type Trees, unpackNodes } from '../syntax/trees.js';
import { Vocabulary, VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import type { CompoundSplitter } from './compounds.js';
import { type PreorderData, preorder } from './preorder.js';
import { Moves } from './rewriting.js';

export interface RewritingInputs {
  /** Lower-cased. */
  readonly text: EncodedText;
  readonly splitter?: CompoundSplitter;
  /** A sentence is reordered by the model of its group (see `groupOf`), which should not have been trained on it. */
  readonly order?: { readonly trees: Trees; readonly models: readonly PreorderData[] };
  readonly links: WordLinks;
  /** Any trees over `text`. */
  readonly nodes?: Trees['nodes'];
}

export interface RewrittenText {
  readonly text: EncodedText;
  /** Each part of a compound has the whole word's links. */
  readonly links: WordLinks;
  /** Nodes keep their numbers and get new spans. One whose words were torn apart gets an empty span. */
  readonly nodes?: Trees['nodes'];
}

interface Shared {
  readonly vocabulary: VocabularyData;
  /** For each word, its parts in the new vocabulary. */
  readonly parts: Rows<Int32Array>;
  readonly models: readonly PreorderData[];
  /** In the whole corpus. */
  readonly pairs: number;
}

interface Shard extends Pick<RewritingInputs, 'links' | 'nodes'> {
  readonly first: number;
  readonly sentences: Rows<Int32Array>;
  readonly trees?: Trees;
}

const SHARD_SENTENCES = 1000;

function movedLinks(links: Uint32Array, { starts, ends }: Moves): Uint32Array {
  const moved: number[] = [];
  for (let index = 0; index < links.length; index++) {
    const link = links[index];
    for (let at = starts[linkSource(link)]; at < ends[linkSource(link)]; at++)
      moved.push(packLink(at, linkTarget(link)));
  }
  return new Uint32Array(moved).sort();
}

function movedNodes(nodes: Uint16Array, moves: Moves): Uint16Array {
  const moved = nodes.slice();
  for (let at = 0; at < nodes.length; at += NODE_FIELDS) {
    const span = moves.spanOf(nodes[at + NODE_START], nodes[at + NODE_END]);
    moved[at + NODE_START] = span?.start ?? 0;
    moved[at + NODE_END] = span?.end ?? 0;
  }
  return moved;
}

export const rewriteTask: Task<Shared, Shard, Pick<Shard, 'sentences' | 'links' | 'nodes'>> = {
  label: 'Rewriting the source',
  prepare({ vocabulary, parts, models, pairs }) {
    const words = new Vocabulary(vocabulary);
    return (shard) => {
      const sentences = new RowsBuilder(Int32Array);
      const links = new RowsBuilder(Uint32Array);
      const nodes = new RowsBuilder(Uint16Array);
      for (let index = 0; index < rowCount(shard.sentences); index++) {
        const ids = row(shard.sentences, index);
        const tree = shard.trees && unpackNodes(shard.trees, index)[0];
        const model = models[groupOf(shard.first + index, pairs) % models.length];
        const places: number[] = [];
        for (const place of tree ? preorder(model, tree, words.wordsOf(ids)) : ids.keys()) {
          for (let at = parts.offsets[ids[place]]; at < parts.offsets[ids[place] + 1]; at++) {
            sentences.push(parts.values[at]);
            places.push(place);
          }
        }
        sentences.endRow();
        const moves = new Moves(places);
        links.addRow(movedLinks(row(shard.links, index), moves));
        if (shard.nodes) nodes.addRow(movedNodes(row(shard.nodes, index), moves));
      }
      return { sentences: sentences.build(), links: links.build(), nodes: nodes.build() };
    };
  },
};

export async function rewriteCorpus(inputs: RewritingInputs, executor: Executor): Promise<RewrittenText> {
  const { text, splitter, order, links, nodes } = inputs;
  const vocabulary = new VocabularyBuilder();
  const parts = rowsOf(
    Int32Array,
    new Vocabulary(text.vocabulary)
      .words()
      .map((word) => (splitter?.split(word) ?? [word]).map((part) => vocabulary.add(part))),
  );
  const shards = shardSpans(rowCount(text.sentences), SHARD_SENTENCES).map((span) => ({
    first: span.start,
    sentences: sliceRows(text.sentences, span),
    trees: order && { labels: order.trees.labels, nodes: sliceRows(order.trees.nodes, span) },
    links: sliceRows(links, span),
    nodes: nodes && sliceRows(nodes, span),
  }));
  const shared = { vocabulary: text.vocabulary, parts, models: order?.models ?? [], pairs: rowCount(links) };
  // Splitting compounds adds a few tokens, and links for them.
  const columnLike = <T extends NumberArray>(rows: Rows<T>): RowsBuilder<T> =>
    new RowsBuilder(typeOfArray(rows.values), rowCount(rows), 1.25 * rows.values.length);
  const columns = {
    sentences: columnLike(text.sentences),
    links: columnLike(links),
    nodes: nodes && columnLike(nodes),
  };
  for await (const part of executor.map(rewriteTask, shared, shards)) {
    columns.sentences.append(part.sentences);
    columns.links.append(part.links);
    if (part.nodes) columns.nodes?.append(part.nodes);
  }
  return {
    text: { vocabulary: vocabulary.build(), sentences: columns.sentences.build() },
    links: columns.links.build(),
    nodes: columns.nodes?.build(),
  };
}
