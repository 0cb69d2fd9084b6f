/** `source ||| target` lines, as fast_align and eflomal read them. */
import { InputError } from '../../core/errors.js';
import type { PairStream, TextPair } from '../../corpus/text-pair.js';
import { inputName, readLineBatches } from '../../io/text-input.js';
import { isBlank } from '../../text/whitespace.js';
import type { FileOptions, NamedLanguages } from './corpus-format.js';

/** A separator with spaces round it comes first, so that `a|||b ||| c` has the word `a|||b`. */
const SEPARATORS = [/(?<!\S)\|\|\|(?!\S)/, /\|\|\|/];

export async function findLanguages(): Promise<NamedLanguages> {
  return { all: [] };
}

function splitPair(text: string, file: string, line: number): TextPair {
  if (isBlank(text)) return { source: '', target: '', file, line };
  const sides = text.split(SEPARATORS[0].test(text) ? SEPARATORS[0] : SEPARATORS[1]);
  if (sides.length === 2) return { source: sides[0].trim(), target: sides[1].trim(), file, line };
  if (sides.length > 2 && text.includes('\r'))
    throw new InputError('some lines end in CR alone. Save the file with LF or CRLF line ends.', { file, line });
  if (sides.length === 1 && text.includes('\t'))
    throw new InputError(
      'there is a tab here, but no "|||". Put "|||" between source and target, or give a .tsv file.',
      { file, line },
    );
  const message =
    sides.length > 2
      ? 'there is more than one "|||", so the sides are unclear. Give two line-aligned files instead.'
      : 'there is no "|||" between source and target. For line-aligned files, give their stem ("train" for train.de and train.en) or --source and --target.';
  throw new InputError(message, { file, line });
}

/** A blank line is an empty pair, and keeps its place. */
export async function* readPairs(path: string, options: FileOptions): PairStream {
  const file = inputName(path);
  let line = 0;
  for await (const lines of readLineBatches(path, options)) yield lines.map((text) => splitPair(text, file, ++line));
}
