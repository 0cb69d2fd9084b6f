/** Runs Slurm's own commands. */
import { spawnSync } from 'node:child_process';
import { InputError } from '../../core/errors.js';

export interface CommandReply {
  readonly output: string;
  /** What the command said, if it failed. */
  readonly failure?: string;
}

/** These would change what squeue and scancel select, or keep sbatch from returning. */
const DISTURBING_VARIABLE = /^(SQUEUE_|SCANCEL_|SBATCH_WAIT$)/;

/** How the commands fail while the controller, or the database that finds a cluster, restarts or is too busy. */
const OUT_OF_REACH = [
  /unable to contact slurm controller|standby mode/i,
  /socket timed out|connection (refused|reset)|communication \w+ failure/i,
  /zero bytes were transmitted|unexpected message received|message (send|receive) failure/i,
];

export const isOutOfReach = ({ failure = '' }: CommandReply): boolean =>
  OUT_OF_REACH.some((words) => words.test(failure));

export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** It blocks, so that no signal handler runs between a submission and our knowing of it. */
export function runSlurm(command: string, args: readonly string[], input = ''): CommandReply {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !DISTURBING_VARIABLE.test(name)));
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    input,
    env,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') {
    throw new InputError(
      `--executor slurm needs Slurm's ${command} command. Run twinbank on a login node of the cluster.`,
    );
  }
  return { output: stdout ?? '', failure: status === 0 ? undefined : stderr?.trim() || `${command} was stopped` };
}
