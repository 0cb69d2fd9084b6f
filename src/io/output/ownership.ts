/**
 * Which files twinbank may replace. A binary file says what it holds. A text file cannot, so twinbank notes the size
 * and time of each result in the user's cache folder, and knows a file only while it matches its note.
 */
import { createHash } from 'node:crypto';
import { constants, statSync } from 'node:fs';
import { access, mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { containerKind } from '../../store/container-source.js';
import { explainFileError } from '../file-errors.js';

/** Changes whenever a file is saved. Undefined if there is nothing at `path` to lose. */
export function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return !stats || (stats.isFile() && stats.size === 0) ? undefined : `${stats.size} ${stats.mtimeMs}`;
}

function notePath(realPath: string): string {
  // The XDG specification says to ignore a setting that is empty or relative.
  const settings = [process.env.XDG_CACHE_HOME, process.env.LOCALAPPDATA, join(homedir(), '.cache')];
  const cache = settings.find((folder) => folder !== undefined && isAbsolute(folder));
  if (cache === undefined) throw new Error('There is no cache folder.');
  return join(cache, 'twinbank', 'written', createHash('sha256').update(realPath).digest('hex').slice(0, 32));
}

export async function noteWritten(realPath: string, stamp: string): Promise<void> {
  try {
    const note = notePath(realPath);
    await mkdir(dirname(note), { recursive: true });
    await writeFile(note, stamp);
  } catch {
    // The result is written. Without its note, a later run needs --force to replace it.
  }
}

async function isNoted(realPath: string): Promise<boolean> {
  try {
    return (await readFile(notePath(realPath), 'utf8')) === stampOf(realPath);
  } catch {
    return false;
  }
}

export interface Replacement {
  /** What messages call the file. */
  readonly shownAs: string;
  /** The kind of binary file that the new content may replace. */
  readonly kind?: string;
  readonly force: boolean;
}

/** Refuses a file whose replacement could destroy someone's work. */
export async function checkReplaceable(realPath: string, { shownAs, kind, force }: Replacement): Promise<void> {
  if (stampOf(realPath) === undefined) return;
  const refuse = (message: string): InputError => new InputError(message, { file: shownAs });
  const heldKind = await containerKind(realPath);
  if (heldKind !== undefined && heldKind !== kind) {
    throw refuse(`this is a twinbank ${heldKind}, so it is left alone. Choose another name, or delete it.`);
  }
  if (force) return;
  if (heldKind === undefined && !(await isNoted(realPath))) {
    const cause = 'twinbank did not write this file, or cannot tell that it is unedited, so it is left alone.';
    throw refuse(`${cause} Choose another name, or add --force to replace it.`);
  }
  // A rename would not mind that the file is read-only.
  await access(realPath, constants.W_OK).catch((error) => Promise.reject(explainFileError(error, shownAs)));
}
