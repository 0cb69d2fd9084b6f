import { availableParallelism } from 'node:os';
import { type Executor, inlineExecutor } from '../core/executor.js';
import { DEFAULT_SEED } from '../core/random.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { hearSignals } from '../core/stop-signals.js';
import { collectGarbageIfWorthwhile } from './executors/garbage.js';
import { SlurmExecutor, type SlurmOptions } from './executors/slurm-executor.js';
import { ThreadExecutor } from './executors/thread-executor.js';

/** Options that every job takes. Only `seed` can change a result. */
export interface RuntimeOptions {
  /** Default: every core. */
  readonly threads?: number;
  readonly seed?: number;
  /** Default: silence. */
  readonly reporter?: Reporter;
  /** Runs the heavy stages on a Slurm cluster. */
  readonly slurm?: SlurmOptions;
}

/** Where a job's work runs, and who hears of its progress. */
export interface Runtime {
  readonly executor: Executor;
  readonly reporter: Reporter;
  readonly seed: number;
  /** Of this process. Default: 1. */
  readonly threads?: number;
  /** Starts the worker threads for a task, so that they are ready by the time that its input has been loaded. */
  expect?(task: { readonly label: string }): Promise<void>;
  /** Says that the results so far are saved or used up, so that a cluster run need not keep its job files. */
  discardWork?(): Promise<void>;
  /** Stops the worker threads, and cancels the cluster's jobs. */
  close(): Promise<void>;
}

/** Between shards, it reports progress, frees memory, and lets a stop signal be heard. */
function supervised(executor: Executor, reporter: Reporter): Executor {
  return {
    async *map(task, shared, shards, detail) {
      const label = detail ? `${task.label}, ${detail}` : task.label;
      const total = 'length' in shards ? shards.length : undefined;
      let done = 0;
      reporter.progress(label, done, total);
      collectGarbageIfWorthwhile(true);
      for await (const result of executor.map(task, shared, shards, detail)) {
        reporter.progress(label, ++done, total);
        collectGarbageIfWorthwhile();
        await hearSignals();
        yield result;
      }
    },
  };
}

export function openRuntime(options: RuntimeOptions = {}): Runtime {
  const { threads = availableParallelism(), seed = DEFAULT_SEED, reporter = silentReporter } = options;
  const pool = threads > 1 ? new ThreadExecutor(threads) : undefined;
  const local = pool ?? inlineExecutor;
  const cluster = options.slurm && new SlurmExecutor(options.slurm, reporter, local);
  return {
    executor: supervised(cluster ?? local, reporter),
    reporter,
    seed,
    threads,
    expect: async (task) => (cluster ? undefined : pool?.expect(task)),
    discardWork: async () => cluster?.discardWork(),
    close: async () => {
      await cluster?.close();
      await pool?.close();
    },
  };
}

/** Runs a job on threads or a cluster, and stops them afterwards. */
export async function withRuntime<T>(options: RuntimeOptions, job: (runtime: Runtime) => Promise<T>): Promise<T> {
  const runtime = openRuntime(options);
  try {
    const result = await job(runtime);
    await runtime.discardWork?.();
    return result;
  } finally {
    await runtime.close();
  }
}
