import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.js';
import type { Reporter } from '../../core/reporter.js';
import { loadContainer, saveContainer } from '../../io/container.js';
import { fingerprint } from '../../io/fingerprint.js';
import { logName, type SlurmJobs, shellQuoted } from './slurm-commands.js';
import {
  BATCH_FORMAT,
  type BatchResult,
  batchName,
  RESULT_FORMAT,
  resultName,
  SHARED_FORMAT,
  type SharedFile,
  sharedName,
} from './slurm-files.js';

const WORKER = fileURLToPath(new URL('./slurm-worker.js', import.meta.url));

const MAX_ATTEMPTS = 3;

/** Looks come further apart as the wait grows: the file system is asked often, and Slurm's controller seldom. */
const WAIT_SHARE = 0.1;
const FILE_LOOK_MS = { least: 50, most: 2000 };
const QUEUE_LOOK_MS = { least: 1000, most: 30_000 };

/** What the arrays of one `map` call have in common. */
export interface ArrayContext {
  readonly jobs: SlurmJobs;
  readonly folder: string;
  readonly reporter: Reporter;
  /** How messages name the work. */
  readonly label: string;
  readonly sharedKey: string;
  readonly shared: SharedFile;
  /** Collects the names of the files that are made. */
  readonly files: Set<string>;
}

interface Batch {
  readonly key: string;
  readonly shards: readonly unknown[];
  attempts: number;
  /** The job of the latest attempt. */
  job?: string;
  /** Looks at the queue that found neither the task nor its result. A network file system can lag, so two make it lost. */
  misses: number;
}

/** One job array: a task for each batch of shards, submitted again when it ends without a result. */
export class SlurmArray {
  private readonly batches: Batch[];
  private readonly startedAt = Date.now();
  private queueLookedAt = Date.now();
  /** Batches before this one have been handed over. */
  private next = 0;

  constructor(
    private readonly context: ArrayContext,
    batches: readonly (readonly unknown[])[],
  ) {
    this.batches = batches.map((shards) => ({
      key: fingerprint([context.sharedKey, shards]),
      shards,
      attempts: 0,
      misses: 0,
    }));
  }

  /** Submits the batches that no earlier run has finished. */
  async start(): Promise<this> {
    await this.submit(await this.unfinished());
    return this;
  }

  async *results(): AsyncGenerator<BatchResult> {
    const { jobs, folder } = this.context;
    for (; this.next < this.batches.length; this.next++) {
      const path = join(folder, resultName(this.batches[this.next].key));
      let result = await readResult(path);
      while (!result) {
        await this.waitForNext();
        result = await readResult(path);
      }
      yield result;
    }
    for (const { job } of this.batches) if (job) jobs.finish(job);
  }

  private async unfinished(): Promise<number[]> {
    const present = new Set(await readdir(this.context.folder));
    return [...this.batches.keys()].filter(
      (index) => index >= this.next && !present.has(resultName(this.batches[index].key)),
    );
  }

  private async waitForNext(): Promise<void> {
    const pause = ({ least, most }: typeof FILE_LOOK_MS): number =>
      Math.max(least, Math.min(most, WAIT_SHARE * (Date.now() - this.startedAt)));
    do {
      await sleep(pause(FILE_LOOK_MS));
      if (Date.now() - this.queueLookedAt >= pause(QUEUE_LOOK_MS)) await this.retryLost();
    } while ((await this.unfinished())[0] === this.next);
  }

  private async retryLost(): Promise<void> {
    const { jobs } = this.context;
    // The queue is read first: a task that has left it has already written its result, if it ever will.
    const ids = new Set(this.batches.slice(this.next).flatMap(({ job }) => job ?? []));
    const live = new Map([...ids].map((job) => [job, jobs.liveTasks(job)]));
    this.queueLookedAt = Date.now();
    const lost = (await this.unfinished()).filter((index) => {
      const batch = this.batches[index];
      return batch.job === undefined || (live.get(batch.job)?.has(index) === false && ++batch.misses > 1);
    });
    this.report(lost.filter((index) => this.batches[index].job !== undefined));
    await this.submit(lost);
    for (const job of ids) if (!this.batches.some((batch) => batch.job === job)) jobs.finish(job);
  }

  /** Warns of tasks that ended without a result, or gives up if one has had all its attempts. */
  private report(lost: readonly number[]): void {
    if (lost.length === 0) return;
    const { jobs, folder, label, reporter } = this.context;
    const taskOf = (index: number): string => `${this.batches[index].job}_${index}`;
    const hopeless = lost.find((index) => this.batches[index].attempts === MAX_ATTEMPTS);
    const task = taskOf(hopeless ?? lost[0]);
    const log = join(folder, logName(task));
    if (hopeless !== undefined) {
      const clue = existsSync(log)
        ? `Its log is ${log}`
        : `It left no log at ${log}: check that the nodes share that folder`;
      throw new InputError(
        `${label}: Slurm task ${task} failed, the last of ${MAX_ATTEMPTS} attempts. ${clue}. ` +
          'If it ran out of time or memory, raise --time or --mem. A rerun keeps the finished tasks.',
      );
    }
    const others = lost.length > 1 ? `, as did ${lost.length - 1} more` : '';
    reporter.warn(`${label}: Slurm task ${task} ended without a result (see ${log})${others}. Trying again.`);
    // A task that Slurm holds after a failed launch would otherwise stay in the queue.
    jobs.cancel(lost.map(taskOf));
  }

  private async submit(indices: readonly number[]): Promise<void> {
    const { jobs, folder, files, sharedKey, shared } = this.context;
    files.add(sharedName(sharedKey));
    for (const { key } of this.batches) files.add(batchName(key)).add(resultName(key));
    if (indices.length === 0) return;
    const sharedPath = join(folder, sharedName(sharedKey));
    if (!existsSync(sharedPath)) await saveContainer(sharedPath, SHARED_FORMAT, shared);
    for (const index of indices) {
      await saveContainer(join(folder, batchName(this.batches[index].key)), BATCH_FORMAT, this.batches[index].shards);
    }
    const script = [
      `set -- ${this.batches.map(({ key }) => key).join(' ')}`,
      'shift "$SLURM_ARRAY_TASK_ID"',
      `exec ${[process.execPath, WORKER, folder, sharedKey].map(shellQuoted).join(' ')} "$1"`,
    ].join('\n');
    const job = jobs.submit({ script, indices, folder });
    for (const index of indices) {
      Object.assign(this.batches[index], { job, misses: 0, attempts: this.batches[index].attempts + 1 });
      files.add(logName(`${job}_${index}`));
    }
  }
}

/** A damaged result is deleted, and then counts as lost. */
async function readResult(path: string): Promise<BatchResult | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    return await loadContainer(path, RESULT_FORMAT);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await rm(path, { force: true });
    return undefined;
  }
}
