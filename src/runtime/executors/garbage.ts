/**
 * V8 collects garbage when its own heap fills, and does not count shared memory. A thread that has dropped gigabytes
 * of shared arrays therefore sees no reason to free them, so each thread is told to, between shards.
 */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Bytes of growth that are worth the few milliseconds of a collection. */
const GROWTH = 192 << 20;
/** The end of a job leaves much garbage at once. In a process of this many bytes, the next job had better reuse it. */
const LARGE_PROCESS = 512 << 20;
/** Of a thread's time, the most that goes to collecting between jobs. */
const TIME_SHARE = 0.05;

/** The least resident memory since this thread's last collection. */
let lowest = Number.POSITIVE_INFINITY;
let restedAt = 0;
let collect: (() => void) | undefined;

function collector(): () => void {
  setFlagsFromString('--expose-gc');
  return runInNewContext('gc');
}

export function collectGarbageIfWorthwhile(betweenJobs = false): void {
  const resident = process.memoryUsage.rss();
  const start = performance.now();
  lowest = Math.min(lowest, resident);
  if (resident < lowest + GROWTH && !(betweenJobs && resident > LARGE_PROCESS && start > restedAt)) return;
  collect ??= collector();
  collect();
  lowest = resident;
  restedAt = start + (performance.now() - start) / TIME_SHARE;
}
