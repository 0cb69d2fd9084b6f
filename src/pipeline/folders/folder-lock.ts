/**
 * Each run announces itself with a file and then looks for the others' files, so two runs can never both go on.
 * The file names the process: a run that was killed blocks nobody, and no heartbeat needs a free event loop.
 */
import { randomUUID } from 'node:crypto';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';

/** The groups are the process id and the host. */
export const LOCK_NAME = /^twinbank-(\d+)-[\da-f]{8}@(.*)\.lock$/;
/** Runs that start together both step back, and try again after different pauses. */
const ATTEMPTS = 4;
const MAX_PAUSE_MS = 100;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A killed process stays listed until its parent asks after it, which in a container may be never. Linux only. */
async function isZombie(pid: string): Promise<boolean> {
  return /^State:\s+Z/m.test(await readFile(`/proc/${pid}/status`, 'utf8').catch(() => ''));
}

/** The lock file of another run that may be alive. Those of dead runs are removed. */
async function findRival(folder: string, own: string, host: string): Promise<string | undefined> {
  for (const name of await readdir(folder)) {
    const [, pid, itsHost] = LOCK_NAME.exec(name) ?? [];
    if (pid === undefined || name === own) continue;
    if (itsHost !== host || (isRunning(Number(pid)) && !(await isZombie(pid)))) return name;
    await rm(join(folder, name), { force: true });
  }
  return undefined;
}

/** Gives the function that unlocks. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const host = encodeURIComponent(hostname());
  const own = `twinbank-${process.pid}-${randomUUID().slice(0, 8)}@${host}.lock`;
  const unlock = (): Promise<void> => rm(join(folder, own), { force: true });
  for (let attempt = 1; ; attempt++) {
    await writeFile(join(folder, own), '');
    const rival = await findRival(folder, own, host);
    if (rival === undefined) return unlock;
    await unlock();
    if (attempt === ATTEMPTS) {
      const remedy = `Wait for it, or choose another folder. If that run has ended, delete ${rival}.`;
      throw new InputError(`another twinbank run is writing to this folder. ${remedy}`, { file: folder });
    }
    await setTimeout(Math.random() * MAX_PAUSE_MS);
  }
}
