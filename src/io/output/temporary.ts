/** Files and folders that go away when their run ends, whether it fails or is stopped by a signal. */
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import { listenForStop, stopListening } from '../../core/stop-signals.js';
import { explainFileError } from '../file-errors.js';

const HOST = encodeURIComponent(hostname());
/** The groups are the process id and the host. */
const OWNER = /^(?:(\d+)-)?[\da-f]{8}(?:@(.*))?$/;

/** The owners of this process's temporary files. */
const ownersHere = new Set<string>();

export interface Temporary {
  /** Never throws, and may be called again. */
  readonly remove: () => void;
}

function untilStopped(removal: () => void): Temporary {
  const remove = (): void => {
    try {
      removal();
    } catch {
      // The run's own outcome matters more, and the next run removes what is left.
    }
    stopListening(remove);
  };
  listenForStop(remove);
  return { remove };
}

export interface TemporaryFile extends Temporary {
  readonly path: string;
}

/** Names a file after this process, so that others can tell if it is still in use. The caller creates it. */
export function temporaryFile(pathFor: (owner: string) => string): TemporaryFile {
  const owner = `${process.pid}-${randomUUID().slice(0, 8)}@${HOST}`;
  const path = pathFor(owner);
  ownersHere.add(owner);
  const { remove } = untilStopped(() => {
    ownersHere.delete(owner);
    rmSync(path, { force: true });
  });
  return { path, remove };
}

/** Makes a folder and its missing parents. Removal takes only those that were made here and are still empty. */
export function temporaryFolder(path: string): Temporary {
  let outermost: string | undefined;
  try {
    outermost = mkdirSync(path, { recursive: true });
  } catch (error) {
    throw explainFileError(error, path);
  }
  return untilStopped(() => {
    if (outermost === undefined) return;
    for (let folder = resolve(path); folder.length >= resolve(outermost).length; folder = dirname(folder)) {
      rmdirSync(folder);
    }
  });
}

/** The part of a file's name between `prefix` and `suffix`, if `temporaryFile` could have put it there. */
export function ownerIn(path: string, prefix: string, suffix: string): string | undefined {
  const name = basename(path);
  const owner = name.slice(prefix.length, -suffix.length);
  return name.startsWith(prefix) && name.endsWith(suffix) && OWNER.test(owner) ? owner : undefined;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // On Linux a thread's id answers too, and so does a killed process until its parent asks after it.
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return status.includes(`\nTgid:\t${pid}\n`) && !/^State:\s+Z/m.test(status);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A process on another host cannot be asked, so it may always be. */
export function mayBeAlive(owner: string): boolean {
  const [, pid, host] = OWNER.exec(owner) ?? [];
  if (host !== HOST) return host !== undefined;
  // In a container, each run tends to get the same process id.
  return Number(pid) === process.pid ? ownersHere.has(owner) : isRunning(Number(pid));
}
