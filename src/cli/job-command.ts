import { Command, Option } from 'commander';
import type { CommandContext, NamedOutput } from './context.js';
import { addLetters, languageCode, repeated, twoColumns, wholeNumber } from './options.js';

/** What a command does with its arguments and then its flags. Its last parameter is a `CommandContext`. */
type Job<Values extends unknown[]> = (...values: [...Values, CommandContext]) => Promise<void>;

/** How an option's value names results. */
interface Results {
  /** Of a binary file, or its text form. */
  readonly kind?: string;
  /** For a value that is the stem of several files. */
  readonly files?: (stem: string) => readonly string[];
}

const NAMES_INPUT = /<(?:file|corpus|treebank)(?:\.\.\.)?>/;

/** A command, with the options that several share. It knows its files from what it declares. */
export class JobCommand extends Command {
  private readonly results = new Map<Option, Results>();
  private printsToOut = false;

  override createCommand(name?: string): JobCommand {
    return new JobCommand(name);
  }

  /** An option that takes one of `names`. */
  choice(flags: string, description: string, names: readonly string[], byDefault?: string): this {
    return this.addOption(new Option(flags, description).choices(names).default(byDefault));
  }

  /** The option that was added last does not go with these. */
  conflicts(...names: string[]): this {
    this.options.at(-1)?.conflicts(names);
    return this;
  }

  /** The option that was added last names results, which are claimed before any work. */
  writes(results: Results = {}): this {
    this.results.set(this.options[this.options.length - 1], results);
    return this;
  }

  /** For a command that prints its result; see `CommandContext.print`. */
  outputOption(): this {
    this.printsToOut = true;
    return this.option('--out <file>', 'write the result to a file instead of standard output').writes();
  }

  /** The flags that say how to read a corpus, for a command that declares its own arguments. */
  corpusOptions(): this {
    return this.optionsGroup('Corpus options:')
      .option('--from <language>', 'source language code (default: as the files say)', languageCode)
      .option('--to <language>', 'target language code (default: as the files say)', languageCode)
      .option('--source <file>', 'source side of two line-aligned files, or of two JSON or Android files')
      .option('--target <file>', 'their target side')
      .option('--columns <a,b>', "a table's source and target columns, by heading or number", twoColumns)
      .option('--id-column <c>', "a table's column of ids, which follow each sentence into reports")
      .optionsGroup('Options:');
  }

  /** The `[corpus...]` argument and its flags. */
  corpusArgument(): this {
    return this.argument(
      '[corpus...]',
      'TMX, XLIFF, PO, CSV, TSV or "a ||| b" files, or stems ("train" for train.de and train.en); any may be gzipped',
    ).corpusOptions();
  }

  /** The flags that send a command's heavy stages to a Slurm cluster. */
  clusterOptions(): this {
    return this.optionsGroup('Cluster options:')
      .choice('--executor <name>', 'where the heavy stages run (default: threads)', ['threads', 'slurm'])
      .option('--partition <name>', 'Slurm partition')
      .option('--account <name>', 'Slurm account')
      .option('--time <limit>', 'time limit of each task, such as 30:00')
      .option('--mem <size>', 'memory of each task, such as 2G')
      .option(
        '--sbatch <argument>',
        'another argument for sbatch, such as --sbatch=--qos=long; may be repeated',
        repeated,
      )
      .option('--array-size <n>', 'the most tasks in one job array (default: 64)', wholeNumber(1))
      .option('--job-dir <folder>', 'for job files and logs; every node must see it (default: .twinbank-slurm)')
      .optionsGroup('Options:');
  }

  sharedOptions(): this {
    return this.optionsGroup('Shared options:')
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

  /** Adds worked command lines to the end of `--help`. */
  examples(...lines: string[]): this {
    return this.addHelpText('after', `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`);
  }

  /** Adds the shared options, and runs `job` with the threads, progress and output that they ask for. */
  job<Values extends unknown[]>(job: Job<Values>): this {
    return this.sharedOptions().action(async () => {
      const { runCommand } = await import('./context.js');
      const values = [...this.processedArgs, this.opts()] as Values;
      const files = {
        inputs: this.inputs(),
        outputs: this.outputs(),
        printed: this.printsToOut ? this.opts().out : undefined,
      };
      await runCommand(this.opts(), files, (context) => job(...values, context));
    });
  }

  private inputs(): string[] {
    const options = this.options.filter((option) => NAMES_INPUT.test(option.flags) && !this.results.has(option));
    const values = [...this.processedArgs, ...options.map((option) => this.getOptionValue(option.attributeName()))];
    return values.flatMap((value) => value ?? []);
  }

  private outputs(): NamedOutput[] {
    return [...this.results].flatMap(([option, { kind, files }]) => {
      const value: string | undefined = this.getOptionValue(option.attributeName());
      return value === undefined ? [] : (files?.(value) ?? [value]).map((path) => ({ path, kind }));
    });
  }
}
