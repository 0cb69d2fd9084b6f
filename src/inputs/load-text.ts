import { inlineExecutor, type Task } from '../core/executor.js';
import { readAhead, rejoined } from '../core/read-ahead.js';
import type { EncodedText } from '../corpus/corpus.js';
import { encodeShard, TextMerger } from '../corpus/encode-lines.js';
import { readLineRuns } from '../io/text-input.js';
import type { Runtime } from '../runtime/runtime.js';
import { type TokenizerOptions, type TokenizingRequest, tokenizingOf } from '../text/tokenizer.js';

export interface TextRequest extends TokenizingRequest, Pick<TokenizerOptions, 'segmenter'> {
  /** One sentence a line. They are concatenated; `-` is standard input. */
  readonly files: readonly string[];
  /** Chooses the tokeniser's rules. */
  readonly language: string;
  readonly encoding?: string;
}

/** A text of one shard starts no threads. */
const SHARD_CHARACTERS = 1 << 21;

export const encodeTextTask: Task<TokenizerOptions & { readonly language: string }, string, EncodedText> = {
  label: 'Reading the text',
  local: true,
  prepare:
    ({ language, ...options }) =>
    (lines) =>
      encodeShard(lines.split('\n'), language, options),
};

/** Lines joined by LF, since one string reaches a thread much faster than many. A CR is whitespace. */
async function* shardsOf({ files, encoding }: TextRequest): AsyncGenerator<string> {
  let batches: string[] = [];
  let characters = 0;
  for (const file of files) {
    for await (const lines of readLineRuns(file, { encoding })) {
      batches.push(lines);
      characters += lines.length + 1;
      if (characters < SHARD_CHARACTERS) continue;
      yield batches.join('\n');
      batches = [];
      characters = 0;
    }
  }
  if (batches.length > 0) yield batches.join('\n');
}

/** Reads, tokenises and encodes text in one language. Every line is kept. */
export async function loadText(request: TextRequest, runtime: Pick<Runtime, 'executor'>): Promise<EncodedText> {
  const { head, rest } = await readAhead(shardsOf(request), 2);
  const executor = head.length > 1 ? runtime.executor : inlineExecutor;
  const merger = new TextMerger();
  const { language, segmenter } = request;
  const shared = { ...tokenizingOf(request, language), language, segmenter };
  for await (const part of executor.map(encodeTextTask, shared, rejoined(head, rest))) merger.add(part);
  return merger.build();
}
