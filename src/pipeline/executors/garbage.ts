/**
 * V8 collects garbage when its own heap fills, and does not count shared memory. A thread that has dropped gigabytes
 * of shared arrays therefore sees no reason to free them, so each thread is told to, between shards.
 */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Bytes of growth that are worth the few milliseconds of a collection. */
const GROWTH = 192 << 20;
/** The end of a job leaves much garbage at once, and the next job can use that memory. */
const GROWTH_BETWEEN_JOBS = 32 << 20;

/** The least resident memory since this thread's last collection. */
let lowest = Number.POSITIVE_INFINITY;
let collect: (() => void) | undefined;

function collector(): () => void {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
}

export function collectGarbageIfGrown(betweenJobs = false): void {
  const resident = process.memoryUsage.rss();
  lowest = Math.min(lowest, resident);
  if (resident < lowest + (betweenJobs ? GROWTH_BETWEEN_JOBS : GROWTH)) return;
  collect ??= collector();
  collect();
  lowest = resident;
}
