import { InputError } from '../core/errors.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { TextPair } from '../corpus/text-pair.js';
import { inputName, readLineBatches, type TextOptions } from '../io/text-input.js';
import { isBlank } from '../text/whitespace.js';

async function lineLengths(path: string, options: TextOptions): Promise<number[]> {
  const lengths: number[] = [];
  for await (const lines of readLineBatches(path, options)) for (const line of lines) lengths.push(line.length);
  return lengths;
}

async function unequalCounts(paths: Sides<string>, options: TextOptions): Promise<InputError> {
  const source = await lineLengths(paths.source, options);
  const target = await lineLengths(paths.target, options);
  return new InputError(`${paths.source} has ${source.length} lines, but ${paths.target} has ${target.length}.`);
}

/** Pairs line n of one file with line n of the other. Blank lines past the end of the shorter file are dropped. */
export async function* readLineAligned(paths: Sides<string>, options: TextOptions): AsyncGenerator<TextPair[]> {
  const readers = mapSides(paths, (path) => readLineBatches(path, options));
  const file = inputName(paths.source);
  let sources: string[] = [];
  let targets: string[] = [];
  let line = 0;
  try {
    for (;;) {
      if (sources.length === 0) sources = (await readers.source.next()).value ?? [];
      if (targets.length === 0) targets = (await readers.target.next()).value ?? [];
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
