import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { UsageError } from '../core/errors.js';
import { listenForStop, stopListening } from '../core/stop-signals.js';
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

function tidyingIfStopped(write: Promise<void>): Promise<void> {
  listenForStop(removePartialFiles);
  return write.finally(() => stopListening(removePartialFiles));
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
    return files.length === 0 ? write : tidyingIfStopped(write);
  };
  try {
    await withRuntime({ ...flags, reporter, slurm }, (runtime) => body({ ...runtime, print }));
  } finally {
    reporter.clear();
  }
}
