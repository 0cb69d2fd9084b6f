/** One result at a path that a user chose. */
import { open } from 'node:fs/promises';
import { InputError } from '../../core/errors.js';
import { explainFileError } from '../file-errors.js';
import { type Bytes, printBytes, writeBytes, zipped } from './bytes.js';
import { claim, partialsOf } from './claim.js';
import { type Destination, destinationOf } from './destination.js';
import { checkReplaceable, type Replacement, stampOf } from './ownership.js';
import { PartialFile } from './partial-file.js';

/** A result's bytes, which may depend on whether they go to a file on disk. */
export type Content = (toFile: boolean) => Bytes;

export function savedMeanwhileError(file: string): InputError {
  const cause = 'this file was saved while twinbank was running, so it is left alone.';
  return new InputError(`${cause} Move it or choose another name, and run the command again.`, { file });
}

/** A file that this run alone may replace, unless someone saves it first. */
export class ClaimedFile extends PartialFile {
  private readonly stampWhenClaimed = stampOf(this.path);

  checkUnchanged(): void {
    const stamp = stampOf(this.path);
    if (stamp !== undefined && stamp !== this.stampWhenClaimed) throw savedMeanwhileError(this.shownAs);
  }
}

async function writeThrough({ path, type }: Destination, bytes: Bytes): Promise<void> {
  if (type === 'standard output') return printBytes(bytes);
  // Appending spares a file that the shell opened with `>>`.
  const stream = await open(path, 'a');
  await writeBytes(stream, bytes).finally(() => stream.close());
}

export class Output {
  /** Absent for a device or a pipe. */
  file?: ClaimedFile;
  readonly destination: Destination;

  constructor(private readonly path: string) {
    this.destination = destinationOf(path);
  }

  async claim(replacement: Omit<Replacement, 'shownAs'>): Promise<void> {
    const { path, type } = this.destination;
    if (type !== 'file') return;
    this.file = new ClaimedFile(path, await claim(partialsOf(path), this.path), this.path);
    await checkReplaceable(path, { ...replacement, shownAs: this.path });
  }

  /** A name that ends in `.gz` is zipped. */
  async write(content: Content): Promise<void> {
    const plain = content(this.file !== undefined);
    const bytes = /\.gz$/i.test(this.path) ? zipped(plain) : plain;
    if (this.file) return this.file.write(bytes);
    await writeThrough(this.destination, bytes).catch((error) => Promise.reject(explainFileError(error, this.path)));
  }
}
