import { existsSync } from 'node:fs';
import { UsageError } from '../core/errors.js';
import { inOutputStep, type OutputStep } from '../io/output/output-step.js';
import { noteReading, STANDARD_INPUT } from '../io/text-input.js';
import { type TextFileOptions, type TextPieces, writeStandardOutput, writeTextFile } from '../io/text-output.js';
import type { SlurmOptions } from '../runtime/executors/slurm-executor.js';
import { type Runtime, withRuntime } from '../runtime/runtime.js';
import { outliveReader } from './closed-output.js';
import type { CorpusFlags } from './corpus-options.js';
import { TerminalReporter } from './terminal-reporter.js';

export interface CommandContext extends Runtime {
  /** Sends the command's whole result to `--out`, or else to standard output. Call it once. */
  print(text: string | TextPieces, options?: TextFileOptions): Promise<void>;
  /** Prints `value` with `--json`, and else `text`. */
  report(value: unknown, text: string): Promise<void>;
  /** A note that is true only once the command's files are in place. */
  noteWhenDone(message: string): void;
}

export interface NamedOutput {
  readonly path: string;
  readonly kind?: string;
}

/** A command's files, as far as its arguments name them, so that a clash is refused before any work. */
interface CommandFiles {
  /** Files, or the stems of corpora. Any others are noted when they are read. */
  readonly inputs: readonly string[];
  readonly outputs: readonly NamedOutput[];
  /** The output that takes the place of standard output. */
  readonly printed?: string;
}

/** The values of `clusterOptions`. */
interface ExecutorFlags extends SlurmOptions {
  readonly executor?: 'threads' | 'slurm';
}

function slurmOptions(flags: ExecutorFlags): SlurmOptions | undefined {
  const { executor, partition, account, time, mem, sbatch, arraySize, jobDir } = flags;
  const options = { partition, account, time, mem, sbatch, arraySize, jobDir };
  if (executor === 'slurm') return options;
  if (Object.values(options).every((value) => value === undefined)) return undefined;
  throw new UsageError('the cluster options need --executor slurm.');
}

async function reserveFiles(
  step: OutputStep,
  { inputs, outputs }: CommandFiles,
  { from, to }: CorpusFlags,
): Promise<void> {
  const isThere = (path: string): boolean => path === STANDARD_INPUT || existsSync(path);
  const named = inputs.flatMap((path) => (isThere(path) ? path : [`${path}.${from}`, `${path}.${to}`]));
  for (const path of named.filter(isThere)) noteReading(path);
  for (const { path, kind } of outputs) await step.reserve(path, kind);
}

export async function runCommand(
  flags: CorpusFlags & ExecutorFlags,
  files: CommandFiles,
  body: (context: CommandContext) => Promise<void>,
): Promise<void> {
  const reporter = new TerminalReporter(flags.quiet ?? false);
  const slurm = slurmOptions(flags);
  const closingNotes: string[] = [];
  const noteWhenDone = (message: string): void => void closingNotes.push(message);
  const run = async (step: OutputStep): Promise<void> => {
    step.reporter = reporter;
    await reserveFiles(step, files, flags);
    const print: CommandContext['print'] = (text, options) => {
      reporter.clear();
      if (step.hasOwnOutputs) outliveReader();
      if (files.printed !== undefined) return writeTextFile(files.printed, text, options);
      step.setApart(process.stdout.fd, 'standard output');
      reporter.showsProgress = !process.stdout.isTTY;
      return writeStandardOutput(text);
    };
    const report: CommandContext['report'] = (value, text) => print(flags.json ? `${JSON.stringify(value)}\n` : text);
    await withRuntime({ ...flags, reporter, slurm }, (runtime) => body({ ...runtime, print, report, noteWhenDone }));
  };
  await inOutputStep(run, flags).finally(() => reporter.clear());
  for (const message of closingNotes) reporter.note(message);
}
