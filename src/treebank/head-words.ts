import { oncePer } from '../core/maps.js';
import { rowCount, rowLength } from '../core/rows.js';
import {
  ARC_FIELDS,
  ARC_HEAD,
  type Arcs,
  type FileAnnotation,
  NO_HEAD,
  RECORD_EDGE,
  RECORD_FIELDS,
} from '../syntax/annotation.js';
import { firstNode, NODE_FIELDS, NODE_PARENT, NODE_START, type Trees } from '../syntax/trees.js';
import { Vocabulary } from '../text/vocabulary.js';

export const HEAD_EDGE = 'HD';

/** Sets how many arcs lie between each token of a sentence and its root. */
function findDepths({ rows }: Arcs, sentence: number, depths: Int32Array): void {
  const { values } = rows;
  const [first, length] = [rows.offsets[sentence] + ARC_HEAD, rowLength(rows, sentence) / ARC_FIELDS];
  depths.fill(-1, 0, length);
  for (let token = 0; token < length; token++) {
    let steps = 0;
    let at = token;
    for (; at !== NO_HEAD && depths[at] < 0; steps++) at = values[first + at * ARC_FIELDS];
    let depth = (at === NO_HEAD ? -1 : depths[at]) + steps;
    for (at = token; steps > 0; steps--, at = values[first + at * ARC_FIELDS]) depths[at] = depth--;
  }
}

function headEdgeTest(annotation: FileAnnotation | undefined): (sentence: number, node: number) => boolean {
  if (!annotation) return () => false;
  const { nodes, strings } = annotation;
  const ids = [HEAD_EDGE, HEAD_EDGE.toLowerCase()].map((edge) => new Vocabulary(strings).idOf(edge));
  return (sentence, node) =>
    rowLength(nodes, sentence) > 0 &&
    ids.includes(nodes.values[nodes.offsets[sentence] + node * RECORD_FIELDS + RECORD_EDGE]);
}

function findHeadWords({ nodes, arcs, annotation }: Trees): Uint16Array {
  const { offsets, values } = nodes;
  const heads = new Uint16Array(values.length / NODE_FIELDS).fill(NO_HEAD);
  const depths = new Int32Array(NO_HEAD);
  const hasHeadEdge = headEdgeTest(annotation);
  for (let sentence = 0; sentence < rowCount(nodes); sentence++) {
    const base = offsets[sentence];
    const [first, count] = [base / NODE_FIELDS, rowLength(nodes, sentence) / NODE_FIELDS];
    const hasArcs = arcs !== undefined && rowLength(arcs.rows, sentence) > 0;
    if (hasArcs) findDepths(arcs, sentence, depths);
    // Children follow their parent, so going backwards finishes them first.
    for (let node = count - 1; node >= 0; node--) {
      const isWord = node === count - 1 || values[base + (node + 1) * NODE_FIELDS + NODE_PARENT] !== node;
      if (isWord) heads[first + node] = node;
      if (node === 0) break;
      const parent = first + values[base + node * NODE_FIELDS + NODE_PARENT];
      const [own, other] = [heads[first + node], heads[parent]];
      const leads = hasArcs
        ? other === NO_HEAD ||
          depths[values[base + own * NODE_FIELDS + NODE_START]] <=
            depths[values[base + other * NODE_FIELDS + NODE_START]]
        : hasHeadEdge(sentence, node);
      if (leads) heads[parent] = own;
    }
  }
  return heads;
}

/**
 * The number of the word node that heads each node, for the nodes of all sentences in turn. It is the node's highest
 * word in the dependency tree, or the one that TIGER's `HD` edges lead to. Any other phrase has `NO_HEAD`.
 */
export const headWordsOf: (trees: Trees) => Uint16Array = oncePer(findHeadWords);

/** One sentence's part of `headWordsOf`, by node number. */
export function sentenceHeadWords(trees: Trees, sentence: number): Uint16Array {
  return headWordsOf(trees).subarray(firstNode(trees, sentence), firstNode(trees, sentence + 1));
}
