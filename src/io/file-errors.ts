import { InputError } from '../core/errors.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder. Check the path.',
  ENOTDIR: 'a part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder, but a file is needed.',
  EEXIST: 'this is a file, but a folder is needed. Choose another name.',
  ENAMETOOLONG: 'this name is longer than the file system allows. Choose a shorter one.',
  ELOOP: 'the symbolic links in this path lead in a circle. Check the path.',
  EBUSY: 'another program is using this file. Close it there and run the command again.',
  EPIPE: 'the program that was reading from this pipe has stopped.',
  ENXIO: 'this is a socket or a missing device, which cannot be opened as a file.',
  EIO: 'the disk or the network share reported a fault. Check it and run the command again.',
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
