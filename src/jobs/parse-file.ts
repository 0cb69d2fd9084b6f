import { UsageError } from '../core/errors.js';
import { type Executor, shardSpans, type Task } from '../core/executor.js';
import { checkSentenceLength } from '../core/limits.js';
import { formatTokens } from '../formats/trees/conllu-writer.js';
import { formatPenn } from '../formats/trees/penn.js';
import { inputName, readLineBatches } from '../io/text-input.js';
import { type ParseOptions, SHARD_SENTENCES } from '../syntax/parse-text.js';
import type { ParserData } from '../syntax/parser/model.js';
import { Parser } from '../syntax/parser/parser.js';
import { type TokenizingRequest, tokenize, tokenizerFor, tokenizingOf } from '../text/tokenizer.js';

/** The options of `twinbank parse`. */
export interface ParseFileOptions extends ParseOptions, TokenizingRequest {
  /** Chooses the tokeniser's rules. */
  readonly language: string;
  /** Default: `brackets`. `json` is a line with `tokens` and `tree` for each sentence. */
  readonly format?: 'brackets' | 'conllu' | 'json';
  readonly encoding?: string;
}

interface LineRun {
  /** From 1. */
  readonly firstLine: number;
  readonly lines: readonly string[];
}

export const parseLinesTask: Task<ParseFileOptions & { model: ParserData; file: string }, LineRun, string> = {
  label: 'Parsing lines',
  prepare({ model, file, language, format, style, ...request }) {
    const tokenizing = { ...tokenizingOf(request, language), segmenter: model.segmenter };
    const parser = new Parser(model);
    const tokensOf = tokenizerFor(language, tokenizing);
    return ({ firstLine, lines }) => {
      const sentences = lines.map((line) => tokensOf(line));
      for (const [at, { length }] of sentences.entries()) checkSentenceLength(length, { file, line: firstLine + at });
      if (format === 'conllu') {
        const blocks = parser
          .dependencies(sentences)
          .map((words, at) =>
            formatTokens(String(firstLine + at), words, lines[at], tokenize(lines[at], language, tokenizing)),
          );
        return blocks.join('');
      }
      const write = format === 'json' ? JSON.stringify : formatPenn;
      return Array.from(
        parser.trees(sentences, style),
        (tree, at) => `${write({ tokens: sentences[at], tree })}\n`,
      ).join('');
    };
  },
};

async function* lineRuns(path: string, encoding?: string): AsyncGenerator<LineRun> {
  let linesBefore = 0;
  for await (const lines of readLineBatches(path, { encoding })) {
    for (const { start, end } of shardSpans(lines.length, SHARD_SENTENCES)) {
      yield { firstLine: linesBefore + start + 1, lines: lines.slice(start, end) };
    }
    linesBefore += lines.length;
  }
}

/** Parses each line of a file (`-` is standard input), and gives the trees as text while it reads. */
export function parseFile(
  model: ParserData,
  path: string,
  { language, tokenized, letters, format, style, encoding }: ParseFileOptions,
  executor: Executor,
): AsyncIterable<string> {
  if (format === 'conllu' && model.grammar !== 'dependency') {
    throw new UsageError(
      'this model was trained on phrase-structure trees, so it gives no CoNLL-U. Use --format brackets.',
    );
  }
  const shared = { model, file: inputName(path), language, tokenized, letters, format, style };
  return executor.map(parseLinesTask, shared, lineRuns(path, encoding));
}
