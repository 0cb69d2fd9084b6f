/** A file's new content is written beside it, synced, and renamed over it, so a kill or a full disk leaves it whole. */
import { chmodSync, chownSync, constants, copyFileSync, linkSync, renameSync, rmSync, statSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { inBackground, together } from '../../core/executor.js';
import { explainFileError } from '../file-errors.js';
import { type Bytes, writeBytes } from './bytes.js';
import { nameClaim, partialsOf } from './claim.js';
import type { TemporaryFile } from './temporary.js';

const SYNC_MS = 1000;
/** On Windows, a virus scanner or an indexer holds a new file for a moment, and a rename fails meanwhile. */
const HELD = process.platform === 'win32' ? ['EPERM', 'EBUSY', 'EACCES'] : ['EPERM', 'EBUSY'];
/** Five seconds in all. */
const RENAME_PAUSES_MS = [10, 20, 40, 80, 150, 300, 600, 1200, 2600];

/** It blocks, so that no signal is handled between the renames of a set. */
export function renamePatiently(from: string, to: string): void {
  for (let attempt = 0; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (attempt === RENAME_PAUSES_MS.length || !HELD.includes((error as NodeJS.ErrnoException).code ?? ''))
        throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSES_MS[attempt]);
    }
  }
}

/** Gives `path` the owner, group and mode of `earlier`, if that exists, as far as the system allows. */
export function inheritAccess(path: string, earlier: string): void {
  const stats = statSync(earlier, { throwIfNoEntry: false });
  if (!stats) return;
  const changes = [
    () => chownSync(path, -1, stats.gid),
    () => chownSync(path, stats.uid, -1),
    () => chmodSync(path, stats.mode & 0o777),
  ];
  for (const change of changes) {
    try {
      change();
    } catch {
      // Only root may give a file away, and some file systems have no modes.
    }
  }
}

/** The disk takes a large file while more of it is being made, so that little is left to wait for at the end. */
async function writeAndSync(file: FileHandle, bytes: Bytes): Promise<void> {
  let synced = Promise.resolve();
  const timer = setInterval(() => {
    synced = inBackground(synced.then(() => file.datasync()));
  }, SYNC_MS);
  await writeBytes(file, bytes).finally(() => clearInterval(timer));
  await synced;
  await file.sync();
}

export class PartialFile {
  constructor(
    /** The file to replace. */
    readonly path: string,
    readonly partial: TemporaryFile = nameClaim(partialsOf(path)),
    /** What messages call it. */
    readonly shownAs: string = path,
  ) {}

  async write(bytes: Bytes): Promise<void> {
    try {
      const file = await open(this.partial.path, 'w');
      try {
        // What will be private is never readable on the way.
        inheritAccess(this.partial.path, this.path);
        await writeAndSync(file, bytes);
      } finally {
        await file.close();
      }
    } catch (error) {
      throw explainFileError(error, this.shownAs);
    }
  }

  putInPlace(): void {
    inheritAccess(this.partial.path, this.path);
    renamePatiently(this.partial.path, this.path);
  }
}

/** Keeps what is at `path` under a second name. Gives the function that puts it back. */
function keepAside(path: string, spare: TemporaryFile): () => void {
  if (!statSync(path, { throwIfNoEntry: false })) return () => rmSync(path, { force: true });
  try {
    linkSync(path, spare.path);
  } catch {
    // Some file systems have no hard links.
    copyFileSync(path, spare.path, constants.COPYFILE_FICLONE);
  }
  return () => renamePatiently(spare.path, path);
}

/** Puts written files in place. If one fails, or `check` refuses it, those before it are put back as they were. */
export function putAllInPlace<File extends PartialFile>(files: readonly File[], check?: (file: File) => void): void {
  const spares = files.slice(0, -1).map(({ path }) => nameClaim(partialsOf(path)));
  const undoings: (() => void)[] = [];
  try {
    for (const [at, file] of files.entries()) {
      check?.(file);
      const undo = at < spares.length ? keepAside(file.path, spares[at]) : () => {};
      file.putInPlace();
      undoings.push(undo);
    }
  } catch (error) {
    for (const undo of undoings) undo();
    throw explainFileError(error, files[undoings.length].shownAs);
  } finally {
    for (const spare of spares) spare.remove();
  }
}

/** Replaces files in a folder of twinbank's own, all or none, with none of the checks that a user's file needs. */
export async function replaceOwnFiles(contents: readonly (readonly [path: string, bytes: Bytes])[]): Promise<void> {
  const files = contents.map(([path]) => new PartialFile(path));
  try {
    await together(files.map((file, at) => file.write(contents[at][1])));
    putAllInPlace(files);
  } finally {
    for (const { partial } of files) partial.remove();
  }
}
