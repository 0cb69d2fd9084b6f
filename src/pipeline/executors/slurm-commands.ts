/** The Slurm commands that the executor needs. None of them uses the accounting database. */
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { listenForStop, stopListening } from '../../core/stop-signals.js';

/** What each task asks Slurm for. Values are in sbatch's own notation; the cluster's defaults fill the gaps. */
export interface SlurmResources {
  readonly partition?: string;
  readonly account?: string;
  readonly time?: string;
  readonly mem?: string;
  /** More arguments for sbatch, such as `--qos=long`. */
  readonly sbatch?: readonly string[];
}

export interface ArraySubmission {
  /** Runs under /bin/sh. */
  readonly script: string;
  readonly indices: readonly number[];
  /** Where the logs go. */
  readonly folder: string;
}

/** Slurm's own default. */
const DEFAULT_MAX_ARRAY_SIZE = 1001;
/** How long the controller may be out of reach, as during a restart, before the run gives up. */
const OUTAGE_MS = 10 * 60_000;
/** Slurm holds a task that could not be started until somebody releases it. */
const STUCK = /launch.failed.requeued.held/i;
/** A busy controller may not answer in time. If it took the job all the same, its tasks run twice, which does no harm. */
const BUSY = /socket timed out/i;
const BUSY_ATTEMPTS = 5;

export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** A task is named `job_index`. */
export const logName = (task: string): string => `${task}.log`;

/** It blocks, so that no signal handler runs between a submission and our knowing of it. */
function run(command: string, args: readonly string[], input = ''): { output: string; failure?: string } {
  // These variables would change what squeue and scancel select.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(SQUEUE|SCANCEL)_/.test(name)));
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

function demand(command: string, args: readonly string[], input?: string): string {
  for (let attempt = 1; ; attempt++) {
    const { output, failure } = run(command, args, input);
    if (failure === undefined) return output;
    if (attempt === BUSY_ATTEMPTS || !BUSY.test(failure)) throw new InputError(`Slurm's ${command} failed: ${failure}`);
  }
}

/** `0-3,7` for 0, 1, 2, 3, 7. */
function ranges(indices: readonly number[]): string {
  const firsts = indices.filter((index, at) => index - 1 !== indices[at - 1]);
  const lasts = indices.filter((index, at) => index + 1 !== indices[at + 1]);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join();
}

/** One run's jobs. While any is open, a signal or the end of the process cancels them all. */
export class SlurmJobs {
  private readonly name = `twinbank-${randomUUID().slice(0, 8)}`;
  private readonly open = new Set<string>();
  private reachedAt = 0;

  constructor(private readonly resources: SlurmResources) {}

  /** Array indices must be below this. */
  maxArraySize(): number {
    const size = Number(
      /^MaxArraySize\s*=\s*(\d+)/m.exec(demand('scontrol', ['show', 'config']))?.[1] ?? DEFAULT_MAX_ARRAY_SIZE,
    );
    if (size === 0) throw new InputError('this cluster has job arrays turned off (MaxArraySize is 0).');
    return size;
  }

  /** Gives the job's id. */
  submit({ script, indices, folder }: ArraySubmission): string {
    const { partition, account, time, mem, sbatch = [] } = this.resources;
    const wanted = Object.entries({ partition, account, time, mem }).filter(([, value]) => value !== undefined);
    const args = [
      ...wanted.map(([name, value]) => `--${name}=${value}`),
      ...sbatch,
      ...['--parsable', '--open-mode=append', `--job-name=${this.name}`, `--array=${ranges(indices)}`],
      `--output=${join(folder.replaceAll('%', '%%'), logName('%A_%a'))}`,
    ];
    if (this.open.size === 0) this.listen('on');
    // If sbatch is interrupted, the job may exist although its id never came back.
    this.open.add(this.name);
    // A federated cluster answers "id;cluster".
    const job = demand('sbatch', args, `#!/bin/sh\n${script}\n`).trim().split(';')[0];
    this.open.add(job).delete(this.name);
    this.reachedAt = Date.now();
    return job;
  }

  /** The indices of the job's tasks that are waiting or running, or undefined if Slurm cannot say just now. */
  liveTasks(job: string): Set<number> | undefined {
    const { output, failure } = run('squeue', ['--noheader', '--array', `--jobs=${job}`, '--format=%K %r']);
    // Slurm forgets a job a few minutes after its end.
    if (failure !== undefined && !/invalid job id/i.test(failure)) {
      if (Date.now() - this.reachedAt > OUTAGE_MS) throw new InputError(`Slurm's squeue keeps failing: ${failure}`);
      return undefined;
    }
    this.reachedAt = Date.now();
    const lines = output.split('\n').filter((line) => line.trim() !== '' && !STUCK.test(line));
    return new Set(lines.map((line) => Number.parseInt(line, 10)));
  }

  cancel(tasks: readonly string[]): void {
    run('scancel', tasks);
  }

  /** Says that a job has no task left that is worth cancelling. */
  finish(job: string): void {
    if (this.open.delete(job) && this.open.size === 0) this.listen('off');
  }

  readonly cancelAll = (): void => {
    if (this.open.size === 0) return;
    this.open.clear();
    this.listen('off');
    run('scancel', [`--name=${this.name}`]);
  };

  private listen(change: 'on' | 'off'): void {
    (change === 'on' ? listenForStop : stopListening)(this.cancelAll);
    process[change]('exit', this.cancelAll);
  }
}
