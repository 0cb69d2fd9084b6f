import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sharedArray } from '../core/arrays.js';
import type { Sides } from '../corpus/corpus.js';
import { explainFileError } from '../io/file-errors.js';
import { LearntPairs } from '../learning/learnt-pairs.js';
import { type LogEntry, type LogSnapshot, logLine, parseLog } from '../learning/log.js';
import { appendLines } from './append-lines.js';
import { LEARNT_NAME } from './folder.js';

/** A folder's log of learnt pairs. Several processes may read it and append to it at once. */
export class LearntFile {
  readonly path: string;
  private readonly pairs: LearntPairs;
  private stamp = '';
  /** The file's bytes, with room for more. */
  private store = sharedArray(Uint8Array, 0);
  private latest: LogSnapshot = { generation: 0, bytes: this.store };

  constructor(
    folder: string,
    private readonly languages: Sides<string>,
  ) {
    this.path = join(folder, LEARNT_NAME);
    this.pairs = new LearntPairs(languages);
  }

  /** The log as it is now. It is read without waiting, so that no request can overtake an acknowledged pair. */
  snapshot(): LogSnapshot {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      const stamp = stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
      if (stamp !== this.stamp) this.take(stats ? readFileSync(this.path) : Buffer.alloc(0));
      this.stamp = stamp;
      return this.latest;
    } catch (error) {
      throw explainFileError(error, this.path);
    }
  }

  current(): LearntPairs {
    this.pairs.follow(this.snapshot());
    return this.pairs;
  }

  /** Resolves once the entries are on disk. */
  async append(entries: readonly LogEntry[]): Promise<void> {
    if (entries.length === 0) return;
    await appendLines(this.path, entries.map((entry) => logLine(entry, this.languages)).join(''));
  }

  private take(file: Buffer): void {
    // An editor may have dropped the last line feed. Any other unfinished line is still being written.
    const lastLine = file.lastIndexOf('\n') + 1;
    const whole = parseLog(file.subarray(lastLine), this.languages).length > 0 ? file : file.subarray(0, lastLine);
    const { generation, bytes } = this.latest;
    const hasGrown = whole.subarray(0, bytes.length).equals(bytes);
    // Threads may still be reading the earlier bytes, so those are never overwritten.
    const kept = hasGrown && whole.length <= this.store.length ? bytes.length : 0;
    if (kept === 0) this.store = sharedArray(Uint8Array, 2 * whole.length);
    this.store.set(whole.subarray(kept), kept);
    this.latest = { generation: generation + Number(!hasGrown), bytes: this.store.subarray(0, whole.length) };
  }
}

/** Teaches one folder what another has learnt and it has not. */
export async function copyLearntPairs(from: string, to: string, languages: Sides<string>): Promise<void> {
  const file = new LearntFile(to, languages);
  const known = file.current();
  await file.append(
    new LearntFile(from, languages)
      .current()
      .list()
      .filter((pair) => !known.has(pair)),
  );
}
