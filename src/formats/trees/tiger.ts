/** TIGER-XML treebanks (König, Lezius and Voormann 2003). */
import { InputError } from '../../core/errors.js';
import { inputName, type TextOptions } from '../../io/text-input.js';
import { type GraphNode, uncross } from '../../syntax/crossing-branches.js';
import { NO_TAG } from '../../syntax/tags.js';
import { type ParsedSentence, preOrder, type Tree } from '../../syntax/trees.js';
import { childElements, descendants, escapeXml, readXmlElements, type XmlElement } from '../xml.js';
import { checkTreeLimit } from './tree-limits.js';

export interface TigerSentence extends ParsedSentence {
  readonly id: string;
  /** The file's id for each node, by node number. A root that had to be added has none. */
  readonly nodeIds: readonly (string | undefined)[];
  readonly line: number;
}

interface TigerNode extends GraphNode {
  readonly id: string;
  readonly children: TigerNode[];
  head?: TigerNode;
}

const idOf = ({ attributes }: XmlElement): string => attributes.id ?? attributes['xml:id'] ?? '';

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
    nodes.set(id, { id, label, position, children: [] });
  }

  const tops = new Set(nodes.values());
  for (const phrase of phrases) {
    const parent = nodes.get(idOf(phrase)) as TigerNode;
    for (const edge of childElements(phrase, 'edge')) {
      const child = nodes.get(edge.attributes.idref ?? '');
      if (!child) throw refuse(edge, `this edge leads to "${edge.attributes.idref}", which is not in its sentence.`);
      // A second edge to a node marks sharing, as a secondary edge does.
      if (!tops.delete(child)) continue;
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

  const { tree, sources } = uncross([...tops], tokens);
  const nodeIds = preOrder(tree).map((node) => (sources.get(node) as TigerNode | undefined)?.id);
  return { id: idOf(sentence), tokens, tree, nodeIds, line: sentence.line };
}

/** Crossing branches are raised; see `uncross`. Edge labels and secondary edges are dropped. */
export async function* readTiger(path: string, options: TextOptions = {}): AsyncGenerator<TigerSentence> {
  for await (const sentences of readXmlElements(path, ['s'], options)) {
    for (const sentence of sentences) yield parseSentence(sentence, inputName(path));
  }
}

/** The id that `tigerPieces` gives a node. Sentences and nodes count from 0 here, and from 1 in the file. */
export function tigerNodeId(sentence: number, node: number): string {
  return `s${sentence + 1}_${node + 1}`;
}

function formatSentence({ tokens, tree }: ParsedSentence, sentence: number): string {
  const ids = new Map(preOrder(tree).map((node, number): [Tree, string] => [node, tigerNodeId(sentence, number)]));
  let [terminals, phrases] = ['', ''];
  for (const [{ label, start, children }, id] of ids) {
    const edges = children.map((child) => `<edge label="--" idref="${ids.get(child)}"/>`).join('');
    if (edges) phrases += `    <nt id="${id}" cat="${escapeXml(label)}">${edges}</nt>\n`;
    else terminals += `    <t id="${id}" word="${escapeXml(tokens[start])}" pos="${escapeXml(label)}"/>\n`;
  }
  return `<s id="s${sentence + 1}"><graph root="${tigerNodeId(sentence, 0)}">
  <terminals>\n${terminals}  </terminals>
  <nonterminals>\n${phrases}  </nonterminals>
</graph></s>\n`;
}

/** A whole file. Empty sentences are left out, since TIGER-XML cannot hold them, but they keep their numbers. */
export function* tigerPieces(sentences: Iterable<ParsedSentence>, corpusId: string): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>
<corpus id="${escapeXml(corpusId)}">
<head><annotation>
  <feature name="word" domain="T"/>
  <feature name="pos" domain="T"/>
  <feature name="cat" domain="NT"/>
  <edgelabel><value name="--"/></edgelabel>
</annotation></head>
<body>\n`;
  let number = 0;
  for (const sentence of sentences) {
    if (sentence.tree) yield formatSentence(sentence, number);
    number++;
  }
  yield '</body>\n</corpus>\n';
}
