import { InputError, UsageError } from '../core/errors.js';
import { rowCount } from '../core/rows.js';
import { type EncodedText, mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { encodeLines, TextMerger } from '../corpus/encode-lines.js';
import { findDrift } from '../corpus/slips.js';
import type { PairStream, TextPair } from '../corpus/text-pair.js';
import { readLineBatches, STANDARD_INPUT, type TextOptions } from '../io/text-input.js';
import { isBlank } from '../text/whitespace.js';

async function encodeFile(path: string, options: TextOptions): Promise<EncodedText> {
  const merger = new TextMerger();
  for await (const lines of readLineBatches(path, options)) merger.add(encodeLines(lines, 'und'));
  return merger.build();
}

async function unequalCounts(paths: Sides<string>, options: TextOptions): Promise<InputError> {
  const texts = { source: await encodeFile(paths.source, options), target: await encodeFile(paths.target, options) };
  const { source, target } = mapSides(texts, (text) => rowCount(text.sentences));
  return new InputError(
    `${paths.source} has ${source} ${source === 1 ? 'line' : 'lines'}, but ${paths.target} has ${target}. They seem to drift apart near line ` +
      `${findDrift(texts) + 1}: look there for a line that is missing, split or joined.`,
  );
}

/** Old Macintosh files would each be read as one long line. */
function endsLinesWithReturns(sources: readonly string[], targets: readonly string[]): boolean {
  return [sources, targets].every((lines) => lines.length === 1 && lines[0].split('\r').length > 2);
}

/** Pairs line n of one file with line n of the other. Blank lines past the end of the shorter file are dropped. */
export async function* readLineAligned(paths: Sides<string>, options: TextOptions): AsyncGenerator<TextPair[]> {
  if (paths.source === STANDARD_INPUT || paths.target === STANDARD_INPUT)
    throw new UsageError('line-aligned sides must be files. Standard input takes "a ||| b" lines.');
  const readers = mapSides(paths, (path) => readLineBatches(path, options));
  const file = paths.source;
  let sources: string[] = [];
  let targets: string[] = [];
  let line = 0;
  try {
    for (;;) {
      if (sources.length === 0) sources = (await readers.source.next()).value ?? [];
      if (targets.length === 0) targets = (await readers.target.next()).value ?? [];
      if (line === 0 && endsLinesWithReturns(sources, targets)) {
        throw new InputError('the lines end in CR alone. Save the files with LF or CRLF line ends.', { file });
      }
      const count = Math.min(sources.length, targets.length);
      if (count > 0) {
        const paired = targets.splice(0, count);
        yield sources.splice(0, count).map((source, at) => ({ source, target: paired[at], file, line: ++line }));
        continue;
      }
      const surplus = [...sources.splice(0), ...targets.splice(0)];
      if (surplus.length === 0) return;
      if (!surplus.every(isBlank)) throw await unequalCounts(paths, options);
    }
  } finally {
    await Promise.all([readers.source.return(undefined), readers.target.return(undefined)]);
  }
}

/** The text of one side's file. */
export async function* sideLines(pairs: PairStream, side: Side): AsyncGenerator<string> {
  for await (const batch of pairs) yield batch.map((pair) => `${pair[side]}\n`).join('');
}
