/** What squeue says of a task, and what that means. The codes are those of squeue(1). */
import { FOLDER_LAG_MS } from './slurm-files.js';

export interface QueuedTask {
  readonly state: string;
  /** Separated by commas, while a task that may use several waits. */
  readonly partitions: string;
  /** A code, or for some causes a sentence. */
  readonly reason: string;
}

export const QUEUE_FORMAT = '%K %T %P %r';

/** By array index. Other lines, such as a cluster's heading, are passed over. */
export function readQueue(output: string): Map<number, QueuedTask> {
  const rows = [...output.matchAll(/^(\d+) (\S+) (\S+) (.*)$/gm)];
  return new Map(rows.map(([, index, state, partitions, reason]) => [Number(index), { state, partitions, reason }]));
}

const FAILED_STATE = /^(BOOT_FAIL|CANCELLED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|SPECIAL_EXIT|TIMEOUT)$/;
/** Slurm holds a task that could not be started until somebody releases it. */
const HELD_AFTER_FAILURE = /requeued.held|JobHoldMaxRequeue/i;

/** Why the task will give no result, if that is so. */
function failureOf({ state, reason }: QueuedTask): string | undefined {
  if (FAILED_STATE.test(state)) return state;
  return HELD_AFTER_FAILURE.test(reason) ? reason : undefined;
}

/** One submission of a task. */
export interface Attempt {
  readonly job: string;
  /** When its task was last known to be waiting or running. */
  aliveAt: number;
  /** When it was first found to have ended well, for all that Slurm says. */
  endedAt?: number;
}

/** Follows a task whose result has not been seen, and says why it is lost, if it is. */
export function causeOfLoss(attempt: Attempt, task: QueuedTask | undefined, memoryMs: number): string | undefined {
  const now = Date.now();
  if (task && task.state !== 'COMPLETED') {
    attempt.aliveAt = now;
    return failureOf(task);
  }
  // Slurm would still remember a task that had run. It keeps no record of one that is cancelled while it waits.
  if (!task && attempt.endedAt === undefined && now - attempt.aliveAt < memoryMs) return 'CANCELLED';
  attempt.endedAt ??= now;
  return now - attempt.endedAt > FOLDER_LAG_MS ? `none appeared in ${FOLDER_LAG_MS / 1000} s` : undefined;
}

/** Reasons that lie in the request itself, so that waiting does not help, with what does. */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/^PartitionTimeLimit|MaxWallDurationPerJob/, 'Lower --time, or choose another --partition'],
  [/^MaxMemPerLimit|MaxMem(ory)?Per(Job|Node)/, 'Lower --mem, or choose another --partition'],
  [/^(Account|QOS)NotAllowed|^InvalidQOS|use this partition/, 'Choose another --partition, --account or QOS'],
  [/^DependencyNeverSatisfied|^ReservationDeleted/, 'Change what --sbatch asks for'],
  [
    /^Partition(Config|NodeLimit)|^BadConstraints|^(QOS|Assoc)Max\w*Per(Job|Node)|^QOSMin/,
    'Fit --mem and --sbatch to the limits of the partition, or choose another --partition',
  ],
];

/** What to change, if the task will never start. Of several partitions, the reason describes only one. */
export function remedyFor({ partitions, reason }: QueuedTask): string | undefined {
  if (partitions.includes(',') && /partition/i.test(reason)) return undefined;
  return REMEDIES.find(([pattern]) => pattern.test(reason))?.[1];
}

/** Waiting for a turn, as on any busy cluster. */
const ORDINARY_REASON = /^(None|Priority|Resources|Prolog|Cleaning|BeginTime|WaitingForScheduling|JobArrayTaskLimit)$/;

export function isHeldUp({ state, reason }: QueuedTask): boolean {
  return /^PENDING$|_HOLD$/.test(state) && !ORDINARY_REASON.test(reason);
}
