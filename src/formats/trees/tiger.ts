/** Reads TIGER-XML treebanks (König, Lezius and Voormann 2003). */

import { InputError } from '../../core/errors.js';
import { inputName, type TextOptions } from '../../io/text-input.js';
import type { FurtherEdge } from '../../syntax/annotation.js';
import { type GraphNode, uncross } from '../../syntax/crossing-branches.js';
import { NO_TAG } from '../../syntax/tags.js';
import { type ParsedSentence, preOrder, type Tree } from '../../syntax/trees.js';
import { childElements, descendants, readXmlElements, type XmlElement } from '../xml.js';
import { checkTreeLimit } from './tree-limits.js';

export interface TigerSentence extends ParsedSentence {
  readonly id: string;
  /** The file's id for each node, by node number. A root that had to be added has none. */
  readonly nodeIds: readonly (string | undefined)[];
  readonly line: number;
}

interface TigerNode extends GraphNode {
  readonly children: TigerNode[];
  head?: TigerNode;
  readonly record: NonNullable<Tree['record']> & { edge: string; parent?: string; furtherEdges: FurtherEdge<string>[] };
}

const idOf = ({ attributes }: XmlElement): string => attributes.id ?? attributes['xml:id'] ?? '';

const furtherEdge = (element: FurtherEdge<string>['element'], { attributes }: XmlElement): FurtherEdge<string> => ({
  element,
  label: attributes.label ?? '',
  to: attributes.idref ?? '',
});

function recordOf(element: XmlElement): TigerNode['record'] {
  const { lemma = '', ...others } = element.attributes;
  const taken = ['id', 'xml:id', ...(element.name === 't' ? ['word', 'pos'] : ['cat'])];
  const features = Object.entries(others).filter(([name]) => !taken.includes(name)) as [string, string][];
  const furtherEdges = childElements(element, 'secedge').map((edge) => furtherEdge('secedge', edge));
  return { id: idOf(element), edge: '', lemma, features: Object.fromEntries(features), furtherEdges };
}

function parseSentence(sentence: XmlElement, file: string): TigerSentence {
  const place = { file, line: sentence.line };
  const refuse = ({ line }: XmlElement, message: string): InputError => new InputError(message, { file, line });
  const [terminals, phrases] = [descendants(sentence, 't'), descendants(sentence, 'nt')];
  checkTreeLimit('tokens', terminals.length, place);
  checkTreeLimit('nodes', terminals.length + phrases.length, place);
  const tokens = terminals.map((terminal) => {
    const word = terminal.attributes.word?.trim();
    if (!word) throw refuse(terminal, 'this <t> has no word. Give it a "word" attribute.');
    return word.normalize('NFC');
  });

  const nodes = new Map<string, TigerNode>();
  for (const [index, element] of [...terminals, ...phrases].entries()) {
    const id = idOf(element);
    if (nodes.has(id)) throw refuse(element, `two nodes have the id "${id}". Give each its own.`);
    const position = index < terminals.length ? index : undefined;
    const label = (position === undefined ? element.attributes.cat : element.attributes.pos) || NO_TAG;
    nodes.set(id, { label, position, children: [], record: recordOf(element) });
  }

  const tops = new Set(nodes.values());
  for (const phrase of phrases) {
    const parent = nodes.get(idOf(phrase)) as TigerNode;
    for (const edge of childElements(phrase, 'edge')) {
      const child = nodes.get(edge.attributes.idref ?? '');
      if (!child) throw refuse(edge, `this edge leads to "${edge.attributes.idref}", which is not in its sentence.`);
      // A second edge to a node marks sharing, as a secondary edge does.
      if (!tops.delete(child)) {
        parent.record.furtherEdges.push(furtherEdge('edge', edge));
        continue;
      }
      child.record.parent = parent.record.id;
      child.record.edge = edge.attributes.label ?? '';
      parent.children.push(child);
      if (edge.attributes.label?.toUpperCase() === 'HD') parent.head = child;
    }
  }

  let reached = 0;
  for (let level = [...tops], depth = 1; level.length > 0; level = level.flatMap((node) => node.children)) {
    checkTreeLimit('levels', depth++, place);
    reached += level.length;
  }
  if (reached < nodes.size) throw refuse(sentence, "this sentence's edges form a cycle.");

  const tree = uncross([...tops], tokens);
  const nodeIds = preOrder(tree).map((node) => node.record?.id);
  return { id: idOf(sentence), tokens, tree, nodeIds, line: sentence.line };
}

/** Crossing branches are raised; see `uncross`. Each node's `record` holds the rest of what the file says. */
export async function* readTiger(path: string, options: TextOptions = {}): AsyncGenerator<TigerSentence> {
  for await (const sentences of readXmlElements(path, ['s'], options)) {
    for (const sentence of sentences) yield parseSentence(sentence, inputName(path));
  }
}
