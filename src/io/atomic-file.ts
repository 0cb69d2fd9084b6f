import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { explainFileError } from './file-errors.js';

/** Ends the name of a file that is still being written, or whose writer was killed. */
export const PARTIAL_SUFFIX = '.twinbank-partial';

let written = 0;

/**
 * Writes beside `path`, syncs, and then renames, so that a kill or a full disk leaves an earlier file whole.
 * It takes a callback because models and tables are too large for one buffer.
 */
export async function replaceFile(path: string, write: (file: FileHandle) => Promise<void>): Promise<void> {
  const partial = `${path}.${process.pid}-${written++}${PARTIAL_SUFFIX}`;
  try {
    const file = await open(partial, 'w');
    try {
      await write(file);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  }
}
