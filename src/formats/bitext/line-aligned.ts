import type { Disk, DiskArray } from '../../core/disk-array.js';
import { InputError } from '../../core/errors.js';
import { awaitSides, type EncodedText, mapSides, type Side, type Sides } from '../../corpus/corpus.js';
import { encodeLines, TextMerger } from '../../corpus/encode-lines.js';
import { findDrift } from '../../corpus/slips.js';
import type { PairStream, TextPair } from '../../corpus/text-pair.js';
import { withScratch } from '../../io/scratch.js';
import { canReread, inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import { isBlank } from '../../text/whitespace.js';

async function encodeFile(path: string, options: TextOptions, disk: Disk): Promise<EncodedText<DiskArray>> {
  const merger = new TextMerger(undefined, disk);
  for await (const lines of readLineBatches(path, options)) merger.add(encodeLines(lines, 'und'));
  return merger.build();
}

async function unequalCounts(paths: Sides<string>, counts: Sides<number>, options: TextOptions): Promise<InputError> {
  const { source, target } = mapSides(paths, inputName);
  const problem = `${source} has ${counts.source} ${counts.source === 1 ? 'line' : 'lines'}, but ${target} has ${counts.target}.`;
  const fault = 'a line that is missing, split or joined.';
  if (!canReread(paths.source) || !canReread(paths.target)) return new InputError(`${problem} Look for ${fault}`);
  const drift = await withScratch({}, async (disk) =>
    findDrift(await awaitSides(paths, (path) => encodeFile(path, options, disk))),
  );
  return new InputError(`${problem} They seem to drift apart near line ${drift + 1}: look there for ${fault}`);
}

/** Pairs line n of one file with line n of the other. Blank lines past the end of the shorter file are dropped. */
export async function* readLineAligned(paths: Sides<string>, options: TextOptions): AsyncGenerator<TextPair[]> {
  const readers = mapSides(paths, (path) => readLineBatches(path, options));
  const counts = { source: 0, target: 0 };
  const nextLines = async (side: Side): Promise<string[]> => {
    const lines: string[] = (await readers[side].next()).value ?? [];
    counts[side] += lines.length;
    return lines;
  };
  const file = inputName(paths.source);
  let sources: string[] = [];
  let targets: string[] = [];
  let line = 0;
  let hasSurplus = false;
  try {
    for (;;) {
      if (sources.length === 0) sources = await nextLines('source');
      if (targets.length === 0) targets = await nextLines('target');
      if (sources.length + targets.length === 0) break;
      const count = Math.min(sources.length, targets.length);
      if (count > 0) {
        const paired = targets.splice(0, count);
        yield sources.splice(0, count).map((source, at) => ({ source, target: paired[at], file, line: ++line }));
      } else if (![...sources.splice(0), ...targets.splice(0)].every(isBlank)) hasSurplus = true;
    }
  } finally {
    await Promise.all([readers.source.return(undefined), readers.target.return(undefined)]);
  }
  if (hasSurplus) throw await unequalCounts(paths, counts, options);
}

/** The text of one side's file. */
export async function* sideLines(pairs: PairStream, side: Side): AsyncGenerator<string> {
  for await (const batch of pairs) yield batch.map((pair) => `${pair[side]}\n`).join('');
}
