import { mkdir, readdir, rm, rmdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { type Executor, inBackground, type Shards, shardSpans, type Task } from '../../core/executor.js';
import type { Reporter } from '../../core/reporter.js';
import { explainFileError } from '../../io/file-errors.js';
import { fingerprint } from '../../io/fingerprint.js';
import { PARTIAL_SUFFIX } from '../../io/output/claim.js';
import { flatten } from '../../store/container.js';
import { byteLengthOf } from '../../store/container-reader.js';
import { PACKAGE } from '../package-info.js';
import { type ArrayContext, SlurmArray } from './slurm-array.js';
import { type ClusterSettings, SlurmJobs } from './slurm-jobs.js';
import type { SlurmResources } from './slurm-resources.js';

export interface SlurmOptions extends SlurmResources {
  /** For job files and logs; every node must see it. Default: `.twinbank-slurm` in the current folder. */
  readonly jobDir?: string;
  /** The most tasks in one job array; the cluster's limits may lower it. Default: 64. */
  readonly arraySize?: number;
}

/** An array is full when its tasks have this much each. A task holds its batch and the results in memory. */
const BATCH_LIMITS = { shards: 256, bytes: 16 << 20 };
/** Shards that are read as they are needed are in memory only because they wait for their array. */
const STREAM_BYTES = 256 << 20;

function sizeOf(shard: unknown): number {
  const { json, arrays } = flatten(shard);
  return arrays.reduce((sum, array) => sum + byteLengthOf(array), json.length);
}

/** Cuts shards into arrays, and each array into batches. */
async function* arraysOf(shards: Shards<unknown>, arraySize: number): AsyncGenerator<unknown[][]> {
  const mostBytes = Math.min(
    arraySize * BATCH_LIMITS.bytes,
    Array.isArray(shards) ? Number.POSITIVE_INFINITY : STREAM_BYTES,
  );
  const batched = (all: unknown[]): unknown[][] =>
    shardSpans(all.length, Math.ceil(all.length / arraySize)).map(({ start, end }) => all.slice(start, end));
  let waiting: unknown[] = [];
  let bytes = 0;
  for await (const shard of shards) {
    waiting.push(shard);
    bytes += sizeOf(shard);
    if (bytes < mostBytes && waiting.length < arraySize * BATCH_LIMITS.shards) continue;
    yield batched(waiting);
    waiting = [];
    bytes = 0;
  }
  if (waiting.length > 0) yield batched(waiting);
}

/**
 * Runs shards as Slurm job arrays, through files. Results stay on disk until `discardWork`, so a run that was stopped
 * finds them again by their fingerprints.
 */
export class SlurmExecutor implements Executor {
  private readonly jobs: SlurmJobs;
  private readonly folder: string;
  private readonly arraySize: number;
  private readonly settings: Promise<ClusterSettings>;
  /** The files of the `map` calls that have ended. */
  private finishedFiles: string[] = [];

  constructor(
    { jobDir = '.twinbank-slurm', arraySize = 64, ...resources }: SlurmOptions,
    private readonly reporter: Reporter,
    /** Runs what is not worth sending to the cluster. */
    private readonly local: Executor,
  ) {
    this.jobs = new SlurmJobs(resources, reporter);
    this.folder = resolve(jobDir);
    if (this.folder.includes('\\')) {
      throw new InputError('Slurm cannot write logs to a path with a backslash. Choose another --job-dir.', {
        file: this.folder,
      });
    }
    this.arraySize = arraySize;
    this.settings = inBackground(this.jobs.settings());
  }

  async *map<Shared, Shard, Result>(
    task: Task<Shared, Shard, Result>,
    shared: Shared,
    shards: Shards<Shard>,
    detail?: string,
  ): AsyncGenerator<Result> {
    // A lone shard would gain nothing from its wait in the queue.
    if (task.local || ('length' in shards && shards.length === 1)) return yield* this.local.map(task, shared, shards);
    const { jobs, folder, reporter } = this;
    const { maxArrayTasks, memoryMs } = await this.settings;
    const sharedFile = { label: task.label, shared };
    const context: ArrayContext = {
      ...{ jobs, folder, reporter, memoryMs, files: new Set() },
      label: detail ? `${task.label}, ${detail}` : task.label,
      sharedKey: fingerprint([PACKAGE.version, sharedFile]),
      shared: sharedFile,
    };
    // One array is submitted ahead of the one that is being read, so the cluster has work during the last tasks.
    let current: SlurmArray | undefined;
    for await (const batches of arraysOf(shards, Math.min(this.arraySize, maxArrayTasks))) {
      await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(explainFileError(error, folder)));
      const ahead = await new SlurmArray(context, batches).start();
      if (current) yield* current.results<Result>();
      current = ahead;
    }
    if (current) yield* current.results<Result>();
    this.finishedFiles = [...this.finishedFiles, ...context.files];
  }

  /** Deletes the files of finished `map` calls, with what killed tasks left of their results. */
  async discardWork(): Promise<void> {
    const finished = new Set(this.finishedFiles.splice(0));
    for (const name of await readdir(this.folder).catch(() => [])) {
      const whole = name.endsWith(PARTIAL_SUFFIX) ? name.split('.', 2).join('.') : name;
      if (finished.has(whole)) await rm(join(this.folder, name), { force: true });
    }
  }

  /** Cancels the jobs that are left. */
  async close(): Promise<void> {
    this.jobs.close();
    // This removes only a folder that is empty.
    await rmdir(this.folder).catch(() => {});
  }
}
