import { type Disk, type DiskArray, diskOf } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { type Rows, RowsBuilder, roomFor, rowCount, rowLength, type Span, selectRows } from '../core/rows.js';
import {
  ARC_FIELDS,
  ARC_RELATION,
  type Arcs,
  concatAnnotation,
  emptyRows,
  type FileAnnotation,
  type LayerPart,
  type NodeRecord,
  selectAnnotation,
} from './annotation.js';

/**
 * A phrase-structure node over the tokens [start, end). Children tile their parent from left to right.
 * A node without children is a word node: it covers one token, and its label is that token's tag.
 */
export interface Tree {
  readonly label: string;
  readonly start: number;
  readonly end: number;
  readonly children: readonly Tree[];
  /** On a node that was read from TIGER-XML. It names nodes by their ids there. */
  readonly record?: NodeRecord<string> & { readonly id: string };
}

/** Tokens and the tree over them. */
export interface ParsedSentence {
  readonly tokens: readonly string[];
  /** Undefined when there are no tokens. */
  readonly tree: Tree | undefined;
}

export function wordNode(tag: string, position: number): Tree {
  return { label: tag, start: position, end: position + 1, children: [] };
}

/** `children` are adjacent, in order, and at least one. */
export function phraseNode(label: string, children: readonly Tree[]): Tree {
  return { label, start: children[0].start, end: children[children.length - 1].end, children };
}

/** Every node, by node number. */
export function preOrder(root: Tree | undefined): Tree[] {
  const nodes: Tree[] = [];
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    nodes.push(node);
    for (let i = node.children.length - 1; i >= 0; i--) pending.push(node.children[i]);
  }
  return nodes;
}

/** The number of each node's parent, for nodes that are listed by number. */
export function parentNumbers(nodes: readonly Tree[]): Map<Tree, number> {
  return new Map(nodes.flatMap((node, number) => node.children.map((child) => [child, number])));
}

/**
 * One tree for each sentence, packed. A row lists its nodes in pre-order, `NODE_FIELDS` values each, and a node's
 * number is its place in that order: the root is 0. Every token has a word node. Unary chains are kept.
 * An empty sentence has an empty row.
 */
export interface Trees<D extends DiskArray = never> {
  readonly labels: readonly string[];
  readonly nodes: Rows<Uint16Array, D>;
  /** The dependencies that the brackets were made from. `dependenciesOf` reads them. */
  readonly arcs?: Arcs<D>;
  readonly annotation?: FileAnnotation;
}

/** An index into `labels`. */
export const NODE_LABEL = 0;
export const NODE_START = 1;
export const NODE_END = 2;
/** The parent's node number, or `NO_PARENT` for the root. */
export const NODE_PARENT = 3;
export const NODE_FIELDS = 4;
export const NO_PARENT = 0xffff;

const MAX_LABELS = 0x10000;

export function nodeCount(trees: Trees<DiskArray>, sentence: number): number {
  return rowLength(trees.nodes, sentence) / NODE_FIELDS;
}

/** Where a sentence's root stands among the nodes of all sentences. It is kept an integer, for the loops that add to it. */
export function firstNode({ nodes }: Trees, sentence: number): number {
  return (nodes.offsets[sentence] / NODE_FIELDS) | 0;
}

export function nodeSpan({ nodes }: Trees, sentence: number, node: number): Span {
  const at = nodes.offsets[sentence] + node * NODE_FIELDS;
  return { start: nodes.values[at + NODE_START], end: nodes.values[at + NODE_END] };
}

/** The label of each token's word node, one for each of `sentences.values`. */
export function tokenLabels({ nodes }: Trees, sentences: Rows<Int32Array>): Uint16Array {
  const { offsets, values } = nodes;
  const labels = new Uint16Array(sentences.values.length);
  for (let sentence = 0; sentence < rowCount(nodes); sentence++) {
    // In pre-order, a word node is the last of the nodes that start at its token.
    for (let at = offsets[sentence]; at < offsets[sentence + 1]; at += NODE_FIELDS) {
      labels[sentences.offsets[sentence] + values[at + NODE_START]] = values[at + NODE_LABEL];
    }
  }
  return labels;
}

/** A sentence's nodes as objects, by node number. The first is the whole tree. */
export function unpackNodes(trees: Trees, sentence: number): Tree[] {
  const { offsets, values } = trees.nodes;
  const nodes: (Tree & { children: Tree[] })[] = [];
  for (let at = offsets[sentence]; at < offsets[sentence + 1]; at += NODE_FIELDS) {
    const label = trees.labels[values[at + NODE_LABEL]];
    const node = { label, start: values[at + NODE_START], end: values[at + NODE_END], children: [] };
    if (nodes.length > 0) nodes[values[at + NODE_PARENT]].children.push(node);
    nodes.push(node);
  }
  return nodes;
}

/** A new label gets the next id. */
export const labelId = (ids: Map<string, number>, label: string): number =>
  ids.get(label) ?? ids.set(label, ids.size).size - 1;

export class TreesBuilder {
  private readonly labelIds = new Map<string, number>();
  private readonly nodes = new RowsBuilder(Uint16Array);

  /** Adds the next sentence's tree; `undefined` stands for an empty sentence. */
  add(root: Tree | undefined): void {
    const pending = root ? [root] : [];
    const parents = [NO_PARENT];
    let number = 0;
    for (let next = pending.pop(); next; next = pending.pop(), number++) {
      const { label, start, end, children } = next;
      this.nodes.push(labelId(this.labelIds, label));
      this.nodes.push(start);
      this.nodes.push(end);
      this.nodes.push(parents.pop() as number);
      for (let i = children.length - 1; i >= 0; i--) {
        pending.push(children[i]);
        parents.push(number);
      }
    }
    this.nodes.endRow();
  }

  build(): Trees {
    if (this.labelIds.size > MAX_LABELS)
      throw new InputError(`the trees use more than ${MAX_LABELS} labels. Remove ids from them.`);
    return { labels: [...this.labelIds.keys()], nodes: this.nodes.build() };
  }
}

export function selectTrees({ labels, nodes, arcs, annotation }: Trees, indices: Iterable<number>): Trees {
  const chosen = Uint32Array.from(indices);
  return {
    labels,
    nodes: selectRows(nodes, chosen),
    ...(arcs && { arcs: { ...arcs, rows: selectRows(arcs.rows, chosen) } }),
    ...(annotation && { annotation: selectAnnotation(annotation, chosen) }),
  };
}

/** Rows of records, one field of which is an index into a list of names. Each part that is added has its own list. */
class NamingRows<D extends DiskArray> {
  private readonly ids = new Map<string, number>();

  constructor(
    readonly rows: RowsBuilder<Uint16Array, D>,
    private readonly nameField: number,
    private readonly fields: number,
  ) {}

  get names(): string[] {
    return [...this.ids.keys()];
  }

  append(names: readonly string[], part: Rows<Uint16Array>): void {
    const newIds = names.map((name) => labelId(this.ids, name));
    const values = part.values.slice();
    for (let at = this.nameField; at < values.length; at += this.fields) values[at] = newIds[values[at]];
    this.rows.append({ offsets: part.offsets, values });
  }
}

/** Joins runs of trees as they arrive. The runs may number their labels differently. */
export class TreesColumn<D extends DiskArray = never> {
  private readonly nodes: NamingRows<D>;
  private readonly arcs: NamingRows<D>;
  private hasArcs = false;
  private readonly annotations: LayerPart<FileAnnotation>[] = [];

  constructor(sentences: number, nodeValues: number, disk?: Disk<D>) {
    // Every token has a node.
    const arcValues = (nodeValues / NODE_FIELDS) * ARC_FIELDS;
    this.nodes = new NamingRows(new RowsBuilder(Uint16Array, sentences, nodeValues, disk), NODE_LABEL, NODE_FIELDS);
    this.arcs = new NamingRows(new RowsBuilder(Uint16Array, sentences, arcValues, disk), ARC_RELATION, ARC_FIELDS);
  }

  get trees(): Trees<D> {
    const { nodes, arcs } = this;
    const annotation = concatAnnotation(this.annotations);
    return {
      labels: nodes.names,
      nodes: nodes.rows.build(),
      ...(this.hasArcs && { arcs: { relations: arcs.names, rows: arcs.rows.build() } }),
      ...(annotation && { annotation }),
    };
  }

  append({ labels, nodes, arcs, annotation }: Trees): void {
    const sentences = rowCount(nodes);
    this.nodes.append(labels, nodes);
    this.arcs.append(arcs?.relations ?? [], arcs?.rows ?? emptyRows(sentences, new Uint16Array()));
    this.hasArcs ||= arcs !== undefined;
    this.annotations.push({ layer: annotation, sentences });
  }
}

/** A tree seldom has more than two nodes for each token. */
export const NODE_VALUES_PER_TOKEN: number = 2 * NODE_FIELDS;

/** With room for the trees of these sentences. */
export function columnForTrees<D extends DiskArray = never>(sentences: Rows<Int32Array, D>): TreesColumn<D> {
  const { values } = sentences;
  return new TreesColumn(rowCount(sentences), NODE_VALUES_PER_TOKEN * values.length, diskOf<D>(values));
}

export function concatTrees(parts: readonly Trees[]): Trees {
  const column = new TreesColumn(...roomFor(parts.map((part) => part.nodes)));
  for (const part of parts) column.append(part);
  return column.trees;
}
