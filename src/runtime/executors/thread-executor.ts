import type { Piscina } from 'piscina';
import { InputError } from '../../core/errors.js';
import { type Executor, inlineExecutor, type Shards, type Task } from '../../core/executor.js';
import { mapInOrder } from './in-order.js';
import type { ShardReply, ShardRequest } from './run-shard.js';

/** Shards under way for each thread: enough that a slow shard does not leave the other threads idle. */
const SHARDS_AHEAD = 3;
/** And this many more, since the shard of the commonest word can be ten times the size of the others. */
const SPARE_SHARDS = 10;

/** Aborting `signal` drops the shard. If it is running, its thread is replaced. */
type ShardRunner<Shard, Result> = (shard: Shard, signal?: AbortSignal) => Promise<Result>;

/** Runs shards on a pool of worker threads, which starts on first use. */
export class ThreadExecutor implements Executor {
  private pool: Promise<Piscina<ShardRequest, ShardReply>> | undefined;
  private jobs = 0;
  private readonly openJobs = new Set<number>();
  /** By the shared value of their task. */
  private readonly kept = new Map<unknown, ShardRunner<never, unknown>>();

  constructor(private readonly threads: number) {}

  async *map<Shared, Shard, Result>(
    task: Task<Shared, Shard, Result>,
    shared: Shared,
    shards: Shards<Shard>,
    _detail?: string,
    signal?: AbortSignal,
  ): AsyncGenerator<Result> {
    // A lone shard is not worth starting threads for.
    if (!this.pool && 'length' in shards && shards.length === 1) return yield* inlineExecutor.map(task, shared, shards);
    const job = this.jobs++;
    const kept = this.kept.get(shared) as ShardRunner<Shard, Result> | undefined;
    const run = kept ?? this.runner(job, task, shared);
    try {
      yield* mapInOrder(shards, SHARDS_AHEAD * this.threads + SPARE_SHARDS, (shard) => run(shard, signal));
    } finally {
      this.openJobs.delete(job);
    }
  }

  /** For work that arrives in many calls, as a server's requests do: each thread prepares the task only once. */
  keep<Shared extends object, Shard, Result>(task: Task<Shared, Shard, Result>, shared: Shared): void {
    this.kept.set(shared, this.runner(this.jobs++, task, shared));
  }

  /** Starts the threads ahead of their first shard. Each loads the task's code meanwhile. */
  async expect({ label }: { readonly label: string }): Promise<void> {
    this.pool ??= this.start(label);
    await this.pool;
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private runner<Shared, Shard, Result>(
    job: number,
    task: Task<Shared, Shard, Result>,
    shared: Shared,
  ): ShardRunner<Shard, Result> {
    this.pool ??= this.start();
    const { pool, openJobs } = this;
    openJobs.add(job);
    const prepared = new Set<number>();
    return async (shard, signal) => {
      const threads = await pool;
      // Handing over a model's hundreds of arrays can cost as much as a small shard.
      const isKnown = threads.threads.every(({ threadId }) => prepared.has(threadId));
      const request = { job, openJobs, shard };
      const setup = { label: task.label, shared };
      let reply = await threads.run(isKnown ? request : { ...request, setup }, { signal });
      while ('needsSetup' in reply) reply = await threads.run({ ...request, setup }, { signal });
      if ('inputError' in reply) throw new InputError(reply.inputError);
      prepared.add(reply.threadId);
      return reply.result as Result;
    };
  }

  private async start(expectedTask?: string): Promise<Piscina<ShardRequest, ShardReply>> {
    const { Piscina } = await import('piscina');
    return new Piscina({
      filename: new URL('./thread-worker.js', import.meta.url).href,
      // Ahead of the work, one core is left to the caller, who is loading its input. The last thread starts on demand.
      minThreads: expectedTask ? Math.max(1, this.threads - 1) : this.threads,
      maxThreads: this.threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      recordTiming: false,
      workerData: expectedTask,
    });
  }
}
