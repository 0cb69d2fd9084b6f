import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { explainFileError } from '../io/file-errors.js';

/** A new file's name lasts through a power cut only once its folder is synced. Windows cannot open a folder. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/**
 * Adds whole lines to a log, and resolves once they are on disk. They go in one write, which the system does not mix
 * with another process's, so no writer needs a lock.
 */
export async function appendLines(path: string, lines: string): Promise<void> {
  try {
    const file = await open(path, 'a+');
    try {
      const { size } = await file.stat();
      const { buffer: last } = await file.read(Buffer.from('\n'), 0, 1, Math.max(size - 1, 0));
      let rest = Buffer.from(last.toString() === '\n' ? lines : `\n${lines}`);
      // A write falls short only when the disk is full, and the next one then says so.
      while (rest.length > 0) rest = rest.subarray((await file.write(rest)).bytesWritten);
      await file.sync();
    } finally {
      await file.close();
    }
    await syncFolder(dirname(path));
  } catch (error) {
    throw explainFileError(error, path);
  }
}
