/** Reads a document as the sentences that are to be aligned. */
import { InputError } from '../core/errors.js';
import { formatOfFile } from '../formats/bitext/detect-format.js';
import { documentFormatOf } from '../formats/documents/document-format.js';
import { readLines } from '../io/text-input.js';
import type { TokenizedSentence } from '../sentence-align/stems.js';
import { paragraphsOf } from '../text/paragraphs.js';
import { splitSentences } from '../text/sentences.js';
import { type Token, type TokenizingRequest, tokenize, tokenizingOf } from '../text/tokenizer.js';
import { isBlank } from '../text/whitespace.js';
import { readProse } from './fill-document.js';

export const SENTENCE_SPLITS = ['sentences', 'lines'] as const;
export type SentenceSplit = (typeof SENTENCE_SPLITS)[number];

export interface DocumentSentence extends TokenizedSentence {
  readonly text: string;
  /** From 0. When each line is a sentence, blank lines are counted too. */
  readonly index: number;
}

export interface SentenceOptions extends TokenizingRequest {
  /** With `lines`, each line, or each paragraph of a document with markup, is one sentence. */
  readonly split?: SentenceSplit;
  readonly encoding?: string;
}

type Tokenizer = (text: string) => Token[];

const textsOf = (tokens: readonly Token[]): string[] => tokens.map(({ text }) => text);

function lineSentences(lines: readonly string[], tokensOf: Tokenizer): DocumentSentence[] {
  return lines.flatMap((line, index) => {
    if (isBlank(line)) return [];
    const endsParagraph = isBlank(lines[index + 1] ?? '');
    return { text: line.trim(), index, tokens: textsOf(tokensOf(line)), endsParagraph };
  });
}

function paragraphSentences(paragraphs: readonly string[], tokensOf: Tokenizer): DocumentSentence[] {
  let index = 0;
  return paragraphs.flatMap((paragraph) => {
    const tokens = tokensOf(paragraph);
    const texts = textsOf(tokens);
    return splitSentences(texts).map(({ start, end }) => ({
      text: paragraph.slice(tokens[start].start, tokens[end - 1].end).trim(),
      index: index++,
      tokens: texts.slice(start, end),
      endsParagraph: end === tokens.length,
    }));
  });
}

export async function readSentences(
  path: string,
  language: string,
  options: SentenceOptions,
): Promise<DocumentSentence[]> {
  const { split, encoding } = options;
  if (await formatOfFile(path, { encoding })) {
    const advice = 'Give a document in one language; "twinbank check --clean" repairs a corpus that has slipped.';
    throw new InputError(`this kind of file holds pairs already. ${advice}`, { file: path });
  }
  const hasMarkup = (await documentFormatOf(path, { encoding })) !== undefined;
  const lines = hasMarkup
    ? (await readProse(path, language, { encoding })).map(({ text }) => text)
    : await readLines(path, { encoding });
  const tokenizing = tokenizingOf(options, language);
  const tokensOf: Tokenizer = (text) => tokenize(text, language, tokenizing);
  if (split === 'lines') return lineSentences(lines, tokensOf);
  return paragraphSentences(hasMarkup ? lines : paragraphsOf(lines), tokensOf);
}
