import { workerData as expectedTask, threadId } from 'node:worker_threads';
import { InputError } from '../../core/errors.js';
import { inBackground } from '../../core/executor.js';
import { collectGarbageIfWorthwhile } from './garbage.js';
import { findTask } from './tasks.js';

export interface ShardRequest {
  /** The same for every shard of one `map` call. */
  readonly job: number;
  /** The jobs that are not finished. Two may interleave, as when both sides' words are clustered at once. */
  readonly openJobs: ReadonlySet<number>;
  /** Left out once every thread has prepared the job. */
  readonly setup?: { readonly label: string; readonly shared: unknown };
  readonly shard: unknown;
}

export type ShardReply =
  | { readonly result: unknown; readonly threadId: number }
  // An error loses its class between threads, so bad input travels as a message.
  | { readonly inputError: string }
  // From a thread that took a stopped one's place while the shard was waiting.
  | { readonly needsSetup: true };

const prepared = new Map<number, (shard: unknown) => unknown>();

if (expectedTask) inBackground(findTask(expectedTask));

export default async function runShard({ job, openJobs, setup, shard }: ShardRequest): Promise<ShardReply> {
  for (const known of prepared.keys()) if (!openJobs.has(known)) prepared.delete(known);
  try {
    let run = prepared.get(job);
    const isNew = !run;
    if (!run) {
      if (!setup) return { needsSetup: true };
      run = (await findTask(setup.label)).prepare(setup.shared);
      prepared.set(job, run);
    }
    // Only now, so that a task can take over what the last one left.
    collectGarbageIfWorthwhile(isNew);
    return { result: await run(shard), threadId };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
