import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { UsageError } from '../core/errors.js';
import { removePartialFiles } from '../io/atomic-file.js';
import { checkReplaceable } from '../io/overwrite-guard.js';
import { type TextPieces, writeStandardOutput, writeTextFile } from '../io/text-output.js';
import { type Runtime, withRuntime } from '../pipeline/runtime.js';
import { outliveReader } from './closed-output.js';
import { type ExecutorFlags, slurmOptions } from './executor-options.js';
import type { SharedFlags } from './options.js';
import { TerminalReporter } from './terminal-reporter.js';

export interface CommandContext extends Runtime {
  /** Sends the command's whole result to `--out`, or else to standard output. Call it once. */
  print(text: string | TextPieces): Promise<void>;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

function stop(signal: NodeJS.Signals): void {
  removePartialFiles();
  process.kill(process.pid, signal);
}

/** A listener makes a signal wait for the event loop, so there is one only while files are being written. */
async function tidyingIfStopped(write: Promise<void>): Promise<void> {
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  await write.finally(() => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  });
}

/** Refuses, before any work, files that could not be written or would replace each other. */
async function checkOutputs(paths: readonly string[]): Promise<void> {
  const twice = paths.find((path, at) => paths.slice(0, at).some((other) => resolve(other) === resolve(path)));
  if (twice !== undefined) throw new UsageError(`two results would go to ${twice}. Give each a name of its own.`);
  for (const path of paths) await checkReplaceable(path);
}

/**
 * Runs a command's body with the threads, progress and output that its flags ask for.
 * `otherFiles` are those that it writes besides `--out`.
 */
export async function runCommand(
  flags: SharedFlags & ExecutorFlags,
  body: (context: CommandContext) => Promise<void>,
  otherFiles: readonly (string | undefined)[] = [],
): Promise<void> {
  const files = [flags.out, ...otherFiles].filter((path) => path !== undefined);
  await checkOutputs(files.filter((path) => path !== devNull));
  const reporter = new TerminalReporter(flags.quiet ?? false);
  const slurm = slurmOptions(flags);
  const print = (text: string | TextPieces): Promise<void> => {
    reporter.clear();
    if (files.length > 0) outliveReader();
    const write = flags.out === undefined ? writeStandardOutput(text) : writeTextFile(flags.out, text);
    // A cluster run hears signals itself, to cancel its jobs.
    return files.length === 0 || slurm ? write : tidyingIfStopped(write);
  };
  try {
    await withRuntime({ ...flags, reporter, slurm }, (runtime) => body({ ...runtime, print }));
  } finally {
    reporter.clear();
  }
}
