import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Reporter } from '../core/reporter.js';
import type { CorrectionLog } from '../formats/corrections.js';
import { explainFileError } from '../io/file-errors.js';
import { applyCorrections, type CorrectedTreebank, fits } from '../treebank/corrections/apply.js';
import type { Correction } from '../treebank/corrections/correction.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { appendLines } from './append-lines.js';
import { CORRECTIONS_NAME } from './folder.js';

/** A folder's log of corrections. Several processes may append to it at once, and none needs a lock. */
export class CorrectionsFile {
  readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, CORRECTIONS_NAME);
  }

  /** Changes whenever the file does; undefined while there is none. */
  async stamp(): Promise<string | undefined> {
    try {
      const { size, mtimeMs } = await stat(this.path);
      return `${size} ${mtimeMs}`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw explainFileError(error, this.path);
    }
  }

  async read(): Promise<CorrectionLog> {
    if ((await this.stamp()) === undefined) return { entries: [], unreadableLines: [] };
    const { parseCorrections } = await import('../formats/corrections.js');
    // Not the strict reader: a write that was cut short may end inside a character.
    const text = await readFile(this.path, 'utf8').catch((error) => Promise.reject(explainFileError(error, this.path)));
    return parseCorrections(text, this.path);
  }

  /** Resolves once the entries are on disk, each on a line of its own. */
  async append(...entries: readonly Correction[]): Promise<void> {
    const { correctionLine } = await import('../formats/corrections.js');
    await appendLines(this.path, entries.map(correctionLine).join(''));
  }
}

/** Adds to one folder's log the entries that another's has and it lacks. */
export async function copyCorrections(from: string, to: string): Promise<void> {
  const file = new CorrectionsFile(to);
  const known = new Set((await file.read()).entries.map((entry) => JSON.stringify(entry)));
  const { entries } = await new CorrectionsFile(from).read();
  const missing = entries.filter((entry) => !known.has(JSON.stringify(entry)));
  if (missing.length > 0) await file.append(...missing);
}

/** Plays the corrections that are stored in `folder`, and tells of those that do not fit. */
export async function playCorrections(
  treebank: ParallelTreebank,
  folder: string,
  reporter?: Reporter,
): Promise<CorrectedTreebank> {
  const file = new CorrectionsFile(folder);
  const { entries, unreadableLines } = await file.read();
  const corrected = applyCorrections(treebank, entries);
  const used = corrected.outcomes.filter(fits).length;
  const unfit = corrected.outcomes.length - used;
  if (used > 0) reporter?.note(`Corrections used from ${file.path}: ${used}.`);
  if (unfit > 0) {
    reporter?.warn(`${file.path}: edits that no longer fit their sentences: ${unfit}. "twinbank serve" lists them.`);
  }
  if (unreadableLines.length > 0) {
    reporter?.warn(`${file.path}: skipped lines that hold no whole correction: ${unreadableLines.join(', ')}.`);
  }
  return corrected;
}

/** The treebank with the corrections that are stored in `folder`. */
export async function withCorrections(
  treebank: ParallelTreebank,
  folder: string,
  reporter?: Reporter,
): Promise<ParallelTreebank> {
  return (await playCorrections(treebank, folder, reporter)).treebank;
}
