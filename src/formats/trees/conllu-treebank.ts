/** A parallel treebank as two CoNLL-U files, and a table of links that names sentences and words by their ids there. */
import { stringify } from 'csv-stringify/sync';
import { indicesWhere, row, rowCount, rowLength, type Span } from '../../core/rows.js';
import { decodeText, mapSides, pairCount, pairTokens, SIDES, type Side } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import { conlluLinesOf, dependenciesOf } from '../../syntax/annotated-trees.js';
import { UNKNOWN_HEAD } from '../../syntax/dependencies.js';
import { NO_TAG } from '../../syntax/tags.js';
import { type Trees, unpackNodes } from '../../syntax/trees.js';
import { VISIBLE_SPACE } from '../../text/codes.js';
import { detokenize } from '../../text/detokenizer.js';
import type { ParallelTreebank } from '../../treebank/treebank.js';
import { tokenDetails } from '../../treebank/word-details.js';
import { guardCell } from '../bitext/formula-guard.js';
import { sentenceId } from './conllu.js';
import { type ConlluWord, formatLines, formatTokens, isSpaceToken } from './conllu-writer.js';

const UNIVERSAL_TAG = /^(?:ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)$/;

/** A sentence of which only the tokens are known, with the language's usual spacing. */
export function formatRunningText(id: string, words: readonly ConlluWord[], language: string): string {
  const spaced = (text: string): string => text.replaceAll(VISIBLE_SPACE, ' ');
  const tokens = words.map((word) => word.form);
  const line = spaced(detokenize(tokens, language));
  let end = 0;
  const places = tokens.map((token) => {
    const start = line.indexOf(spaced(token), end);
    end = start + token.length;
    return { start, end };
  });
  return formatTokens(id, words, line, places);
}

/** Brackets give no heads. A tag from another set than the universal one is a fine tag. */
function wordsOfBrackets(trees: Trees, pair: number, tokens: readonly string[]): ConlluWord[] {
  const tags = unpackNodes(trees, pair).flatMap(({ label, children }) => (children.length > 0 ? [] : label));
  return tokenDetails(trees, pair, tokens).map(({ lemma }, at) => ({
    form: tokens[at],
    lemma,
    ...(tags[at] !== NO_TAG && { [UNIVERSAL_TAG.test(tags[at]) ? 'tag' : 'fineTag']: tags[at] }),
    head: UNKNOWN_HEAD,
  }));
}

const numberOf = (pair: number): string => String(pair + 1);

/** Sentences from CoNLL-U come out as they came in. One with no `sent_id` gets its pair's number, from 1. */
export function* conlluPieces({ corpus, trees, languages }: ParallelTreebank, side: Side): Generator<string> {
  let pair = 0;
  for (const tokens of decodeText(corpus[side])) {
    const lines = conlluLinesOf(trees[side], pair);
    if (lines) {
      const added = sentenceId(lines.otherLines) === undefined ? [`# sent_id = ${numberOf(pair)}`] : [];
      yield formatLines({ ...lines, otherLines: [...lines.otherLines, ...added] });
    } else {
      const words = dependenciesOf(trees[side], pair, tokens) ?? wordsOfBrackets(trees[side], pair, tokens);
      yield formatRunningText(numberOf(pair), words, languages[side]);
    }
    pair++;
  }
}

/** How many sentences have no dependencies. */
export function countBracketsOnly({ nodes, arcs }: Trees): number {
  return indicesWhere(rowCount(nodes), (pair) => !arcs || rowLength(arcs.rows, pair) === 0).length;
}

/** A sentence's id in its file, and the ids of the words over a span of tokens: `4`, `4-6`, or none for a space. */
function addressing(trees: Trees, pair: number, tokens: readonly string[]) {
  const lines = conlluLinesOf(trees, pair);
  let count = 0;
  const tokenWords = tokens.map(
    (token, at) => lines?.tokenWords[at] ?? { start: count, end: isSpaceToken(token) ? count : ++count },
  );
  return {
    id: sentenceId(lines?.otherLines ?? []) ?? numberOf(pair),
    wordIds({ start, end }: Span): string | undefined {
      if (tokens.slice(start, end).every(isSpaceToken)) return undefined;
      const [first, last] = [tokenWords[start].start + 1, tokenWords[end - 1].end];
      return first === last ? String(first) : `${first}-${last}`;
    },
  };
}

const LINK_HEADINGS = ['pair', 'kind', ...SIDES.flatMap((side) => [`${side}_sent_id`, `${side}_words`])].concat(
  SIDES.map((side) => `${side}_label`),
  'confidence',
);

function linkRows({ corpus, trees, wordLinks, treeLinks }: ParallelTreebank, pair: number): string[][] {
  const sides = mapSides(pairTokens(corpus, pair), (tokens, side) => addressing(trees[side], pair, tokens));
  const nodes = mapSides(trees, (its) => unpackNodes(its, pair));
  const rowFor = (kind: string, source: Span, target: Span, rest: readonly string[]): string[][] => {
    const [from, to] = [sides.source.wordIds(source), sides.target.wordIds(target)];
    return from && to ? [[numberOf(pair), kind, sides.source.id, from, sides.target.id, to, ...rest]] : [];
  };
  const token = (start: number): Span => ({ start, end: start + 1 });
  const words = [...row(wordLinks, pair)].flatMap((link) =>
    rowFor('word', token(linkSource(link)), token(linkTarget(link)), ['', '', '']),
  );
  const phrases = [...row(treeLinks.links, pair)].flatMap((link, at) => {
    const [source, target] = [nodes.source[linkSource(link)], nodes.target[linkTarget(link)]];
    const confidence = treeLinks.confidence[treeLinks.links.offsets[pair] + at];
    return rowFor('tree', source, target, [source.label, target.label, confidence.toFixed(3)]);
  });
  // The pieces of a word that was cut into several tokens may give the same word link.
  return [...new Map(words.map((cells) => [cells.join('\t'), cells])).values(), ...phrases];
}

/** Tab-separated: each pair's word links, and then its tree links. */
export function* linkTablePieces(treebank: ParallelTreebank): Generator<string> {
  const format = (rows: readonly string[][]): string =>
    stringify(
      rows.map((cells) => cells.map(guardCell)),
      { delimiter: '\t' },
    );
  yield format([LINK_HEADINGS]);
  for (let pair = 0; pair < pairCount(treebank.corpus); pair++) yield format(linkRows(treebank, pair));
}
