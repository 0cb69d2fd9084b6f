/**
 * One writer at a time. Each run announces itself with a file and then looks for the others' files, so two runs can
 * never both go on. The file names the process: a run that was killed blocks nobody, and no heartbeat is needed.
 */
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';
import { explainFileError } from '../file-errors.js';
import { mayBeAlive, ownerIn, type TemporaryFile, temporaryFile } from './temporary.js';

/** Ends the name of a file that is still being written, or whose writer was killed. */
export const PARTIAL_SUFFIX = '.twinbank-partial';

/** File systems allow 255 bytes, and the owner and the suffix need their share. */
const MAX_STEM_BYTES = 100;
/** Runs that start together both step back, and try again after different pauses. */
const ATTEMPTS = 4;
const MAX_PAUSE_MS = 100;

/** Where the files lie that claim one thing. Each has its owner between the prefix and the suffix. */
export interface ClaimNames {
  readonly folder: string;
  readonly prefix: string;
  readonly suffix: string;
}

/** A file is claimed by the partial file that will replace it. */
export function partialsOf(path: string): ClaimNames {
  const name = basename(path);
  const stem = Buffer.byteLength(name) > MAX_STEM_BYTES ? createHash('sha256').update(name).digest('hex') : name;
  return { folder: resolve(dirname(path)), prefix: `${stem}.`, suffix: PARTIAL_SUFFIX };
}

/** A folder is claimed by a lock file inside it. */
export function locksOf(folder: string): ClaimNames {
  return { folder: resolve(folder), prefix: 'twinbank-', suffix: '.lock' };
}

export function isClaim(name: string, { prefix, suffix }: ClaimNames): boolean {
  return ownerIn(name, prefix, suffix) !== undefined;
}

/** A name of this run's own, for a file that is yet to be made. */
export function nameClaim({ folder, prefix, suffix }: ClaimNames): TemporaryFile {
  return temporaryFile((owner) => join(folder, prefix + owner + suffix));
}

/** The file of another run that may be alive. Those of dead runs are removed. */
async function findRival({ folder, prefix, suffix }: ClaimNames, own: TemporaryFile): Promise<string | undefined> {
  for (const name of await readdir(folder).catch(() => [])) {
    const owner = ownerIn(name, prefix, suffix);
    const path = join(folder, name);
    if (owner === undefined || path === own.path) continue;
    if (mayBeAlive(owner)) return path;
    // In a shared folder it may be another user's, which does no harm where it is.
    await rm(path, { force: true }).catch(() => {});
  }
  return undefined;
}

/** Gives an empty file, which holds the claim until it is removed. Messages call the claimed thing `shownAs`. */
export async function claim(names: ClaimNames, shownAs: string): Promise<TemporaryFile> {
  for (let attempt = 1; ; attempt++) {
    const own = nameClaim(names);
    try {
      writeFileSync(own.path, '', { flag: 'wx' });
    } catch (error) {
      own.remove();
      throw explainFileError(error, shownAs);
    }
    const rival = await findRival(names, own);
    if (rival === undefined) return own;
    own.remove();
    if (attempt === ATTEMPTS) {
      const remedy = `Wait for it, or choose another name. If that run has ended, delete ${rival}.`;
      throw new InputError(`another twinbank run is writing here. ${remedy}`, { file: shownAs });
    }
    await setTimeout(Math.random() * MAX_PAUSE_MS);
  }
}
