import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';
import type { Reporter } from '../../core/reporter.js';
import { listenForStop, stopListening } from '../../core/stop-signals.js';
import { type CommandReply, isOutOfReach, runSlurm } from './slurm-commands.js';
import { logName } from './slurm-files.js';
import { QUEUE_FORMAT, type QueuedTask, readQueue } from './slurm-queue.js';
import { chosenCluster, type SlurmResources, sbatchArguments } from './slurm-resources.js';

export interface ArraySubmission {
  /** Runs under /bin/sh. */
  readonly script: string;
  readonly indices: readonly number[];
  /** Where the logs go. */
  readonly folder: string;
}

export interface ClusterSettings {
  /** The most tasks in one array whose indices start at 0. */
  readonly maxArrayTasks: number;
  /** For how long squeue is sure to list a task that has ended. */
  readonly memoryMs: number;
}

/** Slurm's own default. */
const DEFAULT_MAX_ARRAY_SIZE = 1001;
/** How long the controller may be out of reach, as during a restart, before the run gives up. */
const OUTAGE_MS = 10 * 60_000;
const RETRY_MS = { least: 250, most: 10_000 };
/** The user, the account or the whole cluster has as many tasks in the queue as it may. */
const QUEUE_IS_FULL =
  /\w*(Max|Grp)Submit\w*|(?<=submission failed: )resource temporarily unavailable|unable to create job record/i;

/** `0-3,7` for 0, 1, 2, 3, 7. */
function ranges(indices: readonly number[]): string {
  const firsts = indices.filter((index, at) => index - 1 !== indices[at - 1]);
  const lasts = indices.filter((index, at) => index + 1 !== indices[at + 1]);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join();
}

function readSettings({ output, failure }: CommandReply): ClusterSettings {
  if (failure !== undefined) throw new InputError(`Slurm's scontrol failed: ${failure}`);
  const setting = (name: string, otherwise: number): number =>
    Number(new RegExp(`\\b${name}\\s*=\\s*(\\d+)`, 'i').exec(output)?.[1] ?? otherwise);
  const maxArraySize = setting('MaxArraySize', DEFAULT_MAX_ARRAY_SIZE);
  const maxArrayTasks = Math.min(maxArraySize, setting('max_array_tasks', maxArraySize));
  if (maxArrayTasks === 0) throw new InputError('this cluster has job arrays turned off: it allows them no task.');
  return { maxArrayTasks, memoryMs: 1000 * setting('MinJobAge', 0) };
}

/** One run's jobs. While any is open, a signal or the end of the process cancels them all. */
export class SlurmJobs {
  private readonly name = `twinbank-${randomUUID().slice(0, 8)}`;
  private readonly sbatchArguments: readonly string[];
  private cluster: string | undefined;
  /** Job ids, and a symbol for each submission that may have made a job whose id never came back. */
  private readonly open = new Set<string | symbol>();
  private readonly warnings = new Set<string>();
  private outageSince: number | undefined;
  private isClosed = false;

  constructor(
    resources: SlurmResources,
    private readonly reporter: Reporter,
  ) {
    this.sbatchArguments = sbatchArguments(resources);
    this.cluster = chosenCluster(resources);
  }

  /** Throws at once if Slurm is missing or refuses, so that no work is done first. */
  settings(): Promise<ClusterSettings> {
    const ask = (): CommandReply => runSlurm('scontrol', [...this.clusterArguments(), 'show', 'config']);
    const reply = ask();
    if (isOutOfReach(reply)) return this.persist('scontrol', reply, ask).then(readSettings);
    return Promise.resolve(readSettings(reply));
  }

  /** Gives the job's id, or undefined if the queue has no room for so many tasks just now. */
  async submit({ script, indices, folder }: ArraySubmission): Promise<string | undefined> {
    const args = [
      ...this.sbatchArguments,
      ...['--parsable', '--open-mode=append', `--job-name=${this.name}`, `--array=${ranges(indices)}`],
      `--output=${join(folder.replaceAll('%', '%%'), logName('%A_%a'))}`,
    ];
    this.demandOpen();
    // If the controller took the job but its answer was lost, the tasks run twice, which does no harm.
    const send = (): CommandReply & { attempt: symbol } => {
      const attempt = Symbol();
      this.add(attempt);
      return { ...runSlurm('sbatch', args, `#!/bin/sh\n${script}\n`), attempt };
    };
    const { output, failure, attempt } = await this.persist('sbatch', send(), send);
    // A site's wrapper may print more.
    const [, job, cluster] = /^(\d+)(?:;(\S+))?\s*$/m.exec(output) ?? [];
    const [limit] = QUEUE_IS_FULL.exec(failure ?? '') ?? [];
    if (job) this.add(job);
    else if (!limit) throw new InputError(`Slurm's sbatch failed: ${failure ?? `it gave no job id. ${output}`.trim()}`);
    else this.warnOnce(`Slurm limits the tasks in its queue (${limit}). They are submitted as room comes free.`);
    this.cluster = cluster ?? this.cluster;
    this.finish(attempt);
    return job;
  }

  /** The job's tasks that Slurm still knows of, or undefined if it cannot say just now. */
  tasksOf(job: string): Map<number, QueuedTask> | undefined {
    this.demandOpen();
    const selection = [...this.clusterArguments(), '--all', '--array', '--states=all', `--jobs=${job}`];
    const { output, failure } = runSlurm('squeue', [...selection, '--noheader', `--format=${QUEUE_FORMAT}`]);
    // Slurm forgets a job a few minutes after its end.
    const hasAnswered = failure === undefined || /invalid job id/i.test(failure);
    this.noteContact('squeue', hasAnswered ? undefined : failure);
    return hasAnswered ? readQueue(output) : undefined;
  }

  cancel(tasks: readonly string[]): void {
    runSlurm('scancel', [...this.ownJobs(), ...tasks]);
  }

  /** Says that a job has no task left that is worth cancelling. */
  finish(job: string | symbol): void {
    this.outageSince = undefined;
    if (this.open.delete(job) && this.open.size === 0) stopListening(this.close);
  }

  warnOnce(message: string): void {
    if (!this.warnings.has(message)) this.reporter.warn(message);
    this.warnings.add(message);
  }

  /** Cancels the jobs that are left. No more can be submitted. */
  readonly close = (): void => {
    this.isClosed = true;
    if (this.open.size === 0) return;
    this.open.clear();
    stopListening(this.close);
    if (isOutOfReach(runSlurm('scancel', this.ownJobs()))) {
      this.reporter.warn(
        `Slurm does not answer. When it does, end this run's jobs: scancel ${this.ownJobs().join(' ')}`,
      );
    }
  };

  /** Work in the background may outlive a run that has failed. */
  private demandOpen(): void {
    if (this.isClosed) throw new InputError('the run was stopped.');
  }

  private clusterArguments(): string[] {
    return this.cluster === undefined ? [] : [`--clusters=${this.cluster}`];
  }

  /** The name keeps scancel from another job that has one of our ids, as after the controller has lost its state. */
  private ownJobs(): string[] {
    return [...this.clusterArguments(), `--name=${this.name}`];
  }

  /** Repeats a command for as long as the controller is out of reach. */
  private async persist<Reply extends CommandReply>(
    command: string,
    first: Reply,
    repeat: () => Reply,
  ): Promise<Reply> {
    let reply = first;
    for (let pause = RETRY_MS.least; isOutOfReach(reply); pause *= 2) {
      this.noteContact(command, reply.failure);
      await sleep(Math.min(pause, RETRY_MS.most));
      this.demandOpen();
      reply = repeat();
    }
    this.noteContact(command, undefined);
    return reply;
  }

  private noteContact(command: string, failure: string | undefined): void {
    if (failure === undefined) {
      this.outageSince = undefined;
    } else if (this.outageSince === undefined) {
      this.outageSince = Date.now();
      this.reporter.warn(`Slurm does not answer (${failure}). Waiting for up to ${OUTAGE_MS / 60_000} minutes.`);
    } else if (Date.now() - this.outageSince > OUTAGE_MS) {
      throw new InputError(`Slurm's ${command} keeps failing: ${failure}. A rerun keeps the finished tasks.`);
    }
  }

  private add(job: string | symbol): void {
    listenForStop(this.close);
    this.open.add(job);
  }
}
