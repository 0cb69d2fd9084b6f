import { existsSync } from 'node:fs';
import { inOutputStep, type OutputStep } from '../io/output/output-step.js';
import { noteReading, STANDARD_INPUT } from '../io/text-input.js';
import { type TextFileOptions, type TextPieces, writeStandardOutput, writeTextFile } from '../io/text-output.js';
import { type Runtime, withRuntime } from '../runtime/runtime.js';
import { outliveReader } from './closed-output.js';
import { type ExecutorFlags, slurmOptions } from './executor-options.js';
import type { SharedFlags } from './options.js';
import { TerminalReporter } from './terminal-reporter.js';

export interface CommandContext extends Runtime {
  /** Sends the command's whole result to `--out`, or else to standard output. Call it once. */
  print(text: string | TextPieces, options?: TextFileOptions): Promise<void>;
  /** A note that is true only once the command's files are in place. */
  noteWhenDone(message: string): void;
}

/** A command's files, as far as its arguments name them, so that a clash is refused before any work. */
export interface CommandFiles {
  /** Any others are noted when they are read. */
  readonly inputs?: readonly (string | undefined)[];
  /** Text files besides `--out`. */
  readonly outputs?: readonly (string | undefined)[];
  /** A binary file, or its text form. */
  readonly binary?: { readonly path?: string; readonly kind: string };
}

async function reserveFiles(step: OutputStep, out: string | undefined, files: CommandFiles): Promise<void> {
  const { inputs = [], outputs = [], binary } = files;
  for (const path of inputs) {
    if (path !== undefined && (path === STANDARD_INPUT || existsSync(path))) noteReading(path);
  }
  for (const path of [out, ...outputs]) if (path !== undefined) await step.reserve(path);
  if (binary?.path !== undefined) await step.reserve(binary.path, binary.kind);
}

/** Runs a command's body with the threads, progress and output that its flags ask for. */
export async function runCommand(
  flags: SharedFlags & ExecutorFlags,
  body: (context: CommandContext) => Promise<void>,
  files: CommandFiles = {},
): Promise<void> {
  const reporter = new TerminalReporter(flags.quiet ?? false);
  const slurm = slurmOptions(flags);
  const closingNotes: string[] = [];
  const noteWhenDone = (message: string): void => void closingNotes.push(message);
  const run = async (step: OutputStep): Promise<void> => {
    step.reporter = reporter;
    await reserveFiles(step, flags.out, files);
    const print: CommandContext['print'] = (text, options) => {
      reporter.clear();
      if (step.hasOwnOutputs) outliveReader();
      if (flags.out !== undefined) return writeTextFile(flags.out, text, options);
      step.setApart(process.stdout.fd, 'standard output');
      reporter.showsProgress = !process.stdout.isTTY;
      return writeStandardOutput(text);
    };
    await withRuntime({ ...flags, reporter, slurm }, (runtime) => body({ ...runtime, print, noteWhenDone }));
  };
  await inOutputStep(run, flags).finally(() => reporter.clear());
  for (const message of closingNotes) reporter.note(message);
}
