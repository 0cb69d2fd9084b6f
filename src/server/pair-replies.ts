import { row } from '../core/rows.js';
import { mapSides, pairTokens } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { describeOrigin } from '../corpus/origins.js';
import { fingerprint } from '../io/fingerprint.js';
import type { Tree } from '../syntax/trees.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { NodeReply, PairReply, PairText } from './api.js';
import { editorOf, type TreebankState } from './treebank-state.js';

export function pairText({ corpus, origins }: ParallelTreebank, pair: number): PairText {
  return { pair, origin: describeOrigin(origins, pair), tokens: pairTokens(corpus, pair) };
}

function numbered(nodes: readonly Tree[]): NodeReply[] {
  const numbers = new Map(nodes.map((node, number) => [node, number]));
  return nodes.map((node) => ({ ...node, children: node.children.map((child) => numbers.get(child) as number) }));
}

export function pairReply(state: TreebankState, pair: number): PairReply {
  const editor = editorOf(state, pair);
  const nodes = mapSides(editor.nodes, numbered);
  return {
    ...pairText(state.treebank, pair),
    fingerprint: fingerprint([editor.tokens, nodes]),
    status: editor.status,
    nodes,
    links: editor.links.map((link) => ({ ...link, illFormed: editor.conflictsOf(link).length > 0 })),
    wordLinks: Array.from(row(state.treebank.wordLinks, pair), (link) => ({
      source: linkSource(link),
      target: linkTarget(link),
    })),
    edits: editor.edits.map((edit) => edit.id),
  };
}
