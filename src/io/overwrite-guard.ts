/**
 * A text file cannot say who wrote it, so twinbank notes the size and time of each result that it writes, in the
 * user's cache folder. A file is replaced only while it matches its note: not a user's own, and not one they edited.
 */
import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { mkdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';

async function notePath(path: string): Promise<string> {
  const cache = process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), '.cache');
  const name = createHash('sha256').update(await realpath(path));
  return join(cache, 'twinbank', 'written', name.digest('hex').slice(0, 32));
}

const noteFor = ({ size, mtimeMs }: Stats): string => `${size} ${mtimeMs}`;

export function foreignFileError(path: string): InputError {
  const message = 'twinbank did not write this file, or it has been edited since, so it is left alone.';
  return new InputError(`${message} Delete it, or choose another name.`, { file: path });
}

/** Refuses a path at which writing would destroy something that twinbank did not write. */
export async function checkReplaceable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return;
  const note = await readFile(await notePath(path), 'utf8').catch(() => undefined);
  if (note !== noteFor(stats)) throw foreignFileError(path);
}

export async function noteWritten(path: string): Promise<void> {
  try {
    const note = await notePath(path);
    await mkdir(dirname(note), { recursive: true });
    await writeFile(note, noteFor(await stat(path)));
  } catch {
    // The result is written. Without its note, the only cost is that a later run will not replace it.
  }
}
