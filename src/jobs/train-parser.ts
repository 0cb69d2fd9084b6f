/** Training and evaluating a parser on treebank files. */
import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import { readAnnotatedSentences, readTreeFile } from '../formats/trees/tree-files.js';
import { readLines } from '../io/text-input.js';
import { type RuntimeOptions, withRuntime } from '../runtime/runtime.js';
import { type ParserScores, scoreBrackets, scoreDependencies } from '../syntax/parser/evaluate.js';
import { makeExamples, type TreebankSentence } from '../syntax/parser/examples.js';
import { MAX_PIECE_TOKENS, type ParserData } from '../syntax/parser/model.js';
import { Parser } from '../syntax/parser/parser.js';
import { type TrainingOptions, trainNetwork } from '../syntax/parser/train.js';
import { retokenizeDependencies } from '../syntax/retokenize.js';
import { type TokenizingRequest, tokenizerFor, tokenizingOf } from '../text/tokenizer.js';

export interface TrainParserOptions extends TrainingOptions, RuntimeOptions, Pick<TokenizingRequest, 'letters'> {
  /** Chooses the tokeniser that the parser is prepared for. The parser remembers it. */
  readonly language?: string;
  /** Files of plain text, a sentence on each line, from which word classes and embeddings are learnt. */
  readonly text?: readonly string[];
  /** Whether `text` is tokenised already. */
  readonly tokenized?: boolean;
  readonly encoding?: string;
}

export interface EvaluateParserOptions {
  /** Scores CoNLL-U on the tokens of running text, in which Spanish "del" is one, instead of on its words. */
  readonly wholeContractions?: boolean;
  readonly encoding?: string;
}

const UNDETERMINED_LANGUAGE = 'und';

/** Trains on CoNLL-U, Penn or TIGER-XML files, which may be partly annotated. */
export async function trainParser(paths: readonly string[], options: TrainParserOptions = {}): Promise<ParserData> {
  const { language = UNDETERMINED_LANGUAGE, text = [], letters, encoding } = options;
  const treebanks: TreebankSentence[][] = [];
  for (const path of paths) treebanks.push(await collect(readAnnotatedSentences(path, { encoding })));
  const lines: string[][] = [];
  for (const path of text) lines.push(await readLines(path, { encoding }));
  const tokenize = tokenizerFor(language, tokenizingOf(options, language));
  const plainText = lines.flat().map((line) => tokenize(line));
  const examples = makeExamples(treebanks, tokenizerFor(language, tokenizingOf({ letters }, language)));
  return withRuntime(options, async (runtime) => {
    const leftOut = treebanks.flat().length - examples.length;
    runtime.reporter.note(`Training on ${examples.length} trees and ${plainText.length} lines of plain text.`);
    if (leftOut > 0) runtime.reporter.note(`Left out ${leftOut} trees of more than ${MAX_PIECE_TOKENS} tokens.`);
    return { ...(await trainNetwork(examples, plainText, options, runtime)), language: options.language };
  });
}

/** Parses a treebank's own words, with predicted tags. Dependencies are scored as such when both sides have them. */
export async function evaluateParser(
  model: ParserData,
  path: string,
  { wholeContractions, encoding }: EvaluateParserOptions = {},
): Promise<ParserScores> {
  const parser = new Parser(model);
  const sentences = await collect(readAnnotatedSentences(path, { encoding }));
  if (sentences.length === 0) throw new InputError('this treebank has no words to parse.', { file: path });
  const dependencies = sentences.filter((sentence) => 'words' in sentence);
  if (model.grammar === 'dependency' && dependencies.length > 0) {
    const gold = dependencies.map((sentence) => {
      const running = sentence.surface.map((token) => token.form);
      return (wholeContractions && retokenizeDependencies(sentence, running)) || sentence.words;
    });
    return scoreDependencies(parser, gold);
  }
  const gold = await collect(readTreeFile(path, { encoding }));
  return scoreBrackets([...parser.trees(gold.map((sentence) => sentence.tokens))], gold);
}
