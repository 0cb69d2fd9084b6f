/** Scores a parser on text that it must first cut into words, in the manner of the CoNLL 2018 shared task. */
import type { Span } from '../../core/rows.js';
import type { SegmentedText } from '../../text/segmenter/train.js';
import type { Token } from '../../text/tokenizer.js';
import { type DependencyWord, ROOT_HEAD, UNKNOWN_HEAD } from '../dependencies.js';
import { percent, type RawTextScores, universalRelation } from './evaluate.js';
import type { Parser } from './parser.js';

export interface RawSentence extends SegmentedText {
  /** One for each of `wordEnds`. Absent where only the cutting is to be scored. */
  readonly words?: readonly DependencyWord[];
}

/** For each token, the gold word that has the very same characters, if there is one. */
function matchWords({ text, wordEnds }: SegmentedText, tokens: readonly Span[]): (number | undefined)[] {
  const wordEndingAt = new Map(wordEnds.map((end, word) => [end, word]));
  return tokens.map(({ start, end }) => {
    const word = wordEndingAt.get(end);
    if (word === undefined) return undefined;
    return text.slice(wordEnds[word - 1] ?? 0, end).trim() === text.slice(start, end) ? word : undefined;
  });
}

export function scoreRawText(
  parser: Parser,
  tokenize: (text: string) => Token[],
  sentences: readonly RawSentence[],
): RawTextScores {
  const tokenized = sentences.map(({ text }) => tokenize(text));
  const parsed = sentences.some(({ words }) => words)
    ? parser.dependencies(tokenized.map((tokens) => tokens.map((token) => token.text)))
    : [];
  const right = { words: 0, tags: 0, uas: 0, las: 0 };
  const wanted = { words: 0, tags: 0, uas: 0, las: 0 };
  let found = 0;
  for (const [at, sentence] of sentences.entries()) {
    const { text, wordEnds, words = [] } = sentence;
    const isSpace = tokenized[at].map(({ start, end }) => text.slice(start, end).trim() === '');
    const matches = matchWords(sentence, tokenized[at]);
    found += isSpace.filter((space) => !space).length;
    right.words += matches.filter((word) => word !== undefined).length;
    wanted.words += wordEnds.length;
    for (const [word, gold] of words.entries()) {
      const own = parsed[at][matches.indexOf(word)];
      let head = own?.head ?? UNKNOWN_HEAD;
      while (isSpace[head]) head = parsed[at][head].head;
      const attached = (head === ROOT_HEAD ? head : matches[head]) === gold.head;
      const count = (score: keyof typeof right, isRight: boolean): void => {
        wanted[score]++;
        right[score] += Number(isRight);
      };
      if (gold.tag !== undefined) count('tags', own?.tag === gold.tag);
      if (gold.head === UNKNOWN_HEAD) continue;
      count('uas', attached);
      if (gold.relation !== undefined) count('las', attached && universalRelation(own) === universalRelation(gold));
    }
  }
  // Where only some of the gold words are annotated, the same share of the found words is counted.
  const f1 = (score: keyof typeof right): number | undefined =>
    percent(2 * right[score], wanted[score] * (1 + found / wanted.words));
  return { wordF1: f1('words'), tags: f1('tags'), uas: f1('uas'), las: f1('las') };
}
