/** What a search may ask of a node, as one array for each property over the nodes of all sentences in turn. */
import { PairIndex } from '../../core/pair-index.js';
import { type Rows, rowCount, rowLength } from '../../core/rows.js';
import {
  ARC_FIELDS,
  ARC_HEAD,
  ARC_RELATION,
  type FileAnnotation,
  NO_HEAD,
  RECORD_EDGE,
  RECORD_FEATURES,
  RECORD_FIELDS,
  RECORD_LEMMA,
  WORD_FEATURES,
  WORD_FIELDS,
  WORD_FINE_TAG,
  WORD_LEMMA,
} from '../../syntax/annotation.js';
import { firstNode, NODE_FIELDS, NODE_LABEL, NODE_PARENT, NODE_START, type Trees } from '../../syntax/trees.js';
import { decodeWord, vocabularySize } from '../../text/vocabulary.js';
import { headWordsOf } from '../head-words.js';
import { featureList } from '../word-details.js';
import { foldCase } from './patterns.js';

export interface NodeColumn {
  /** An index into `values` for each node. */
  readonly ids: Uint16Array | Uint32Array;
  /** The first is empty, for the nodes that have no value. A contraction has one for each of its words. */
  readonly values: readonly (readonly string[])[];
  /** `values`, by `foldCase`. */
  readonly folded: readonly (readonly string[])[];
}

type Steps = Int16Array | Int32Array;

/** Which node stands above which, as the distance from each node's number to the other's. */
export interface Hierarchy {
  /** To the node whose place it shares: in a dependency tree, a phrase stands where its head word does. */
  readonly places: Steps;
  /** To the node above that place; 0 for a root. */
  readonly above: Steps;
}

const BLANK = /^(?:_|--|)$/;

const columnOf = (ids: NodeColumn['ids'], values: NodeColumn['values']): NodeColumn => ({
  ids,
  values,
  folded: values.map((texts) => texts.map(foldCase)),
});

/** A column with the values of both. */
function joinColumns(one: NodeColumn, other: NodeColumn): NodeColumn {
  if (other.values.length === 1) return one;
  const index = new PairIndex();
  index.add(0, 0);
  const ids = new Uint32Array(one.ids.length);
  for (let node = 0; node < ids.length; node++) ids[node] = index.add(one.ids[node], other.ids[node]);
  const { pairs, size } = index;
  const valuesOf = (id: number): string[] => [...one.values[pairs[2 * id]], ...other.values[pairs[2 * id + 1]]];
  return columnOf(
    ids,
    Array.from({ length: size }, (_, id) => valuesOf(id)),
  );
}

/** Numbers the strings that one column uses, which are few of those in the annotation. */
class ValueList {
  private readonly ids: Int32Array;
  private readonly idsOfSeveral = new Map<string, number>();

  constructor(
    private readonly annotation: FileAnnotation,
    readonly values: string[][] = [[]],
  ) {
    this.ids = new Int32Array(vocabularySize(annotation.strings)).fill(-1);
  }

  idOf(string: number, read?: (text: string) => string): number {
    if (this.ids[string] < 0) {
      const { units, offsets } = this.annotation.strings;
      const stored = decodeWord(units, offsets, string);
      const text = read ? read(stored) : stored;
      this.ids[string] = BLANK.test(text) ? 0 : this.values.push([text]) - 1;
    }
    return this.ids[string];
  }

  /** For one field of the words that a token overlaps. */
  idOfToken(sentence: number, token: number, field: number): number {
    const { words, tokenWords } = this.annotation;
    const span = tokenWords.offsets[sentence] + 2 * token;
    const first = words.offsets[sentence] + tokenWords.values[span] * WORD_FIELDS + field;
    const count = tokenWords.values[span + 1] - tokenWords.values[span];
    if (count === 1) return this.idOf(words.values[first]);
    const ids = Array.from({ length: count }, (_, word) => this.idOf(words.values[first + word * WORD_FIELDS]));
    const id = this.idsOfSeveral.get(ids.join()) ?? this.values.push(ids.flatMap((own) => this.values[own])) - 1;
    this.idsOfSeveral.set(ids.join(), id);
    return id;
  }
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Each part is made when it is first asked for. A phrase has the lemma, tags and features of its head word. */
export class NodeIndex {
  readonly size: number;
  readonly labels: () => NodeColumn = once(() => this.labelColumn(false));
  readonly tags: () => NodeColumn = once(() => this.labelColumn(true));
  /** The tag, and CoNLL-U's fine tag beside it. */
  readonly allTags: () => NodeColumn = once(() => joinColumns(this.tags(), this.fileColumn(WORD_FINE_TAG)));
  readonly lemmas: () => NodeColumn = once(() => this.fileColumn(WORD_LEMMA, RECORD_LEMMA));
  readonly features: () => NodeColumn = once(() =>
    this.fileColumn(WORD_FEATURES, RECORD_FEATURES, (json) => featureList(JSON.parse(json))),
  );
  /** That of the node's head word, or the label of TIGER's edge to the node. */
  readonly relations: () => NodeColumn = once(() => this.relationColumn());
  readonly brackets: () => Hierarchy = once(() => this.hierarchy(false));
  /** The brackets stand in for the dependencies of a sentence that has none. */
  readonly dependencies: () => Hierarchy = once(() => this.hierarchy(true));

  constructor(readonly trees: Trees) {
    this.size = trees.nodes.values.length / NODE_FIELDS;
  }

  /** Makes every part now. */
  complete(): void {
    const { labels, allTags, lemmas, features, relations, brackets, dependencies } = this;
    for (const make of [labels, allTags, lemmas, features, relations, brackets, dependencies]) make();
  }

  /** Visits every sentence, or those that have a row in `table`, with its place among all nodes. */
  private eachSentence(
    visit: (sentence: number, first: number, end: number) => void,
    table: Rows<Uint16Array | Int32Array> = this.trees.nodes,
  ): void {
    for (let sentence = 0; sentence < rowCount(table); sentence++) {
      if (rowLength(table, sentence) > 0)
        visit(sentence, firstNode(this.trees, sentence), firstNode(this.trees, sentence + 1));
    }
  }

  private labelColumn(ofHeads: boolean): NodeColumn {
    const { values } = this.trees.nodes;
    const heads = ofHeads ? headWordsOf(this.trees) : undefined;
    const ids = new Uint16Array(this.size);
    this.eachSentence((_, first, end) => {
      for (let node = first; node < end; node++) {
        const own = heads ? heads[node] : node - first;
        if (own !== NO_HEAD) ids[node] = values[(first + own) * NODE_FIELDS + NODE_LABEL] + 1;
      }
    });
    return columnOf(ids, [[], ...this.trees.labels.map((label) => [label])]);
  }

  private readRecords(ids: NodeColumn['ids'], list: ValueList, field: number, read?: (text: string) => string): void {
    const { nodes } = this.trees.annotation as FileAnnotation;
    this.eachSentence((sentence, first, end) => {
      let at = nodes.offsets[sentence] + field;
      for (let node = first; node < end; node++, at += RECORD_FIELDS) ids[node] = list.idOf(nodes.values[at], read);
    }, nodes);
  }

  private fileColumn(wordField: number, recordField?: number, read?: (text: string) => string): NodeColumn {
    const { annotation } = this.trees;
    const ids = new Uint32Array(this.size);
    if (!annotation) return columnOf(ids, [[]]);
    const [list, heads] = [new ValueList(annotation), headWordsOf(this.trees)];
    this.eachSentence((sentence, first, end) => {
      for (let node = first, token = 0; node < end; node++) {
        if (heads[node] === node - first) ids[node] = list.idOfToken(sentence, token++, wordField);
      }
    }, annotation.words);
    if (recordField !== undefined) this.readRecords(ids, list, recordField, read);
    this.eachSentence((_, first, end) => {
      for (let node = first; node < end; node++) {
        if (ids[node] === 0 && heads[node] !== NO_HEAD) ids[node] = ids[first + heads[node]];
      }
    });
    return columnOf(ids, list.values);
  }

  private relationColumn(): NodeColumn {
    const { nodes, arcs, annotation } = this.trees;
    const ids = new Uint16Array(this.size);
    const values: string[][] = [[]];
    if (arcs) {
      const heads = headWordsOf(this.trees);
      const newIds = Uint16Array.from(arcs.relations, (relation) => (relation ? values.push([relation]) - 1 : 0));
      const fields = arcs.rows.values;
      this.eachSentence((sentence, first, end) => {
        const base = arcs.rows.offsets[sentence] + ARC_RELATION;
        for (let node = first; node < end; node++) {
          const token = nodes.values[(first + heads[node]) * NODE_FIELDS + NODE_START];
          ids[node] = newIds[fields[base + token * ARC_FIELDS]];
        }
      }, arcs.rows);
    }
    if (annotation) this.readRecords(ids, new ValueList(annotation, values), RECORD_EDGE);
    return columnOf(ids, values);
  }

  private hierarchy(followsArcs: boolean): Hierarchy {
    const { nodes, arcs } = this.trees;
    const [places, above] = [this.steps(), this.steps()];
    const heads = followsArcs && arcs ? headWordsOf(this.trees) : undefined;
    const wordNodes = new Uint16Array(NO_HEAD);
    this.eachSentence((sentence, first, end) => {
      if (!heads || !arcs || rowLength(arcs.rows, sentence) === 0) {
        for (let node = first + 1; node < end; node++) {
          above[node] = first + nodes.values[node * NODE_FIELDS + NODE_PARENT] - node;
        }
        return;
      }
      for (let node = first, token = 0; node < end; node++) {
        if (heads[node] === node - first) wordNodes[token++] = heads[node];
      }
      const base = arcs.rows.offsets[sentence] + ARC_HEAD;
      for (let node = first; node < end; node++) {
        const token = nodes.values[(first + heads[node]) * NODE_FIELDS + NODE_START];
        const governor = arcs.rows.values[base + token * ARC_FIELDS];
        places[node] = first + heads[node] - node;
        if (governor !== NO_HEAD) above[node] = first + wordNodes[governor] - node;
      }
    });
    return { places, above };
  }

  private steps(): Steps {
    let largest = 0;
    this.eachSentence((_, first, end) => {
      largest = Math.max(largest, end - first);
    });
    return largest < 2 ** 15 ? new Int16Array(this.size) : new Int32Array(this.size);
  }
}

const indices = new WeakMap<Trees, NodeIndex>();

/** Corrections leave the trees as they are, so one index serves every search. */
export function nodeIndexOf(trees: Trees): NodeIndex {
  const index = indices.get(trees) ?? new NodeIndex(trees);
  indices.set(trees, index);
  return index;
}
