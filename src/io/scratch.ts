/**
 * Temporary files for the arrays of a large corpus. A file loses its name as soon as it is open, so the system frees
 * its space however the process ends.
 */
import { randomUUID } from 'node:crypto';
import { accessSync, closeSync, constants, openSync, readSync, statfsSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { NumberArray, NumberArrayType } from '../core/arrays.js';
import { type Disk, DiskArray } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { explainFileError } from './file-errors.js';

/** Linux's numbers for tmpfs and ramfs, whose files take memory. */
const IN_MEMORY = [0x01021994, 0x858458f6];
/** Values that are read at once for a reader who goes row by row. */
const READ_AHEAD = 1 << 14;

/** A folder that cannot be asked is tried, so that the fault is reported. */
function isInMemory(folder: string): boolean {
  try {
    return IN_MEMORY.includes(statfsSync(folder).type);
  } catch {
    return false;
  }
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function inFolder<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const explained = explainFileError(error, folder);
    if (!(explained instanceof InputError)) throw error;
    throw new InputError(`${explained.message} Temporary files go here; set TMPDIR to choose another folder.`);
  }
}

class ScratchArray extends DiskArray {
  length = 0;
  /** The values that were read last. */
  private window: NumberArray;
  private windowStart = 0;

  constructor(
    readonly type: NumberArrayType<NumberArray>,
    readonly disk: Scratch,
    private readonly descriptor: number,
  ) {
    super();
    this.window = new type(0);
  }

  append(part: NumberArray): void {
    this.transfer(writeSync, part, this.length);
    this.length += part.length;
  }

  subarray(start: number, end: number): NumberArray {
    const windowEnd = this.windowStart + this.window.length;
    if (start < this.windowStart || end > windowEnd) {
      const goesOn = start >= this.windowStart && start <= windowEnd;
      const ahead = goesOn ? Math.min(READ_AHEAD, this.length - start) : 0;
      this.window = new this.type(Math.max(end - start, ahead));
      this.windowStart = start;
      this.transfer(readSync, this.window, start);
    }
    return this.window.subarray(start - this.windowStart, end - this.windowStart);
  }

  private transfer(
    call: (descriptor: number, values: NumberArray, offset: number, bytes: number, position: number) => number,
    values: NumberArray,
    start: number,
  ): void {
    if (this.disk.isClosed) throw new Error('this array was on a scratch disk that is closed');
    const position = start * this.type.BYTES_PER_ELEMENT;
    inFolder(this.disk.folder, () => {
      for (let done = 0; done < values.byteLength; ) {
        const bytes = call(this.descriptor, values, done, values.byteLength - done, position + done);
        if (bytes === 0) throw new Error('a scratch file ends too soon');
        done += bytes;
      }
    });
  }
}

/** Touches no disk until an array is wanted, which a small corpus never does. */
export class Scratch implements Disk {
  private readonly descriptors: number[] = [];
  private chosen: string | undefined;
  isClosed = false;

  constructor(private readonly reporter: Reporter) {}

  get isUsed(): boolean {
    return this.descriptors.length > 0;
  }

  /** The system's temporary folder, unless that lies in memory. */
  get folder(): string {
    this.chosen ??=
      [tmpdir(), ...['/var/tmp', process.cwd()].filter(isWritable)].find((folder) => !isInMemory(folder)) ?? tmpdir();
    return this.chosen;
  }

  newArray(type: NumberArrayType<NumberArray>): DiskArray {
    const { folder, reporter } = this;
    if (!this.isUsed) {
      if (isInMemory(folder))
        reporter.warn(
          `${folder} lies in memory, so its temporary files take memory. Set TMPDIR to a folder on a disk.`,
        );
      else reporter.note(`The corpus is large, so it is kept in temporary files in ${folder}.`);
    }
    const path = join(folder, `twinbank-${randomUUID()}`);
    return inFolder(folder, () => {
      const descriptor = openSync(path, 'wx+', 0o600);
      this.descriptors.push(descriptor);
      unlinkSync(path);
      return new ScratchArray(type, this, descriptor);
    });
  }

  close(): void {
    this.isClosed = true;
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor);
  }
}

/** The arrays that `job` puts on the disk last until it ends. */
export async function withScratch<T>(
  { reporter = silentReporter }: { readonly reporter?: Reporter },
  job: (disk: Scratch) => Promise<T>,
): Promise<T> {
  const scratch = new Scratch(reporter);
  try {
    return await job(scratch);
  } finally {
    scratch.close();
  }
}
