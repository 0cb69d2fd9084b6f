/** Moves annotation from a treebank's words to other tokens of the same text. */

import type { Span } from '../core/rows.js';
import { VISIBLE_SPACE } from '../text/codes.js';
import { tokenText } from '../text/tokenizer.js';
import { type DependencySentence, type DependencyWord, depthsOf } from './dependencies.js';
import { type ParsedSentence, phraseNode, type Tree, wordNode } from './trees.js';

const SPACES = new RegExp(`[\\s_${VISIBLE_SPACE}]`, 'g');

/** What is left of a word when case, quotation style, spaces and the `_` of multiword tokens are set aside. */
function lettersOf(word: string): string {
  const plain = word.normalize('NFC').toLowerCase().replaceAll('ς', 'σ');
  // A double mark counts as two single ones, which is how some treebanks write it.
  return plain
    .replace(/["“”„«»]/g, "''")
    .replace(/[`‘’‚]/g, "'")
    .replace(SPACES, '');
}

const oneForOne = (words: readonly string[], tokens: readonly string[]): boolean =>
  words.length === tokens.length &&
  words.every((word, at) => word === tokens[at] || lettersOf(word) === lettersOf(tokens[at]));

const formsOf = (parts: readonly { form: string }[]): string[] => parts.map((part) => part.form);

/** For each token, the words that it overlaps; undefined if the two do not spell the same text. */
function overlappingWords(words: readonly string[], tokens: readonly string[]): Span[] | undefined {
  if (oneForOne(words, tokens)) return tokens.map((_, at) => ({ start: at, end: at + 1 }));
  const [wordLetters, tokenLetters] = [words.map(lettersOf), tokens.map(lettersOf)];
  if (words.length === 0 || tokens.length === 0 || wordLetters.join('') !== tokenLetters.join('')) return undefined;
  const wordAt = wordLetters.flatMap((letters, word) => new Array<number>(letters.length).fill(word));
  let at = 0;
  return tokenLetters.map(({ length }) => {
    // A token with no letters, such as a space beside Chinese, goes with the word before it.
    const start = wordAt[length > 0 ? at : at - 1] ?? 0;
    at += length;
    return { start, end: (length > 0 ? wordAt[at - 1] : start) + 1 };
  });
}

/**
 * The tree over other tokens, or undefined if they spell another text. A token takes the place of the first word that
 * it overlaps, and phrases that are left with no token go.
 */
export function retokenizeTree({ tokens: words, tree }: ParsedSentence, tokens: readonly string[]): Tree | undefined {
  const overlaps = overlappingWords(words, tokens);
  if (!tree || !overlaps) return undefined;
  let token = 0;
  const rebuild = (node: Tree): Tree[] => {
    if (node.children.length > 0) {
      const children = node.children.flatMap(rebuild);
      return children.length > 0 ? [{ ...node, ...phraseNode(node.label, children) }] : [];
    }
    const pieces: Tree[] = [];
    while (overlaps[token]?.start === node.start) pieces.push({ ...node, ...wordNode(node.label, token++) });
    return pieces;
  };
  const nodes = rebuild(tree);
  return nodes.length === 1 ? nodes[0] : phraseNode(tree.label, nodes);
}

/** A token takes the annotation of the highest word that it overlaps. The pieces of a split word are siblings. */
export function moveDependencies(
  words: readonly DependencyWord[],
  tokens: readonly string[],
  overlaps: readonly Span[],
): DependencyWord[] {
  const depths = depthsOf(words.map((word) => word.head)) as number[];
  const highest = overlaps.map(({ start, end }) => {
    const candidates = depths.slice(start, end);
    return start + candidates.indexOf(Math.min(...candidates));
  });
  const tokenOf = new Map<number, number>();
  for (const [token, { start, end }] of overlaps.entries()) {
    for (let word = start; word < end; word++) if (!tokenOf.has(word)) tokenOf.set(word, token);
  }
  for (let token = tokens.length - 1; token >= 0; token--) tokenOf.set(highest[token], token);
  return highest.map((word, token) => {
    let { head } = words[word];
    while (head >= 0 && !tokenOf.has(head)) head = words[head].head;
    const moved = { ...words[word], form: tokens[token], head: tokenOf.get(head) ?? head };
    const firstPiece = tokenOf.get(word) as number;
    return head < 0 && firstPiece !== token ? { ...moved, head: firstPiece, relation: 'goeswith' } : moved;
  });
}

/** The words behind each token, whose contractions are all whole or all split; undefined for another text. */
export function wordsOfTokens({ words, surface }: DependencySentence, tokens: readonly string[]): Span[] | undefined {
  if (oneForOne(formsOf(surface), tokens)) return surface.map(({ start, end }) => ({ start, end }));
  return (
    overlappingWords(formsOf(words), tokens) ??
    overlappingWords(formsOf(surface), tokens)?.map(({ start, end }) => ({
      start: surface[start].start,
      end: surface[end - 1].end,
    }))
  );
}

/** The annotation for other tokens of the same text; undefined for another text. */
export function retokenizeDependencies(
  sentence: DependencySentence,
  tokens: readonly string[],
): DependencyWord[] | undefined {
  const overlaps = wordsOfTokens(sentence, tokens);
  return overlaps && moveDependencies(sentence.words, tokens, overlaps);
}

/**
 * The text of `tokens`, cut as `words` cut it; undefined if they spell another text. Where a word is one or more whole
 * tokens, it takes their case and quotation marks.
 */
export function cutAsWords(words: readonly string[], tokens: readonly string[]): string[] | undefined {
  if (oneForOne(words, tokens)) return [...tokens];
  const spelt = tokens.filter((token) => lettersOf(token) !== '');
  return overlappingWords(spelt, words)?.map(({ start, end }, at) => {
    const pieces = spelt.slice(start, end);
    const word = words[at];
    const candidates = [pieces.join(''), pieces.join(VISIBLE_SPACE)];
    const isWhole = (text: string): boolean =>
      pieces.length === 1
        ? lettersOf(text) === lettersOf(word)
        : text.toLowerCase() === tokenText(word.replaceAll('_', ' ')).toLowerCase();
    return candidates.find(isWhole) ?? tokenText(word);
  });
}
