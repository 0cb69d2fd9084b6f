import { InputError } from '../../core/errors.js';
import { importTask, type TaskAddress } from './task-address.js';

export interface ShardRequest {
  /** The same for every shard of one `map` call. */
  readonly job: number;
  readonly task: TaskAddress;
  readonly shared: unknown;
  readonly shard: unknown;
}

/** An error loses its class between threads, so bad input travels as a message. */
export type ShardReply = { readonly result: unknown } | { readonly inputError: string };

/** Two jobs may interleave, as when one side's words are clustered while the other's are. */
const PREPARED_JOBS_KEPT = 2;
const prepared = new Map<number, (shard: unknown) => unknown>();

export default async function runShard({ job, task, shared, shard }: ShardRequest): Promise<ShardReply> {
  try {
    let run = prepared.get(job);
    if (!run) {
      if (prepared.size === PREPARED_JOBS_KEPT) prepared.delete(Math.min(...prepared.keys()));
      run = (await importTask(task)).prepare(shared);
      prepared.set(job, run);
    }
    return { result: await run(shard) };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}
