/** Training and evaluating a parser on treebank files. */

import { InputError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import { readAnnotatedSentences, readTreeFile } from '../formats/trees/tree-files.js';
import { readLines } from '../io/text-input.js';
import { type RuntimeOptions, withRuntime } from '../runtime/runtime.js';
import type { DependencySentence, DependencyWord } from '../syntax/dependencies.js';
import { type ParserScores, type RawTextScores, scoreBrackets, scoreDependencies } from '../syntax/parser/evaluate.js';
import { type RawSentence, scoreRawText } from '../syntax/parser/evaluate-raw.js';
import { makeExamples, type TreebankSentence } from '../syntax/parser/examples.js';
import { MAX_PIECE_TOKENS, type ParserData } from '../syntax/parser/model.js';
import { Parser } from '../syntax/parser/parser.js';
import { type TrainingOptions, trainNetwork } from '../syntax/parser/train.js';
import { writtenText } from '../syntax/parser/written-text.js';
import { retokenizeDependencies } from '../syntax/retokenize.js';
import { trainSegmenter } from '../text/segmenter/train.js';
import { type TokenizingRequest, tokenize, tokenizerFor, tokenizingOf } from '../text/tokenizer.js';

/** The options of `twinbank parser train`. */
export interface TrainParserOptions extends TrainingOptions, RuntimeOptions, Pick<TokenizingRequest, 'letters'> {
  /** Chooses the tokeniser that the parser is prepared for. The parser remembers it. */
  readonly language?: string;
  /** Files of plain text, a sentence on each line, from which word classes and embeddings are learnt. */
  readonly text?: readonly string[];
  /** Whether `text` is tokenised already. */
  readonly tokenized?: boolean;
  readonly encoding?: string;
}

/** The options of `twinbank parser evaluate`. */
export interface EvaluateParserOptions extends Pick<TokenizingRequest, 'letters'> {
  /** Chooses the tokeniser for the raw text. Default: the parser's own language. */
  readonly language?: string;
  /** Scores CoNLL-U on the tokens of running text, in which Spanish "del" is one, instead of on its words. */
  readonly wholeContractions?: boolean;
  readonly encoding?: string;
}

const UNDETERMINED_LANGUAGE = 'und';

/** Trains on CoNLL-U, Penn or TIGER-XML files, which may be partly annotated. For a script without spaces it learns word boundaries too. */
export async function trainParser(paths: readonly string[], options: TrainParserOptions = {}): Promise<ParserData> {
  const { language = UNDETERMINED_LANGUAGE, text = [], letters, encoding } = options;
  const treebanks: TreebankSentence[][] = [];
  for (const path of paths) treebanks.push(await collect(readAnnotatedSentences(path, { encoding })));
  const lines: string[][] = [];
  for (const path of text) lines.push(await readLines(path, { encoding }));
  return withRuntime(options, async (runtime) => {
    const segmenter = await trainSegmenter(treebanks.flat().map(writtenText), runtime);
    if (segmenter) runtime.reporter.note(`Learnt word boundaries for ${segmenter.scripts.join(', ')}.`);
    const plainText = lines.flat().map(tokenizerFor(language, { ...tokenizingOf(options, language), segmenter }));
    const tokenizeTrees = tokenizerFor(language, { ...tokenizingOf({ letters }, language), segmenter });
    const examples = makeExamples(treebanks, tokenizeTrees);
    const leftOut = treebanks.flat().length - examples.length;
    runtime.reporter.note(`Training on ${examples.length} trees and ${plainText.length} lines of plain text.`);
    if (leftOut > 0) runtime.reporter.note(`Left out ${leftOut} trees of more than ${MAX_PIECE_TOKENS} tokens.`);
    return { ...(await trainNetwork(examples, plainText, options, runtime)), language: options.language, segmenter };
  });
}

/** A word for each token of running text. */
function surfaceWords(sentence: DependencySentence): DependencyWord[] {
  const forms = sentence.surface.map((token) => token.form);
  return retokenizeDependencies(sentence, forms) as DependencyWord[];
}

/**
 * Parses a treebank's own words, with predicted tags, and then its raw text. Dependencies are scored as such when both
 * sides have them.
 */
export async function evaluateParser(
  model: ParserData,
  path: string,
  options: EvaluateParserOptions = {},
): Promise<ParserScores> {
  const { wholeContractions, encoding, letters, language = model.language ?? UNDETERMINED_LANGUAGE } = options;
  const parser = new Parser(model);
  const sentences = await collect(readAnnotatedSentences(path, { encoding }));
  if (sentences.length === 0) throw new InputError('this treebank has no words to parse.', { file: path });
  const tokenizing = { ...tokenizingOf({ letters }, language), segmenter: model.segmenter };
  const scoreRaw = (raw: readonly RawSentence[]): RawTextScores =>
    scoreRawText(parser, (text) => tokenize(text, language, tokenizing), raw);

  const dependencies = sentences.filter((sentence) => 'words' in sentence);
  if (model.grammar === 'dependency' && dependencies.length > 0) {
    const raw = dependencies.map((sentence) => ({ ...writtenText(sentence), words: surfaceWords(sentence) }));
    const gold = (wholeContractions ? raw : dependencies).map((sentence) => sentence.words);
    return { ...scoreDependencies(parser, gold), raw: scoreRaw(raw) };
  }
  const gold = await collect(readTreeFile(path, { encoding }));
  const scores = scoreBrackets([...parser.trees(gold.map((sentence) => sentence.tokens))], gold);
  return model.segmenter ? { ...scores, raw: scoreRaw(sentences.map(writtenText)) } : scores;
}
