/** What this machine has room for, in bytes. */
import { readdirSync, statfsSync, statSync } from 'node:fs';
import { freemem, totalmem } from 'node:os';
import { join } from 'node:path';
import { WORK_FOLDER } from './stages.js';

export interface Room {
  /** The most that this process can have. */
  readonly memory: number;
  /** As much of that as other programs leave free just now. */
  readonly freeMemory: number;
  readonly disk: number;
}

function freeDisk(folder: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    // Some network file systems give no figures.
    return blocks > 0 ? bavail * bsize : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

/** A run that resumes has written this much already. */
function savedBytes(folder: string): number {
  const work = join(folder, WORK_FOLDER);
  try {
    return readdirSync(work).reduce((sum, name) => sum + statSync(join(work, name)).size, 0);
  } catch {
    return 0;
  }
}

/**
 * The room for a job that writes to `folder`. `process.availableMemory` is of no use here: in a container it counts
 * the file cache as taken. So does `freemem`, except on Linux.
 */
export function measureRoom(folder: string | undefined): Room {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return {
    memory,
    freeMemory: process.platform === 'linux' ? Math.min(memory, freemem() + process.memoryUsage.rss()) : memory,
    disk: folder === undefined ? Number.POSITIVE_INFINITY : freeDisk(folder) + savedBytes(folder),
  };
}
