/** A search's result as text, CSV, TSV or JSON. */

import { jsonWithList } from '../core/json.js';
import type { Span } from '../core/rows.js';
import { mapSides, SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { tableLines } from '../formats/bitext/table.js';
import { firstNode } from '../syntax/trees.js';
import { PairEditor, sameLink } from '../treebank/corrections/pair-editor.js';
import { nodeIndexOf } from '../treebank/search/node-index.js';
import type { LabelPairCount } from '../treebank/search/query.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { SearchParameters, ShownHit, ShownResult } from './search.js';

const NODE_COLUMNS = ['words', 'label', 'relation', 'lemma', 'tag', 'features'] as const;
type ShownNode = Record<(typeof NODE_COLUMNS)[number], string>;

/** A link, a node with no link, or the words that were asked for. */
interface Match extends Partial<Sides<Partial<ShownNode>>> {
  readonly confidence?: number;
}

function matchesOf(treebank: ParallelTreebank, hit: ShownHit, unlinked: Side | undefined): Match[] {
  const { pair, tokens } = hit;
  const wordsOf = (side: Side, { start, end }: Span): string => tokens[side].slice(start, end).join(' ');
  const { nodes, links } = new PairEditor(treebank, pair);
  const show = (side: Side, node: number): ShownNode => {
    const { kinds, columns, trees } = nodeIndexOf(treebank.trees[side]);
    const kind = kinds[firstNode(trees, pair) + node];
    const shown = [columns.relation, columns.lemma, columns.universalTag, columns.feature];
    const [relation, lemma, tag, features] = shown.map(({ ids, values }) => values[ids[kind]].join('+'));
    return { words: wordsOf(side, nodes[side][node]), label: nodes[side][node].label, relation, lemma, tag, features };
  };
  if (unlinked) return (hit.nodes ?? []).map((node) => ({ [unlinked]: show(unlinked, node) }));
  if (hit.links.length === 0) {
    return [mapSides(hit.spans, ([span], side) => span && { words: wordsOf(side, span) })];
  }
  return hit.links.map((link) => ({
    ...mapSides(link, (node, side) => show(side, node)),
    confidence: links.find((other) => sameLink(link, other))?.confidence,
  }));
}

const countsOf = (result: ShownResult, count: SearchParameters['count']): readonly LabelPairCount[] =>
  count === 'labels' ? result.labelPairs : result.relationPairs;

function* rows(
  treebank: ParallelTreebank,
  result: ShownResult,
  typed: SearchParameters,
): Generator<(string | number)[]> {
  if (typed.count) {
    yield [...SIDES, 'count'];
    for (const { source, target, count } of countsOf(result, typed.count)) yield [source, target, count];
    return;
  }
  const headings = SIDES.flatMap((side) => NODE_COLUMNS.map((column) => `${side} ${column}`));
  yield ['pair', 'origin', ...headings, 'confidence', ...SIDES.map((side) => `${side} sentence`)];
  for (const hit of result.hits) {
    const sentences = SIDES.map((side) => hit.tokens[side].join(' '));
    for (const match of matchesOf(treebank, hit, typed.unlinked)) {
      const cells = SIDES.flatMap((side) => NODE_COLUMNS.map((column) => match[side]?.[column] ?? ''));
      yield [hit.pair + 1, hit.origin, ...cells, match.confidence?.toFixed(3) ?? '', ...sentences];
    }
  }
}

function countLines(counts: readonly LabelPairCount[]): string {
  const width = String(counts.at(0)?.count).length;
  const line = ({ source, target, count }: LabelPairCount): string =>
    `  ${String(count).padStart(width)}  ${source || '(none)'} → ${target || '(none)'}\n`;
  return counts.map(line).join('');
}

function matchLine({ source, target, confidence }: Match): string {
  const names = [source, target].flatMap((node) =>
    node?.label === undefined ? [] : `[${[node.label, node.relation].filter(Boolean).join(' ')}] ${node.words}`,
  );
  if (names.length === 0) return '';
  return `    ${names.join('  ↔  ')}  (${confidence?.toFixed(2) ?? 'no link'})\n`;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function* textPieces(treebank: ParallelTreebank, result: ShownResult, typed: SearchParameters): Generator<string> {
  const { pairCount, linkCount, nodeCount } = result;
  const matches = nodeCount === undefined ? counted(linkCount, 'link') : counted(nodeCount, 'unlinked node');
  yield `${counted(pairCount, 'pair')}, ${matches}\n`;
  if (typed.count) {
    yield countLines(countsOf(result, typed.count));
    return;
  }
  for (const hit of result.hits) {
    const sentences = SIDES.map((side) => `  ${treebank.languages[side]}: ${hit.tokens[side].join(' ')}\n`);
    const lines = matchesOf(treebank, hit, typed.unlinked).map(matchLine);
    yield `\nPair ${hit.pair + 1} (${hit.origin})\n${sentences.join('')}${lines.join('')}`;
  }
}

/** Text and tables number the pairs from 1, as the workbench does, and with `count` hold counts in place of hits. */
export function searchReport(
  treebank: ParallelTreebank,
  result: ShownResult,
  typed: SearchParameters,
): Iterable<string> {
  if (typed.format === 'csv' || typed.format === 'tsv') return tableLines(rows(treebank, result, typed), typed.format);
  const { hits, ...counts } = result;
  return typed.format === 'text' ? textPieces(treebank, result, typed) : jsonWithList(counts, 'hits', hits);
}
