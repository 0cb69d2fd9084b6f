import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.js';
import type { Reporter } from '../../core/reporter.js';
import { fingerprint } from '../../io/fingerprint.js';
import { loadContainer, saveContainer } from '../../store/container.js';
import { shellQuoted } from './slurm-commands.js';
import {
  BATCH_FORMAT,
  type BatchResult,
  batchName,
  logName,
  RESULT_FORMAT,
  resultName,
  SHARED_FORMAT,
  type SharedFile,
  sharedName,
} from './slurm-files.js';
import type { SlurmJobs } from './slurm-jobs.js';
import { type Attempt, causeOfLoss, isHeldUp, type QueuedTask, remedyFor } from './slurm-queue.js';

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
  /** For how long Slurm is sure to list a task that has ended. */
  readonly memoryMs: number;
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
  /** Absent while the batch waits to be submitted. */
  latest?: Attempt;
  /** Its file is written, for the next attempt. */
  isSaved?: boolean;
}

interface Loss {
  readonly batch: Batch;
  /** `job_index`. */
  readonly task: string;
  readonly cause: string;
}

/** One job array: a task for each batch of shards, submitted again when it ends without a result. */
export class SlurmArray {
  private readonly batches: Batch[];
  private readonly jobIds = new Set<string>();
  private readonly startedAt = Date.now();
  private queueLookedAt = Date.now();
  /** Why tasks were held up at the last look. */
  private lastReasons = new Set<string>();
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
    }));
  }

  /** Submits the batches that no earlier run has finished. */
  async start(): Promise<this> {
    const { files, sharedKey } = this.context;
    files.add(sharedName(sharedKey));
    for (const { key } of this.batches) files.add(batchName(key)).add(resultName(key));
    await this.submitWaiting();
    return this;
  }

  /** One for each shard, in order. */
  async *results<Result>(): AsyncGenerator<Result> {
    const { jobs, folder } = this.context;
    for (; this.next < this.batches.length; this.next++) {
      const path = join(folder, resultName(this.batches[this.next].key));
      let batch = await readResult(path);
      while (!batch) {
        await this.waitForNext();
        batch = await readResult(path);
      }
      yield* batch.results as Result[];
      if (batch.inputError !== undefined) throw new InputError(batch.inputError);
    }
    for (const job of this.jobIds) jobs.finish(job);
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
      if (Date.now() - this.queueLookedAt >= pause(QUEUE_LOOK_MS)) await this.lookAtQueue();
    } while ((await this.unfinished())[0] === this.next);
  }

  private async lookAtQueue(): Promise<void> {
    const { jobs, memoryMs } = this.context;
    const inUse = new Set(this.batches.slice(this.next).flatMap(({ latest }) => latest?.job ?? []));
    const queues = new Map([...inUse].map((job) => [job, jobs.tasksOf(job)]));
    const losses: Loss[] = [];
    const heldUp: QueuedTask[] = [];
    for (const index of await this.unfinished()) {
      const batch = this.batches[index];
      const queue = batch.latest && queues.get(batch.latest.job);
      if (!batch.latest || !queue) continue;
      const task = queue.get(index);
      const cause = causeOfLoss(batch.latest, task, memoryMs);
      if (cause) losses.push({ batch, task: `${batch.latest.job}_${index}`, cause });
      else if (task && isHeldUp(task)) heldUp.push(task);
    }
    this.explainWait(heldUp);
    if (losses.length > 0) this.writeOff(losses);
    await this.submitWaiting();
    this.queueLookedAt = Date.now();
  }

  /** Stops the run if tasks can never start. A reason counts at the second look, since Slurm shows some only in passing. */
  private explainWait(heldUp: readonly QueuedTask[]): void {
    const { jobs, label } = this.context;
    for (const task of heldUp.filter(({ reason }) => this.lastReasons.has(reason))) {
      const remedy = remedyFor(task);
      if (remedy) {
        throw new InputError(
          `${label}: Slurm will never start the tasks in partition ${task.partitions}: ${task.reason}. ${remedy}.`,
        );
      }
      jobs.warnOnce(`Slurm keeps tasks waiting: ${task.reason}. The run goes on when they start.`);
    }
    this.lastReasons = new Set(heldUp.map(({ reason }) => reason));
  }

  /** Warns of tasks that ended without a result, or gives up if one has had all its attempts. */
  private writeOff(losses: readonly Loss[]): void {
    const { jobs, folder, label, reporter } = this.context;
    const hopeless = losses.find(({ batch }) => batch.attempts === MAX_ATTEMPTS);
    const { task, cause } = hopeless ?? losses[0];
    const log = join(folder, logName(task));
    if (hopeless) {
      const clue = existsSync(log)
        ? `Its log is ${log}`
        : `No log has appeared at ${log}: check that the nodes share that folder`;
      throw new InputError(
        `${label}: Slurm task ${task} failed, the last of ${MAX_ATTEMPTS} attempts (${cause}). ${clue}. ` +
          'If it ran out of time or memory, raise --time or --mem. A rerun keeps the finished tasks.',
      );
    }
    const others = losses.length > 1 ? `, as did ${losses.length - 1} more` : '';
    reporter.warn(`${label}: Slurm task ${task} ended without a result (${cause}; see ${log})${others}. Trying again.`);
    // A task that Slurm holds after a failed launch would otherwise stay in the queue.
    jobs.cancel(losses.map((loss) => loss.task));
    for (const { batch } of losses) Object.assign(batch, { latest: undefined, isSaved: false });
  }

  /** Submits the unfinished batches that have no task, or as many of them as the queue has room for. */
  private async submitWaiting(): Promise<void> {
    const { folder, sharedKey, shared } = this.context;
    const waiting = (await this.unfinished()).filter((index) => !this.batches[index].latest);
    if (waiting.length === 0) return;
    const sharedPath = join(folder, sharedName(sharedKey));
    if (!existsSync(sharedPath)) await saveContainer(sharedPath, SHARED_FORMAT, shared);
    for (const batch of waiting.map((index) => this.batches[index])) {
      if (!batch.isSaved) await saveContainer(join(folder, batchName(batch.key)), BATCH_FORMAT, batch.shards);
      batch.isSaved = true;
    }
    let count = waiting.length;
    while (count > 0 && !(await this.submit(waiting.slice(0, count)))) count = Math.floor(count / 2);
  }

  /** Whether Slurm took them. */
  private async submit(indices: readonly number[]): Promise<boolean> {
    const { jobs, folder, files, sharedKey } = this.context;
    const script = [
      `set -- ${this.batches.map(({ key }) => key).join(' ')}`,
      'shift "$SLURM_ARRAY_TASK_ID"',
      `exec ${[process.execPath, WORKER, folder, sharedKey].map(shellQuoted).join(' ')} "$1"`,
    ].join('\n');
    const job = await jobs.submit({ script, indices, folder });
    if (job === undefined) return false;
    this.jobIds.add(job);
    for (const index of indices) {
      this.batches[index].latest = { job, aliveAt: Date.now() };
      this.batches[index].attempts++;
      files.add(logName(`${job}_${index}`));
    }
    return true;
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
