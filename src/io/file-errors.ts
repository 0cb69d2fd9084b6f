import { InputError } from '../core/errors.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'a part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder, but a file is needed.',
  EACCES: 'permission denied.',
  EPERM: 'permission denied.',
  EROFS: 'the file system is read-only. Write somewhere else.',
  ENOSPC: 'the disk is full. Free some space and run the command again.',
  EDQUOT: 'the disk quota is used up. Free some space and run the command again.',
  EFBIG: 'the file has grown past the size allowed here. Write somewhere else.',
  Z_BUF_ERROR: 'the gzip data is cut short. Copy or download the file again.',
  Z_DATA_ERROR: 'this is not valid gzip data. Copy or download the file again.',
};

/** Turns a system error that users can mend into an `InputError`, and leaves any other as it is. */
export function explainFileError(error: unknown, file?: string): unknown {
  const { code, path } = (error ?? {}) as NodeJS.ErrnoException;
  const cause = code && CAUSES[code];
  return cause ? new InputError(cause, { file: file ?? path }) : error;
}
