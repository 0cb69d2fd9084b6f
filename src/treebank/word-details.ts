/** A sentence's annotation in one shape, whether it came from a parser, CoNLL-U or TIGER-XML. */
import { conlluLinesOf, dependenciesOf, nodeRecordsOf } from '../syntax/annotated-trees.js';
import { type NodeRecord, WORD_FEATURES, WORD_FINE_TAG, WORD_LEMMA } from '../syntax/annotation.js';
import { parentNumbers, type Trees, unpackNodes } from '../syntax/trees.js';
import { HEAD_EDGE, sentenceHeadWords } from './head-words.js';

/** Whatever is not known is left out. */
export interface TokenDetails {
  /** The head's position; -1 for a root. */
  readonly head?: number;
  readonly relation?: string;
  /** Those of a contraction's words are joined by `+`. */
  readonly lemma?: string;
  readonly fineTag?: string;
  /** As in CoNLL-U: `Case=Dat|Number=Sing`. */
  readonly features?: string;
}

const BLANK = '_';

/** TIGER's attributes, written as CoNLL-U's features are. It marks an empty value with `--`. */
export function featureList(features: NodeRecord<number>['features']): string {
  const given = Object.entries(features).filter(([, value]) => value !== '' && value !== '--');
  return given.map(([name, value]) => `${name}=${value}`).join('|');
}

export function tokenDetails(trees: Trees, sentence: number, tokens: readonly string[]): TokenDetails[] {
  const records = nodeRecordsOf(trees, sentence);
  if (records) {
    const nodes = unpackNodes(trees, sentence);
    return records
      .filter((_, node) => nodes[node].children.length === 0)
      .map(({ lemma, features }) => ({ lemma: lemma || undefined, features: featureList(features) || undefined }));
  }
  const dependencies = dependenciesOf(trees, sentence, tokens);
  const lines = conlluLinesOf(trees, sentence);
  return tokens.map((_, token) => {
    const { head, relation } = dependencies?.[token] ?? {};
    if (!lines) return { head, relation };
    const words = lines.columns.slice(lines.tokenWords[token].start, lines.tokenWords[token].end);
    const joined = (column: number, separator: string): string | undefined =>
      [...new Set(words.map((word) => word[column]))].filter((value) => value !== BLANK).join(separator) || undefined;
    const [lemma, fineTag] = [joined(WORD_LEMMA, '+'), joined(WORD_FINE_TAG, '+')];
    return { head, relation, lemma, fineTag, features: joined(WORD_FEATURES, '|') };
  });
}

/**
 * A record for each node: the file's own, or else one made from the dependencies, in which an edge is `HD` or its
 * child's relation.
 */
export function nodeRecords(trees: Trees, sentence: number, tokens: readonly string[]): NodeRecord<number>[] {
  const own = nodeRecordsOf(trees, sentence);
  if (own) return own;
  const nodes = unpackNodes(trees, sentence);
  const parents = parentNumbers(nodes);
  const [heads, details] = [sentenceHeadWords(trees, sentence), tokenDetails(trees, sentence, tokens)];
  return nodes.map((node, number) => {
    const parent = parents.get(node);
    const { relation = '', lemma = '', fineTag, features } = details[nodes[heads[number]]?.start] ?? {};
    const edge = relation && parent !== undefined && heads[parent] === heads[number] ? HEAD_EDGE : relation;
    if (node.children.length > 0) return { edge, lemma: '', features: {}, parent, furtherEdges: [] };
    const attributes = { ...(fineTag && { xpos: fineTag }), ...(features && { morph: features }) };
    return { edge, lemma, features: attributes, parent, furtherEdges: [] };
  });
}
