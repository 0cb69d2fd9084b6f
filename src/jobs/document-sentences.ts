/** Reads two documents as the sentences that are to be aligned. */
import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import type { Reporter } from '../core/reporter.js';
import { awaitSides, mapSides, type Side, type Sides } from '../corpus/corpus.js';
import type { PairOptions } from '../formats/bitext/corpus-format.js';
import { type DocumentFormat, documentFormatOf } from '../formats/documents/document-format.js';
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

/** The paragraphs of a document with markup, or the lines of plain text. */
async function readUnits(
  path: string,
  language: string,
  format: DocumentFormat | undefined,
  { encoding }: SentenceOptions,
): Promise<string[]> {
  if (!format) return readLines(path, { encoding });
  if ('readPairs' in format) {
    const advice = 'Give a document in one language; "twinbank check --clean" repairs a corpus that has slipped.';
    throw new InputError(`this kind of file holds pairs already. ${advice}`, { file: path });
  }
  return (await readProse(path, language, { encoding })).map(({ text }) => text);
}

/** The strings of two JSON or Android files in one order, if most of their keys are the same. Their own orders may differ. */
async function readByKey(
  files: Sides<string>,
  { source: format, target: other }: Sides<DocumentFormat | undefined>,
  options: PairOptions,
  reporter: Reporter,
): Promise<Sides<string[]> | undefined> {
  if (!format?.keyed || format.keyed !== other?.keyed) return undefined;
  const { readKeyedPairs } = await import('../formats/documents/keyed-pairs.js');
  let unshared = 0;
  const pairs = (
    await collect(readKeyedPairs(files, { ...format, keyed: format.keyed }, options, () => unshared++))
  ).flat();
  if (pairs.length <= unshared) return undefined;
  if (unshared > 0)
    reporter.note(`Strings left out, as only one of ${files.source} and ${files.target} has them: ${unshared}.`);
  return mapSides(files, (_, side) => pairs.map((pair) => pair[side]));
}

export async function readSentences(
  files: Sides<string>,
  languages: Sides<string>,
  options: SentenceOptions,
  reporter: Reporter,
): Promise<Sides<DocumentSentence[]>> {
  const { split, encoding } = options;
  const formats = await awaitSides(files, (file) => documentFormatOf(file, { encoding }));
  const read = (file: string, side: Side): Promise<string[]> =>
    readUnits(file, languages[side], formats[side], options);
  const units = (await readByKey(files, formats, { languages, encoding }, reporter)) ?? (await awaitSides(files, read));
  return mapSides(units, (lines, side) => {
    const tokenizing = tokenizingOf(options, languages[side]);
    const tokensOf: Tokenizer = (text) => tokenize(text, languages[side], tokenizing);
    if (split === 'lines') return lineSentences(lines, tokensOf);
    return paragraphSentences(formats[side] ? lines : paragraphsOf(lines), tokensOf);
  });
}
