import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { type FileHandle, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { inBackground } from '../core/executor.js';
import { explainFileError } from './file-errors.js';

/** Ends the name of a file that is still being written, or whose writer was killed. */
export const PARTIAL_SUFFIX = '.twinbank-partial';

const SYNC_MILLISECONDS = 1000;

const underWay = new Set<string>();

/** For a process that is about to end in the middle of a write. */
export function removePartialFiles(): void {
  for (const partial of underWay) rmSync(partial, { force: true });
}

process.on('exit', removePartialFiles);

/** Removes what writers of `path` left behind when they were killed. */
export async function removePartialsOf(path: string): Promise<void> {
  const folder = dirname(path);
  for (const name of await readdir(folder).catch(() => [])) {
    const isOfPath =
      name.endsWith(PARTIAL_SUFFIX) && name.slice(0, -PARTIAL_SUFFIX.length).replace(/\.\w+$/, '') === basename(path);
    if (isOfPath) await rm(join(folder, name), { force: true });
  }
}

/** The disk takes a large file while more of it is being made, so that little is left to wait for at the end. */
async function writeAndSync(file: FileHandle, write: (file: FileHandle) => Promise<void>): Promise<void> {
  let synced = Promise.resolve();
  const timer = setInterval(() => {
    synced = inBackground(synced.then(() => file.datasync()));
  }, SYNC_MILLISECONDS);
  await write(file).finally(() => clearInterval(timer));
  await synced;
  await file.sync();
}

/**
 * Writes beside `path`, syncs, and then renames, so that a kill or a full disk leaves an earlier file whole.
 * It takes a callback because models and tables are too large for one buffer.
 */
export async function replaceFile(path: string, write: (file: FileHandle) => Promise<void>): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A rename would replace a device or a pipe, such as /dev/null, instead of writing to it.
  const inPlace = existing !== undefined && !existing.isFile();
  // A process id would not do: two nodes of a cluster may write the same file.
  const partial = `${path}.${randomUUID().slice(0, 8)}${PARTIAL_SUFFIX}`;
  underWay.add(partial);
  try {
    const file = await open(inPlace ? path : partial, 'w');
    try {
      await (inPlace ? write(file) : writeAndSync(file, write));
    } finally {
      await file.close();
    }
    if (!inPlace) await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  } finally {
    underWay.delete(partial);
  }
}

/** `writeFile` would cut the pieces small, and each cut waits for two threads to get a turn on a busy machine. */
export async function writePieces(
  file: FileHandle,
  pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  for await (const bytes of pieces) {
    for (let at = 0; at < bytes.length; ) at += (await file.write(bytes, at)).bytesWritten;
  }
}
