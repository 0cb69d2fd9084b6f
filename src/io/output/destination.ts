/** What a path leads to, whatever links and spellings lie on the way. */
import { type BigIntStats, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { InputError, UsageError } from '../../core/errors.js';
import { explainFileError } from '../file-errors.js';

/** Where `/dev/stdout` and a shell's `>(command)` lead. The group is the number of an open descriptor. */
const DESCRIPTOR = /^\/(?:dev|proc\/\d+)\/fd\/(\d+)$/;

export interface Destination {
  /** With every link followed. The file need not exist. */
  readonly path: string;
  /** A device, pipe or open descriptor is written to as it is, since a rename would replace it. */
  readonly type: 'file' | 'stream' | 'standard output';
}

function followLinks(path: string): string {
  const place = join(realpathSync.native(dirname(path)), basename(path));
  if (DESCRIPTOR.test(place) || !lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  const target = readlinkSync(place);
  // `join` would cancel a `..` against a name that may itself be a link.
  return followLinks(isAbsolute(target) ? target : dirname(place) + sep + target);
}

export function destinationOf(path: string): Destination {
  if (path === '') throw new UsageError('the name of an output is empty.');
  try {
    // This also refuses a loop of links.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() || path.endsWith('/') || path.endsWith(sep)) {
      throw new InputError('this is a folder, but a file is needed.', { file: path });
    }
    if (stats?.isCharacterDevice()) return { path, type: 'stream' };
    const place = followLinks(path);
    const descriptor = DESCRIPTOR.exec(place)?.[1];
    if (descriptor === '1') return { path: place, type: 'standard output' };
    return { path: place, type: descriptor === undefined && (!stats || stats.isFile()) ? 'file' : 'stream' };
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** Terminals, sockets and `/dev/null` can serve several ends at once. */
function identityIn(stats: BigIntStats): string | undefined {
  return stats.isFile() || stats.isDirectory() || stats.isFIFO() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The same for every name, hard link and descriptor of one file. A file that does not exist yet has its real path. */
export function identityOf(file: string | number): string | undefined {
  try {
    if (typeof file === 'number') return identityIn(fstatSync(file, { bigint: true }));
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats ? identityIn(stats) : followLinks(file);
  } catch {
    // Whoever opens it will explain what is wrong.
    return undefined;
  }
}
