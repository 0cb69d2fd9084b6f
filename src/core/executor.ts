import type { Span } from './rows.js';

/**
 * The map half of a heavy stage. `prepare` runs once in each thread or cluster job, and the function that it
 * returns runs once for each shard there. A result may depend on `shared` and the shard alone.
 *
 * `Shared`, `Shard` and `Result` are plain data: objects, arrays, strings, numbers and typed arrays.
 * Large arrays belong in shared memory, or each thread gets a copy. A `local` task may also write to shared memory,
 * if each shard keeps to a part of its own.
 */
export interface Task<Shared, Shard, Result> {
  /** Shown as progress: "Aligning words". Workers find the task by it, in runtime/executors/tasks.ts. */
  readonly label: string;
  /** Never sent to a cluster: `shared` holds the whole corpus, or moving the data would cost more than the work. */
  readonly local?: boolean;
  prepare(shared: Shared): (shard: Shard) => Result;
}

/** A list, whose length is known, or a stream. */
export type Shards<Shard> = (Iterable<Shard> & { readonly length: number }) | AsyncIterable<Shard>;

/** Runs tasks here, on threads or on a cluster. */
export interface Executor {
  /**
   * Yields one result for each shard, in shard order, while later shards are still running.
   * `detail` is added to the task's label: "round 2 of 5". Aborting `signal` stops the shards that are on threads.
   */
  map<Shared, Shard, Result>(
    task: Task<Shared, Shard, Result>,
    shared: Shared,
    shards: Shards<Shard>,
    detail?: string,
    signal?: AbortSignal,
  ): AsyncIterable<Result>;
}

/** Runs every shard on the calling thread. */
export const inlineExecutor: Executor = {
  async *map(task, shared, shards) {
    const run = task.prepare(shared);
    for await (const shard of shards) yield run(shard);
  },
};

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Work that cannot be cut into shards. As a task it can still keep one thread busy while others do something else. */
export function loneTask<Inputs extends unknown[], Result>(
  label: string,
  work: (...inputs: Inputs) => Result,
): Task<null, Inputs, Result> {
  return { label, local: true, prepare: () => (inputs) => work(...inputs) };
}

export async function runLone<Inputs, Result>(
  task: Task<null, Inputs, Result>,
  inputs: NoInfer<Inputs>,
  executor: Executor,
): Promise<Awaited<Result>> {
  const [result] = await collect(executor.map(task, null, [inputs]));
  return await result;
}

/** As `Promise.all`, but a failure waits for the rest, so that nothing is still writing when it is cleared up. */
export function together<T extends readonly unknown[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  return Promise.all(work).finally(() => Promise.allSettled(work));
}

/** For work that is awaited later, if at all. Its failure is thrown there, and does not end the process. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

/** A shard for each span. Each is cut only when its turn comes, since that may mean reading it from disk. */
export function shardsAt<Shard>(spans: readonly Span[], cut: (span: Span) => Shard): Shards<Shard> {
  return {
    length: spans.length,
    *[Symbol.iterator]() {
      for (const span of spans) yield cut(span);
    },
  };
}

/** Cuts `count` items into even runs of at most `size`. Shards follow the data alone, never the thread count. */
export function shardSpans(count: number, size: number): Span[] {
  const shards = Math.ceil(count / size);
  const edge = (index: number): number => Math.floor((index * count) / shards);
  return Array.from({ length: shards }, (_, index) => ({ start: edge(index), end: edge(index + 1) }));
}
