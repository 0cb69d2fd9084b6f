import { type Command, InvalidArgumentError, Option } from 'commander';
import type { OutputOptions } from '../io/output/output-step.js';
import type { RuntimeOptions } from '../runtime/runtime.js';
import type { TokenizingRequest } from '../text/tokenizer.js';

/** Parses an option's value as a whole number in [least, most]. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** An option that takes one of `names`. */
export function choice(flags: string, description: string, names: readonly string[], byDefault?: string): Option {
  return new Option(flags, description).choices(names).default(byDefault);
}

/** Parses an option's value as some of `names`, in any letter case, with commas between them. */
export function someOf<T extends string>(names: readonly T[]): (text: string) => T[] {
  return (text) =>
    text.split(',').map((item) => {
      const name = names.find((each) => each.toLowerCase() === item.trim().toLowerCase());
      if (!name) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
      return name;
    });
}

/** Gathers the values of an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Parses `hch=+'`, and adds it to those given before. */
function addLetters(text: string, given: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, language, letters] = /^([\p{L}\p{N}_@-]+)=([^\s,]{1,100})$/u.exec(text) ?? [];
  if (!language)
    throw new InvalidArgumentError('Give a language code, = and its letters, with no space or comma, as in hch=+.');
  return { ...given, [language]: (Object.hasOwn(given, language) ? given[language] : '') + letters };
}

/** The values of `addSharedOptions` and `addOutputOption`. */
export interface SharedFlags extends TokenizingRequest, OutputOptions, Pick<RuntimeOptions, 'threads' | 'seed'> {
  readonly encoding?: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
  readonly out?: string;
}

export function addSharedOptions(command: Command): Command {
  return command
    .optionsGroup('Shared options:')
    .option('--tokenized', 'split on whitespace only, and leave the output tokenised')
    .option(
      '--letters <L=characters>',
      'signs that are letters in language L, as in hch=+ (may be repeated)',
      addLetters,
    )
    .option('--encoding <name>', 'encoding of the input, such as windows-1252 (default: UTF-8)')
    .option('--threads <n>', 'worker threads (default: every core)', wholeNumber(1, 1024))
    .option('--seed <n>', 'seed for every random choice (default: 1)', wholeNumber(0, 2 ** 32 - 1))
    .option('--json', 'print the result as JSON')
    .option('--force', 'replace an output file that twinbank cannot tell is its own; never an input')
    .option('--quiet', 'print no progress or notes, only warnings and errors')
    .optionsGroup('Options:');
}

/** For a command that prints its result; see `CommandContext.print`. */
export function addOutputOption(command: Command): Command {
  return command.option('--out <file>', 'write the result to a file instead of standard output');
}

/** Adds worked command lines to the end of `--help`. */
export function addExamples(command: Command, ...lines: readonly string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`);
}
