import type { Command } from 'commander';
import { UsageError } from '../core/errors.js';
import type { SlurmOptions } from '../runtime/executors/slurm-executor.js';
import { choice, repeated, wholeNumber } from './options.js';

/** The values of `addExecutorOptions`. */
export interface ExecutorFlags extends SlurmOptions {
  readonly executor?: 'threads' | 'slurm';
}

/** The flags that send a command's heavy stages to a Slurm cluster. `runCommand` acts on them. */
export function addExecutorOptions(command: Command): Command {
  return command
    .optionsGroup('Cluster options:')
    .addOption(choice('--executor <name>', 'where the heavy stages run (default: threads)', ['threads', 'slurm']))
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

export function slurmOptions(flags: ExecutorFlags): SlurmOptions | undefined {
  const { executor, partition, account, time, mem, sbatch, arraySize, jobDir } = flags;
  const options = { partition, account, time, mem, sbatch, arraySize, jobDir };
  if (executor === 'slurm') return options;
  if (Object.values(options).every((value) => value === undefined)) return undefined;
  throw new UsageError('the cluster options need --executor slurm.');
}
