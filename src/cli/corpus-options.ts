import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import type { CorpusInput, CorpusRequest } from '../inputs/open-corpus.js';
import type { SharedFlags } from './options.js';

/** The values of `addCorpusOptions`. */
export interface CorpusFlags extends SharedFlags, Omit<CorpusRequest, 'inputs'>, Partial<Sides<string>> {}

/** Parses an option's value as a language code. Codes become parts of file names, so little else is let through. */
export function languageCode(text: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_@-]*$/u.test(text)) return text;
  throw new InvalidArgumentError('Give a language code, such as de or pt-BR.');
}

export function twoColumns(text: string): Sides<string> {
  const [source, target, ...more] = text.split(',').map((column) => column.trim());
  if (source && target && more.length === 0) return { source, target };
  throw new InvalidArgumentError('Give two headings or column numbers, as in English,German or 2,3.');
}

/** The flags that say how to read a corpus, for a command that declares its own arguments. */
export function addCorpusOptions(command: Command): Command {
  return command
    .optionsGroup('Corpus options:')
    .option('--from <language>', 'source language code (default: as the files say)', languageCode)
    .option('--to <language>', 'target language code (default: as the files say)', languageCode)
    .option('--source <file>', 'source side of two line-aligned files, or of two JSON or Android files')
    .option('--target <file>', 'their target side')
    .option('--columns <a,b>', "a table's source and target columns, by heading or number", twoColumns)
    .option('--id-column <c>', "a table's column of ids, which follow each sentence into reports")
    .optionsGroup('Options:');
}

/** The `[corpus...]` argument and its flags. */
export function addCorpusArguments(command: Command): Command {
  return addCorpusOptions(
    command.argument(
      '[corpus...]',
      'TMX, XLIFF, PO, CSV, TSV or "a ||| b" files, or stems ("train" for train.de and train.en); any may be gzipped',
    ),
  );
}

/** A request for a further corpus, such as that of `--dev`, which is read with the main one's flags. */
export function otherCorpusRequest(inputs: readonly CorpusInput[], flags: CorpusFlags): CorpusRequest {
  const { from, to, columns, idColumn, encoding, tokenized, letters } = flags;
  return { inputs, from, to, columns, idColumn, encoding, tokenized, letters };
}

/** The files that a command's CORPUS arguments and flags plainly name. */
export function namedCorpusFiles(
  paths: readonly string[],
  { source, target, from, to }: CorpusFlags,
): (string | undefined)[] {
  const sidesOf = (stem: string): (string | undefined)[] => [from, to].map((code) => code && `${stem}.${code}`);
  return [...paths.flatMap((path) => (existsSync(path) ? [path] : sidesOf(path))), source, target];
}

/** Two flags that name the sides of one input, as a list of that input or of none. */
export function bothOrNeither(source: string | undefined, target: string | undefined, names: string): Sides<string>[] {
  if (source !== undefined && target !== undefined) return [{ source, target }];
  if (source === undefined && target === undefined) return [];
  throw new UsageError(`${names} go together.`);
}

/** The request that a command's CORPUS arguments and flags make. */
export function corpusRequest(paths: readonly string[], flags: CorpusFlags): CorpusRequest {
  const inputs = [...paths, ...bothOrNeither(flags.source, flags.target, '--source and --target')];
  if (inputs.length === 0) throw new UsageError('name a corpus, or give --source and --target.');
  return otherCorpusRequest(inputs, flags);
}
