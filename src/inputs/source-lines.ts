/** Reads text to translate, and refuses what is too long before any work is spent on it. */
import { InputError } from '../core/errors.js';
import { MAX_SENTENCE_TOKENS, MAX_TRANSLATED_LENGTH } from '../core/limits.js';
import { inputName, readLineBatches, type TextOptions } from '../io/text-input.js';
import { tokenize } from '../text/tokenizer.js';

export const OVERLONG_SOURCE: string = `this is too long to translate: the limit is ${MAX_SENTENCE_TOKENS} tokens or ${MAX_TRANSLATED_LENGTH} characters. Split it.`;

export function isOverlongSource(text: string, language: string, tokenized?: boolean): boolean {
  if (text.length <= MAX_SENTENCE_TOKENS) return false;
  return text.length > MAX_TRANSLATED_LENGTH || tokenize(text, language, tokenized).length > MAX_SENTENCE_TOKENS;
}

/** Batches of lines as they arrive. The lines before an overlong one are given first. */
export async function* readSourceLines(
  path: string,
  language: string,
  options: TextOptions & { readonly tokenized?: boolean },
): AsyncGenerator<string[]> {
  let linesBefore = 0;
  for await (const lines of readLineBatches(path, options)) {
    const overlong = lines.findIndex((line) => isOverlongSource(line, language, options.tokenized));
    yield overlong < 0 ? lines : lines.slice(0, overlong);
    if (overlong >= 0)
      throw new InputError(OVERLONG_SOURCE, { file: inputName(path), line: linesBefore + overlong + 1 });
    linesBefore += lines.length;
  }
}
