/** Writes TIGER-XML treebanks. */
import type { NodeRecord } from '../../syntax/annotation.js';
import { type ParsedSentence, preOrder } from '../../syntax/trees.js';
import { escapeXml } from '../xml.js';

export interface TigerOutput extends ParsedSentence {
  /** By node number. Edges follow their parents, so branches that crossed in a file cross again. */
  readonly records: readonly NodeRecord<number>[];
}

const NO_LABEL = '--';

/** The id that `tigerPieces` gives a node. Sentences and nodes count from 0 here, and from 1 in the file. */
export function tigerNodeId(sentence: number, node: number): string {
  return `s${sentence + 1}_${node + 1}`;
}

const attributesOf = ({ lemma, features }: NodeRecord<number>): [string, string][] =>
  Object.entries({ ...(lemma && { lemma }), ...features });

function formatSentence({ tokens, tree, records }: TigerOutput, sentence: number): string {
  const nodes = preOrder(tree);
  const edgeTo = (element: string, label: string, node: number): string =>
    `<${element} label="${escapeXml(label || NO_LABEL)}" idref="${tigerNodeId(sentence, node)}"/>`;
  const edges = nodes.map(() => '');
  for (const [node, { parent, edge }] of records.entries()) {
    if (parent !== undefined) edges[parent] += edgeTo('edge', edge, node);
  }
  let [terminals, phrases] = ['', ''];
  for (const [node, { label, start, children }] of nodes.entries()) {
    const id = tigerNodeId(sentence, node);
    const attributes = attributesOf(records[node])
      .map(([name, value]) => ` ${name}="${escapeXml(value)}"`)
      .join('');
    const further = records[node].furtherEdges.map((edge) => edgeTo(edge.element, edge.label, edge.to)).join('');
    if (children.length > 0) {
      phrases += `    <nt id="${id}" cat="${escapeXml(label)}"${attributes}>${edges[node]}${further}</nt>\n`;
    } else {
      const word = `word="${escapeXml(tokens[start])}" pos="${escapeXml(label)}"`;
      terminals += `    <t id="${id}" ${word}${attributes}${further ? `>${further}</t>` : '/>'}\n`;
    }
  }
  return `<s id="s${sentence + 1}"><graph root="${tigerNodeId(sentence, 0)}">
  <terminals>\n${terminals}  </terminals>
  <nonterminals>\n${phrases}  </nonterminals>
</graph></s>\n`;
}

/** The head's list of features and edge labels, without which TIGERSearch and the TreeAligner do not show them. */
function declarations(sentences: Iterable<TigerOutput>): string {
  const domains = new Map(Object.entries({ word: 'T', pos: 'T', cat: 'NT' }));
  const labels = { edge: new Set([NO_LABEL]), secedge: new Set<string>() };
  for (const { tree, records } of sentences) {
    const nodes = preOrder(tree);
    for (const [node, record] of records.entries()) {
      const domain = nodes[node].children.length > 0 ? 'NT' : 'T';
      for (const [name] of attributesOf(record))
        domains.set(name, (domains.get(name) ?? domain) === domain ? domain : 'FREC');
      labels.edge.add(record.edge || NO_LABEL);
      for (const { element, label } of record.furtherEdges) labels[element].add(label || NO_LABEL);
    }
  }
  const features = [...domains].map(([name, domain]) => `  <feature name="${name}" domain="${domain}"/>\n`);
  const lists = Object.entries(labels).map(([element, names]) => {
    const values = [...names].map((name) => `<value name="${escapeXml(name)}"/>`).join('');
    return values && `  <${element}label>${values}</${element}label>\n`;
  });
  return [...features, ...lists].join('');
}

/**
 * A whole file. Empty sentences are left out, since TIGER-XML cannot hold them, but they keep their numbers.
 * `sentences` is called twice, since the head lists what they hold.
 */
export function* tigerPieces(sentences: () => Iterable<TigerOutput>, corpusId: string): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>
<corpus id="${escapeXml(corpusId)}">
<head><annotation>
${declarations(sentences())}</annotation></head>
<body>\n`;
  let number = 0;
  for (const sentence of sentences()) {
    if (sentence.tree) yield formatSentence(sentence, number);
    number++;
  }
  yield '</body>\n</corpus>\n';
}
