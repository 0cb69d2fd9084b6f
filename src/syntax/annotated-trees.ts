/** Packs trees together with their annotation, and reads it back. */
import { type Rows, RowsBuilder, row, rowLength, type Span } from '../core/rows.js';
import { decodeWord, VocabularyBuilder } from '../text/vocabulary.js';
import {
  ARC_FIELDS,
  ARC_HEAD,
  ARC_RELATION,
  type FileAnnotation,
  NO_HEAD,
  type NodeRecord,
  RECORD_EDGE,
  RECORD_FEATURES,
  RECORD_FIELDS,
  RECORD_FURTHER_EDGES,
  RECORD_LEMMA,
  RECORD_PARENT,
  WORD_FIELDS,
} from './annotation.js';
import { type DependencyWord, ROOT_HEAD } from './dependencies.js';
import { labelId, parentNumbers, preOrder, type Tree, type Trees, TreesBuilder, unpackNodes } from './trees.js';

/** A CoNLL-U sentence as its file has it. */
export interface ConlluLines {
  /** The `WORD_FIELDS` columns after each word's id. */
  readonly columns: readonly (readonly string[])[];
  /** Comments, ranges and empty nodes, in order. */
  readonly otherLines: readonly string[];
}

export interface FittedLines extends ConlluLines {
  /** For each token, the words that it overlaps. */
  readonly tokenWords: readonly Span[];
}

/** All that is known of one sentence's syntax. Its tree's nodes may have records of their own. */
export interface Analysis {
  /** Undefined for an empty sentence. */
  readonly tree: Tree | undefined;
  /** One for each token. */
  readonly dependencies?: readonly DependencyWord[];
  readonly lines?: FittedLines;
}

/** Each node's `RECORD_FIELDS` values, with the file's ids turned into node numbers. */
function recordFields(nodes: readonly Tree[]): string[] {
  const parents = parentNumbers(nodes);
  // The first piece of a word that was split stands for it.
  const numbers = new Map(nodes.map((node, number) => [node.record?.id, number] as const).reverse());
  // Under a root that had to be added, no node is left without a parent.
  const isRootAdded = !nodes[0].record;
  return nodes.flatMap((node) => {
    const { record } = node;
    if (!record) return ['', '', '{}', String(parents.get(node) ?? ''), '[]'];
    const shown = record.parent !== undefined || isRootAdded ? parents.get(node) : undefined;
    const parent = record.parent === undefined ? shown : (numbers.get(record.parent) ?? shown);
    const edges = record.furtherEdges.flatMap((edge) =>
      numbers.has(edge.to) ? [{ ...edge, to: numbers.get(edge.to) }] : [],
    );
    return [record.edge, record.lemma, JSON.stringify(record.features), String(parent ?? ''), JSON.stringify(edges)];
  });
}

export class AnnotatedTreesBuilder {
  private readonly trees = new TreesBuilder();
  private readonly relationIds = new Map<string, number>();
  private readonly arcs = new RowsBuilder(Uint16Array);
  private readonly strings = new VocabularyBuilder();
  private readonly words = new RowsBuilder(Int32Array);
  private readonly otherLines = new RowsBuilder(Int32Array);
  private readonly tokenWords = new RowsBuilder(Uint16Array);
  private readonly nodes = new RowsBuilder(Int32Array);

  add({ tree, dependencies = [], lines }: Analysis): void {
    this.trees.add(tree);
    for (const { head, relation = '' } of dependencies) {
      this.arcs.push(head < 0 ? NO_HEAD : head);
      this.arcs.push(labelId(this.relationIds, relation));
    }
    this.arcs.endRow();
    this.addStrings(this.words, lines?.columns.flat());
    this.addStrings(this.otherLines, lines?.otherLines);
    this.tokenWords.addRow(lines?.tokenWords.flatMap(({ start, end }) => [start, end]) ?? []);
    const nodes = dependencies.length > 0 ? [] : preOrder(tree);
    this.addStrings(this.nodes, nodes.some((node) => node.record) ? recordFields(nodes) : []);
  }

  build(): Trees {
    const { relationIds, strings } = this;
    const annotation = (): FileAnnotation => ({
      strings: strings.build(),
      words: this.words.build(),
      otherLines: this.otherLines.build(),
      tokenWords: this.tokenWords.build(),
      nodes: this.nodes.build(),
    });
    return {
      ...this.trees.build(),
      ...(relationIds.size > 0 && { arcs: { relations: [...relationIds.keys()], rows: this.arcs.build() } }),
      ...(strings.size > 0 && { annotation: annotation() }),
    };
  }

  private addStrings(table: RowsBuilder<Int32Array>, texts: readonly string[] = []): void {
    for (const text of texts) table.push(this.strings.add(text));
    table.endRow();
  }
}

/** A sentence's dependency tree, with a word for each token; undefined if it has brackets only. */
export function dependenciesOf(
  trees: Trees,
  sentence: number,
  tokens: readonly string[],
): DependencyWord[] | undefined {
  const { arcs } = trees;
  if (!arcs || rowLength(arcs.rows, sentence) === 0) return undefined;
  const values = row(arcs.rows, sentence);
  const wordNodes = unpackNodes(trees, sentence).filter((node) => node.children.length === 0);
  return tokens.map((form, token) => {
    const head = values[token * ARC_FIELDS + ARC_HEAD];
    const relation = arcs.relations[values[token * ARC_FIELDS + ARC_RELATION]] || undefined;
    return { form, tag: wordNodes[token].label, head: head === NO_HEAD ? ROOT_HEAD : head, relation };
  });
}

function stringsIn({ strings }: FileAnnotation, table: Rows<Int32Array>, sentence: number): string[] {
  return Array.from(row(table, sentence), (id) => decodeWord(strings.units, strings.offsets, id));
}

function inGroups<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: values.length / size }, (_, group) => values.slice(group * size, (group + 1) * size));
}

/** The lines of a sentence that came from CoNLL-U. */
export function conlluLinesOf({ annotation }: Trees, sentence: number): FittedLines | undefined {
  if (!annotation || rowLength(annotation.words, sentence) === 0) return undefined;
  return {
    columns: inGroups(stringsIn(annotation, annotation.words, sentence), WORD_FIELDS),
    otherLines: stringsIn(annotation, annotation.otherLines, sentence),
    tokenWords: inGroups([...row(annotation.tokenWords, sentence)], 2).map(([start, end]) => ({ start, end })),
  };
}

/** The records of a sentence that came from TIGER-XML, by node number. */
export function nodeRecordsOf({ annotation }: Trees, sentence: number): NodeRecord<number>[] | undefined {
  if (!annotation || rowLength(annotation.nodes, sentence) === 0) return undefined;
  return inGroups(stringsIn(annotation, annotation.nodes, sentence), RECORD_FIELDS).map((fields) => ({
    edge: fields[RECORD_EDGE],
    lemma: fields[RECORD_LEMMA],
    features: JSON.parse(fields[RECORD_FEATURES]),
    parent: fields[RECORD_PARENT] === '' ? undefined : Number(fields[RECORD_PARENT]),
    furtherEdges: JSON.parse(fields[RECORD_FURTHER_EDGES]),
  }));
}
