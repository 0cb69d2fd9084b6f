import { mapSides } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { fingerprint } from '../io/fingerprint.js';
import { nodeRecordsOf } from '../syntax/annotated-trees.js';
import type { Tree } from '../syntax/trees.js';
import { pairText } from '../treebank/pair-text.js';
import { tokenDetails } from '../treebank/word-details.js';
import type { NodeReply, PairReply } from './api.js';
import { editorOf, type TreebankState } from './treebank-state.js';

function numbered(nodes: readonly Tree[]): NodeReply[] {
  const numbers = new Map(nodes.map((node, number) => [node, number]));
  return nodes.map((node) => ({ ...node, children: node.children.map((child) => numbers.get(child) as number) }));
}

function withEdges(nodes: readonly NodeReply[], records: readonly { edge: string }[] = []): NodeReply[] {
  return nodes.map((node, number) => {
    const { edge = '--' } = records[number] ?? {};
    return edge && edge !== '--' ? { ...node, edge } : node;
  });
}

export function pairReply(state: TreebankState, pair: number): PairReply {
  const editor = editorOf(state, pair);
  const { trees } = state.treebank;
  const nodes = mapSides(editor.nodes, numbered);
  return {
    ...pairText(state.treebank, pair),
    fingerprint: fingerprint([editor.tokens, nodes]),
    status: editor.status,
    nodes: mapSides(nodes, (its, side) => withEdges(its, nodeRecordsOf(trees[side], pair))),
    words: mapSides(editor.tokens, (tokens, side) => tokenDetails(trees[side], pair, tokens)),
    links: editor.links.map((link) => ({ ...link, illFormed: editor.conflictsOf(link).length > 0 })),
    wordLinks: editor.wordLinks.map((link) => ({
      source: linkSource(link),
      target: linkTarget(link),
      ...(editor.manualWordLinks.has(link) && { manual: true }),
    })),
    edits: editor.edits.map((edit) => edit.id),
  };
}
