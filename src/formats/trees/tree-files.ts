/** Tree files of any supported format. */

import { InputError } from '../../core/errors.js';
import { decodeText, type EncodedText, encodeText } from '../../corpus/corpus.js';
import { canReread, faultIn, inputName, readTextChunks, type TextOptions } from '../../io/text-input.js';
import { type Analysis, AnnotatedTreesBuilder } from '../../syntax/annotated-trees.js';
import { type BracketStyle, bracketDependencies } from '../../syntax/brackets.js';
import { UNKNOWN_HEAD } from '../../syntax/dependencies.js';
import { cutAsWords, moveDependencies, retokenizeTree, wordsOfTokens } from '../../syntax/retokenize.js';
import type { ParsedSentence, Trees } from '../../syntax/trees.js';
import { tokenText } from '../../text/tokenizer.js';
import { type ConlluSentence, readConllu } from './conllu.js';
import { type PennSentence, readPenn } from './penn.js';
import type { TigerSentence } from './tiger.js';

/** A sentence as its file has it: dependencies have `words`, and phrase structure has `tokens` and a `tree`. */
export type AnnotatedSentence = ConlluSentence | PennSentence | TigerSentence;

/** How a file of trees is read. */
export interface TreeFileOptions extends TextOptions {
  /** How dependencies become brackets. Default: `layered`. */
  readonly style?: BracketStyle;
}

export interface SentenceOptions extends TextOptions {
  /** Also gives what may stand for an empty sentence: a blank line between Penn trees, or a tree with no words. */
  readonly keepsEmpty?: boolean;
}

const SNIFF_LENGTH = 1 << 16;

/** Tells the format from the start of the file. */
async function readerFor(path: string, options: TextOptions) {
  let start = '';
  // XML may declare its encoding, and no other format starts as that declaration does.
  for await (const chunk of readTextChunks(path, { ...options, xml: true })) {
    start += chunk;
    if (start.length > SNIFF_LENGTH) break;
  }
  if (!canReread(path)) {
    throw faultIn(path, 'trees are read twice, so they cannot come from a pipe. Save them to a file.');
  }
  if (/^\s*</.test(start) && /<treealign[\s>]/.test(start)) {
    throw faultIn(path, 'this is a TreeAligner link file. Give it to --treebank, or name one of its TIGER-XML files.');
  }
  if (/^\s*<(?:\?xml|!|corpus|subcorpus)/.test(start)) return (await import('./tiger.js')).readTiger;
  const first = /^[\t ]*(?:(\()|\d+(?:-\d+|\.\d+)?[\t ])/m.exec(start);
  if (first) return first[1] ? readPenn : readConllu;
  throw faultIn(path, 'no tree was found. Give Penn brackets, CoNLL-U or TIGER-XML.');
}

/** The sentences that have words. */
export async function* readAnnotatedSentences(
  path: string,
  options: SentenceOptions = {},
): AsyncGenerator<AnnotatedSentence> {
  const read = await readerFor(path, options);
  for await (const sentence of read(path, options)) {
    if (options.keepsEmpty || wordsOf(sentence).length > 0) yield sentence;
  }
}

function wordsOf(sentence: AnnotatedSentence): readonly string[] {
  return 'words' in sentence ? sentence.words.map((word) => word.form) : sentence.tokens;
}

/** The words as running text has them, with contractions whole. */
function surfaceOf(sentence: AnnotatedSentence): readonly string[] {
  return 'words' in sentence ? sentence.surface.map((token) => token.form) : sentence.tokens;
}

/** The analysis over other tokens of the same text, or undefined if they are not. Contractions may be whole or split. */
function fitAnalysis(
  sentence: AnnotatedSentence,
  tokens: readonly string[],
  style: BracketStyle,
): Analysis | undefined {
  if (!('words' in sentence)) {
    const tree = retokenizeTree(sentence, tokens);
    return tree && { tree };
  }
  const { words, columns, otherLines } = sentence;
  const tokenWords = wordsOfTokens(sentence, tokens);
  if (!tokenWords) return undefined;
  const dependencies = moveDependencies(words, tokens, tokenWords);
  return { tree: bracketDependencies(dependencies, style), dependencies, lines: { columns, otherLines, tokenWords } };
}

async function* readCompleteSentences(path: string, options: SentenceOptions): AsyncGenerator<AnnotatedSentence> {
  for await (const sentence of readAnnotatedSentences(path, options)) {
    if ('words' in sentence && sentence.words.some((word) => word.head === UNKNOWN_HEAD)) {
      const place = { file: inputName(path), line: sentence.line };
      throw new InputError('this sentence is not fully parsed: give every word a head in column 7.', place);
    }
    yield sentence;
  }
}

/** Every tree of a file, over its own surface words: contractions are whole, and a space in a word is `␣`. */
export async function* readTreeFile(
  path: string,
  { style = 'layered', ...options }: TreeFileOptions & SentenceOptions = {},
): AsyncGenerator<ParsedSentence & Analysis & { readonly line: number }> {
  for await (const sentence of readCompleteSentences(path, options)) {
    const tokens = surfaceOf(sentence).map(tokenText);
    const analysis = tokens.length > 0 ? fitAnalysis(sentence, tokens, style) : undefined;
    yield { tokens, tree: undefined, ...analysis, line: sentence.line };
  }
}

function misfit(words: readonly string[], tokens: readonly string[], sentence: number): string {
  const differs = words.findIndex((word, at) => word.toLowerCase() !== tokens[at]?.toLowerCase());
  const from = differs < 0 ? words.length : differs;
  const excerpt = (list: readonly string[]): string =>
    from < list.length
      ? `has "${list
          .slice(from, from + 6)
          .join(' ')
          .slice(0, 80)}"`
      : 'ends';
  return (
    `this tree does not fit sentence ${sentence} of the corpus: at token ${from + 1} the tree ${excerpt(words)}, ` +
    `but the sentence ${excerpt(tokens)}. Give one tree for each sentence, in the same order.`
  );
}

/** Goes through a file's trees beside the sentences of `text`, and fits each to the tokens that `tokensFor` gives. */
async function fitTrees(
  path: string,
  text: EncodedText,
  { style = 'layered', ...options }: TreeFileOptions,
  tokensFor: (tokens: string[], sentence?: AnnotatedSentence) => string[],
): Promise<Trees> {
  const file = inputName(path);
  const trees = new AnnotatedTreesBuilder();
  const sentences = readCompleteSentences(path, options);
  let number = 0;
  try {
    for (const tokens of decodeText(text)) {
      number++;
      if (tokens.length === 0) {
        tokensFor(tokens);
        trees.add({ tree: undefined });
        continue;
      }
      const { done, value: sentence } = await sentences.next();
      if (done) throw new InputError(`the trees end before sentence ${number}. Give one for each sentence.`, { file });
      const analysis = fitAnalysis(sentence, tokensFor(tokens, sentence), style);
      if (!analysis) throw new InputError(misfit(wordsOf(sentence), tokens, number), { file, line: sentence.line });
      trees.add(analysis);
    }
    const { done, value: extra } = await sentences.next();
    if (done) return trees.build();
    throw new InputError(`this tree is one too many for the corpus's ${number} sentences.`, { file, line: extra.line });
  } finally {
    await sentences.return(undefined);
  }
}

/**
 * Reads one tree for each sentence of `text` that has tokens, with its annotation. A tree may be tokenised or cased
 * otherwise than its sentence; its leaves are then split or joined to match.
 */
export function importTrees(path: string, text: EncodedText, options: TreeFileOptions = {}): Promise<Trees> {
  return fitTrees(path, text, options, (tokens) => tokens);
}

/** As `importTrees`, but the trees keep their own words, and the text is cut again to match them. */
export async function importTreesAndWords(
  path: string,
  text: EncodedText,
  options: TreeFileOptions = {},
): Promise<{ trees: Trees; text: EncodedText }> {
  const sentences: string[][] = [];
  const trees = await fitTrees(path, text, options, (tokens, sentence) => {
    const own = sentence && (cutAsWords(surfaceOf(sentence), tokens) ?? cutAsWords(wordsOf(sentence), tokens));
    sentences.push(own ?? tokens);
    return own ?? tokens;
  });
  return { trees, text: encodeText(sentences) };
}
