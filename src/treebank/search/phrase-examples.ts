import { row, rowLength, type Span } from '../../core/rows.js';
import { mapSides, pairCount, type Sides } from '../../corpus/corpus.js';
import { type Links, linkSource, linkTarget } from '../../corpus/links.js';
import { NODE_END, NODE_FIELDS, NODE_START, nodeSpan, type Trees } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { findersOf, MAX_QUERY_WORDS, type Phrase } from './phrase-finder.js';

/**
 * How a sentence pair joins two phrases, from the strongest:
 * - `tree-link`: nodes over exactly them are linked;
 * - `word-links`: their word links all stay inside them;
 * - `partial`: some of those links lead out;
 * - `scattered`: the source words are apart, reordered or inside compounds, as a model may have rewritten them;
 * - `unlinked`: it only holds both. A model may learn from a second alignment, of the rewritten source.
 */
const SUPPORTS = ['tree-link', 'word-links', 'partial', 'scattered', 'unlinked'] as const;
export type Support = (typeof SUPPORTS)[number];

export interface PhraseExample {
  readonly pair: number;
  readonly spans: Sides<Span>;
  readonly support: Support;
}

/** The sentence pairs in which a phrase pair occurs. */
export interface PhraseExamples {
  /** Sentence pairs that support the phrase pair. */
  readonly pairCount: number;
  /** The best supported come first, and among those the shortest. */
  readonly examples: readonly PhraseExample[];
}

const within = (position: number, { start, end }: Span): boolean => start <= position && position < end;
const sameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

function supportOf(treebank: ParallelTreebank, pair: number, { source, target }: Sides<Span>): Support | undefined {
  const { trees, treeLinks, wordLinks } = treebank;
  for (const link of row(treeLinks.links, pair)) {
    if (!sameSpan(nodeSpan(trees.source, pair, linkSource(link)), source)) continue;
    if (sameSpan(nodeSpan(trees.target, pair, linkTarget(link)), target)) return 'tree-link';
  }
  let joined = false;
  let leaves = false;
  for (const link of row(wordLinks, pair)) {
    const inSource = within(linkSource(link), source);
    if (inSource !== within(linkTarget(link), target)) leaves = true;
    else if (inSource) joined = true;
  }
  if (!joined) return undefined;
  return leaves ? 'partial' : 'word-links';
}

type Occurrence = Omit<PhraseExample, 'pair'>;

function* adjacentOccurrences(treebank: ParallelTreebank, pair: number, phrases: Sides<Phrase>): Generator<Occurrence> {
  const targets = phrases.target.allIn(pair);
  for (const source of phrases.source.allIn(pair)) {
    for (const target of targets) {
      const support = supportOf(treebank, pair, { source, target });
      if (support) yield { spans: { source, target }, support };
    }
  }
}

function* scatteredOccurrences(
  treebank: ParallelTreebank,
  pair: number,
  phrases: Sides<Phrase>,
): Generator<Occurrence> {
  for (const target of phrases.target.allIn(pair)) {
    const positions = Array.from(row(treebank.wordLinks, pair))
      .filter((link) => within(linkTarget(link), target) && phrases.source.hasWordAt(pair, linkSource(link)))
      .map(linkSource);
    const source = { start: positions[0], end: positions[positions.length - 1] + 1 };
    if (positions.length > 0) yield { spans: { source, target }, support: 'scattered' };
  }
}

function* unlinkedOccurrences(_: ParallelTreebank, pair: number, phrases: Sides<Phrase>): Generator<Occurrence> {
  const [[source], [target]] = [phrases.source.allIn(pair), phrases.target.allIn(pair)];
  if (source) yield { spans: { source, target }, support: 'unlinked' };
}

function isNodeOf(phrase: Phrase, { nodes }: Trees, pair: number, node: number): boolean {
  const at = nodes.offsets[pair] + node * NODE_FIELDS;
  return phrase.fills(pair, nodes.values[at + NODE_START], nodes.values[at + NODE_END]);
}

function hasLink(
  { offsets, values }: Links,
  pair: number,
  joins: (source: number, target: number) => boolean,
): boolean {
  for (let at = offsets[pair]; at < offsets[pair + 1]; at++) {
    if (joins(linkSource(values[at]), linkTarget(values[at]))) return true;
  }
  return false;
}

/** One way for a sentence pair to hold a phrase pair. */
interface Evidence {
  /** The best support that its occurrences may give, or nothing if it has none. This is far quicker than listing them. */
  readonly atBest: (treebank: ParallelTreebank, pair: number, phrases: Sides<Phrase>) => Support | undefined;
  readonly occurrences: typeof adjacentOccurrences;
}

const ADJACENT: Evidence = {
  atBest({ trees, treeLinks, wordLinks }, pair, { source, target }) {
    const joinsNodes = (from: number, to: number): boolean =>
      isNodeOf(source, trees.source, pair, from) && isNodeOf(target, trees.target, pair, to);
    const joinsWords = (from: number, to: number): boolean => source.covers(pair, from) && target.covers(pair, to);
    if (hasLink(treeLinks.links, pair, joinsNodes)) return 'tree-link';
    return hasLink(wordLinks, pair, joinsWords) ? 'word-links' : undefined;
  },
  occurrences: adjacentOccurrences,
};

const SCATTERED: Evidence = {
  atBest: ({ wordLinks }, pair, { source, target }) =>
    hasLink(wordLinks, pair, (from, to) => source.hasWordAt(pair, from) && target.covers(pair, to))
      ? 'scattered'
      : undefined,
  occurrences: scatteredOccurrences,
};

const UNLINKED: Evidence = {
  atBest: (_, pair, { source }) => (source.firstIn(pair) < 0 ? undefined : 'unlinked'),
  occurrences: unlinkedOccurrences,
};

function bestExamples(
  treebank: ParallelTreebank,
  phrases: Sides<Phrase>,
  { atBest, occurrences }: Evidence,
  limit: number,
): PhraseExamples {
  type Ranked = Omit<PhraseExample, 'spans'>;
  const rank = ({ support }: { support: Support }): number => SUPPORTS.indexOf(support);
  const length = ({ pair }: Ranked): number => rowLength(treebank.corpus.source.sentences, pair);
  const compare = (a: Ranked, b: Ranked): number => rank(a) - rank(b) || length(a) - length(b);
  let examples: PhraseExample[] = [];
  let found = 0;
  for (let pair = 0; pair < pairCount(treebank.corpus); pair++) {
    if (phrases.target.firstIn(pair) < 0 || !phrases.source.hasEveryWordIn(pair)) continue;
    const support = atBest(treebank, pair, phrases);
    if (!support) continue;
    found++;
    if (examples.length === limit && compare({ pair, support }, examples[limit - 1]) >= 0) continue;
    let best: PhraseExample | undefined;
    for (const occurrence of occurrences(treebank, pair, phrases)) {
      if (!best || rank(occurrence) < rank(best)) best = { pair, ...occurrence };
      if (best.support === support) break;
    }
    if (best) examples = [...examples, best].sort(compare).slice(0, limit);
  }
  return { pairCount: found, examples };
}

/**
 * The training sentences behind a phrase pair, in any letter case. Scattered and unlinked ones are given only if
 * there are none better. A phrase longer than a query may be is known by its start.
 */
export function findPhraseExamples(
  treebank: ParallelTreebank,
  phrasePair: Sides<readonly string[]>,
  limit = 5,
): PhraseExamples {
  const words = mapSides(phrasePair, (phrase) => phrase.slice(0, MAX_QUERY_WORDS));
  if (words.source.length === 0 || words.target.length === 0) return { pairCount: 0, examples: [] };
  const finders = findersOf(treebank.corpus);
  const phrases = mapSides(finders, (finder, side) => finder.literal(words[side]));
  const adjacent = bestExamples(treebank, phrases, ADJACENT, limit);
  if (adjacent.pairCount > 0) return adjacent;
  const akin = { ...phrases, source: finders.source.akin(words.source) };
  const scattered = bestExamples(treebank, akin, SCATTERED, limit);
  return scattered.pairCount > 0 ? scattered : bestExamples(treebank, akin, UNLINKED, limit);
}
