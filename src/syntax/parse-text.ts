import type { DiskArray } from '../core/disk-array.js';
import { type Executor, shardSpans, shardsAt, type Task } from '../core/executor.js';
import { checkSentenceLength } from '../core/limits.js';
import { type Rows, row, rowCount, rowLength, sliceRows } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { AnnotatedTreesBuilder } from './annotated-trees.js';
import { type BracketStyle, bracketDependencies } from './brackets.js';
import type { ParserData } from './parser/model.js';
import { Parser } from './parser/parser.js';
import { columnForTrees, type Trees } from './trees.js';

/** The shape of the trees that a dependency parser gives. */
export interface ParseOptions {
  /** How a dependency model's trees become brackets. Default: `layered`. */
  readonly style?: BracketStyle;
}

export const SHARD_SENTENCES = 500;

export const parseTask: Task<
  { model: ParserData; vocabulary: VocabularyData } & ParseOptions,
  Rows<Int32Array>,
  Trees
> = {
  label: 'Parsing',
  prepare({ model, vocabulary, style = 'layered' }) {
    const parser = new Parser(model);
    const words = new Vocabulary(vocabulary);
    return (shard) => {
      const sentences = Array.from({ length: rowCount(shard) }, (_, index) => words.wordsOf(row(shard, index)));
      const trees = new AnnotatedTreesBuilder();
      if (model.grammar === 'dependency') {
        for (const dependencies of parser.dependencies(sentences)) {
          trees.add({ tree: bracketDependencies(dependencies, style), dependencies });
        }
      } else for (const tree of parser.trees(sentences)) trees.add({ tree });
      return trees.build();
    };
  },
};

/** A tree for each sentence, with a dependency model's arcs. The text should have its original case. */
export async function parseText<D extends DiskArray = never>(
  model: ParserData,
  { vocabulary, sentences }: EncodedText<D>,
  executor: Executor,
  { style }: ParseOptions = {},
): Promise<Trees<D>> {
  for (let at = 0; at < rowCount(sentences); at++) checkSentenceLength(rowLength(sentences, at), { line: at + 1 });
  const shards = shardsAt(shardSpans(rowCount(sentences), SHARD_SENTENCES), (span) => sliceRows(sentences, span));
  const column = columnForTrees(sentences);
  for await (const part of executor.map(parseTask, { model, vocabulary, style }, shards)) column.append(part);
  return column.trees;
}
