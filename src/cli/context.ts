import { checkReplaceable } from '../io/overwrite-guard.js';
import { type TextPieces, writeStandardOutput, writeTextFile } from '../io/text-output.js';
import { type Runtime, withRuntime } from '../pipeline/runtime.js';
import { type ExecutorFlags, slurmOptions } from './executor-options.js';
import type { SharedFlags } from './options.js';
import { TerminalReporter } from './terminal-reporter.js';

export interface CommandContext extends Runtime {
  /** Sends the command's whole result to `--out`, or else to standard output. Call it once. */
  print(text: string | TextPieces): Promise<void>;
}

/** Runs a command's body with the threads, progress and output that its flags ask for. */
export async function runCommand(
  flags: SharedFlags & ExecutorFlags,
  body: (context: CommandContext) => Promise<void>,
): Promise<void> {
  if (flags.out !== undefined) await checkReplaceable(flags.out);
  const reporter = new TerminalReporter(flags.quiet ?? false);
  const print = (text: string | TextPieces): Promise<void> => {
    reporter.clear();
    return flags.out === undefined ? writeStandardOutput(text) : writeTextFile(flags.out, text);
  };
  try {
    await withRuntime({ ...flags, reporter, slurm: slurmOptions(flags) }, (runtime) => body({ ...runtime, print }));
  } finally {
    reporter.clear();
  }
}
