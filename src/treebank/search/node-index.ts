/**
 * What a search may ask of a node. Nodes that agree in every property are of one kind, and there are far fewer kinds than
 * nodes, so a search tests the kinds once and then needs one look-up for a node.
 */

import { oncePer, valueIn } from '../../core/maps.js';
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
import { type TextList, textList } from './globs.js';
import { foldCase } from './patterns.js';
import type { NodeCondition } from './query.js';

export type PropertyName = Exclude<NodeCondition, 'parent' | 'child'>;

export interface NodeColumn {
  /** An index into `values` for each kind of node, or for each node while the index is made. */
  readonly ids: Int32Array;
  /** The first is empty, for the nodes that have no value. A contraction has one for each of its words. */
  readonly values: readonly (readonly string[])[];
}

/** The texts of a column's values, by `foldCase`. */
interface FoldedTexts {
  readonly list: TextList;
  /** The value that each belongs to. */
  readonly owners: Int32Array;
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

/** Numbers the pairs of `ids` and `others`, in place of `ids`. Two zeros stay zero. */
function numberPairs(ids: Int32Array, others: Int32Array): PairIndex {
  const index = new PairIndex();
  index.add(0, 0);
  for (let at = 0; at < ids.length; at++) ids[at] = index.add(ids[at], others[at]);
  return index;
}

/** A column with the values of both. */
function joinColumns(one: NodeColumn, other: NodeColumn): NodeColumn {
  if (other.values.length === 1) return one;
  const ids = one.ids.slice();
  const { pairs, size } = numberPairs(ids, other.ids);
  const valuesOf = (id: number): string[] => [...one.values[pairs[2 * id]], ...other.values[pairs[2 * id + 1]]];
  return { ids, values: Array.from({ length: size }, (_, id) => valuesOf(id)) };
}

function appendDigits(numbers: Int32Array, digits: Int32Array, base: number): void {
  for (let at = 0; at < numbers.length; at++) numbers[at] = numbers[at] * base + digits[at];
}

/** Gives each node its kind, and the same columns with an id for each kind in place of each node. */
function groupByKind(byNode: readonly NodeColumn[]): { kinds: Int32Array; columns: NodeColumn[] } {
  const [first, ...others] = byNode.filter(({ values }, at) => at < 2 || values.length > 1);
  const kinds = first.ids.slice();
  let count = first.values.length;
  for (const [at, { ids, values }] of others.entries()) {
    // Numbering is slow, so until the last column the ids are joined as digits, as long as they fit.
    if (at < others.length - 1 && count * values.length < 2 ** 31) {
      appendDigits(kinds, ids, values.length);
      count *= values.length;
    } else count = numberPairs(kinds, ids).size;
  }
  const examples = new Int32Array(count);
  for (let node = 0; node < kinds.length; node++) examples[kinds[node]] = node;
  const columns = byNode.map(({ ids, values }) => ({ ids: examples.map((node) => ids[node]), values }));
  return { kinds, columns };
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

/** A phrase has the lemma, tags and features of its head word. */
export class NodeIndex {
  /** For the nodes of all sentences in turn. */
  readonly kinds: Int32Array;
  /** `tag` has the universal tag, and CoNLL-U's fine tag beside it. `relation` is TIGER's edge label, if there is one. */
  readonly columns: Readonly<Record<PropertyName | 'universalTag', NodeColumn>>;
  /** The brackets stand in for the dependencies of a sentence that has none. */
  readonly dependencies: Hierarchy;
  /** The most nodes that one sentence has. */
  readonly largestTree: number;
  private readonly folded = new Map<PropertyName, FoldedTexts>();
  private bracketHierarchy: Hierarchy | undefined;
  private readonly size: number;

  constructor(readonly trees: Trees) {
    this.size = trees.nodes.values.length / NODE_FIELDS;
    let largest = 0;
    this.eachSentence((_, first, end) => {
      largest = Math.max(largest, end - first);
    });
    this.largestTree = largest;
    const byNode = [
      this.labelColumn(false),
      this.labelColumn(true),
      this.relationColumn(),
      this.fileColumn(WORD_FINE_TAG),
      this.fileColumn(WORD_FEATURES, RECORD_FEATURES, (json) => featureList(JSON.parse(json))),
      this.fileColumn(WORD_LEMMA, RECORD_LEMMA),
    ];
    const { kinds, columns } = groupByKind(byNode);
    const [label, universalTag, relation, fineTag, feature, lemma] = columns;
    this.kinds = kinds;
    this.columns = { label, universalTag, tag: joinColumns(universalTag, fineTag), relation, feature, lemma };
    this.dependencies = this.hierarchy(true);
  }

  /** Makes now the parts that are otherwise made when a search first asks for them. */
  complete(): void {
    this.brackets();
    this.foldedTexts('lemma');
  }

  foldedTexts(name: PropertyName): FoldedTexts {
    const { values } = this.columns[name];
    return valueIn(this.folded, name, () => ({
      list: textList(values.flat().map(foldCase)),
      owners: Int32Array.from(values.flatMap((texts, id) => texts.map(() => id))),
    }));
  }

  brackets(): Hierarchy {
    this.bracketHierarchy ??= this.trees.arcs ? this.hierarchy(false) : this.dependencies;
    return this.bracketHierarchy;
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
    const ids = new Int32Array(this.size);
    this.eachSentence((_, first, end) => {
      for (let node = first; node < end; node++) {
        const own = heads ? heads[node] : node - first;
        if (own !== NO_HEAD) ids[node] = values[(first + own) * NODE_FIELDS + NODE_LABEL] + 1;
      }
    });
    return { ids, values: [[], ...this.trees.labels.map((label) => [label])] };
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
    const ids = new Int32Array(this.size);
    if (!annotation) return { ids, values: [[]] };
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
    return { ids, values: list.values };
  }

  private relationColumn(): NodeColumn {
    const { nodes, arcs, annotation } = this.trees;
    const ids = new Int32Array(this.size);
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
    return { ids, values };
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
    return this.largestTree < 2 ** 15 ? new Int16Array(this.size) : new Int32Array(this.size);
  }
}

/** Corrections leave the trees as they are, so one index serves every search. */
export const nodeIndexOf: (trees: Trees) => NodeIndex = oncePer((trees) => new NodeIndex(trees));
