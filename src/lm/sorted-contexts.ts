/**
 * Sorts every token of a text by its context, nearest word first, as the Burrows-Wheeler transform does. A shard holds
 * the tokens that follow one range of word ids. An n-gram, its suffixes, its left extensions and the other
 * continuations of its context then all lie in one shard, which is everything that Kneser-Ney smoothing relates.
 */
import { sharedArray, withCapacity, withRoom } from '../core/arrays.js';
import { runningTotals } from '../core/rows.js';
import { MARKER_COUNT, markersOf } from './language-model.js';

/** Windows that are gathered together, while their text is in the cache. */
const BATCH_SIZE = 256;

/** Column 0 holds tokens, and column `d` the word `d` places before each. Sentence starts fill short contexts. */
type Windows = readonly Int32Array[];

export interface SortedContexts {
  /** The tokens, in the order of their contexts. */
  readonly words: Int32Array;
  /** Words in each token's context, with the sentence start. */
  readonly lengths: Uint8Array;
  /** Words that each context shares with the one before it. */
  readonly common: Uint8Array;
}

/** A stable counting sort of `rows` by their key. */
function sortByColumn(rows: Uint32Array, keys: Int32Array, idCount: number, sorted: Uint32Array): void {
  const counts = new Uint32Array(idCount);
  for (let i = 0; i < keys.length; i++) counts[keys[i]]++;
  const next = runningTotals(counts);
  for (let i = 0; i < rows.length; i++) sorted[next[keys[rows[i]]]++] = rows[i];
}

/** Extends `lengths` and `common` by one more word of context, at `distance` from the token. */
function compareColumn(sorted: SortedContexts, rows: Uint32Array, keys: Int32Array, distance: number, start: number) {
  const { lengths, common } = sorted;
  let previous = -1;
  for (let i = 0; i < rows.length; i++) {
    const key = keys[rows[i]];
    if (lengths[i] >= distance) {
      if (key === previous && common[i] === distance - 1) common[i] = distance;
      if (key === start) lengths[i] = distance;
    }
    previous = key;
  }
}

function sortContexts(windows: Windows, vocabularySize: number): SortedContexts {
  const size = windows[0].length;
  let rows = new Uint32Array(size);
  let spare = new Uint32Array(size);
  for (let i = 0; i < size; i++) rows[i] = i;
  for (let distance = windows.length - 1; distance > 0; distance--) {
    sortByColumn(rows, windows[distance], vocabularySize + MARKER_COUNT, spare);
    [rows, spare] = [spare, rows];
  }
  const sorted: SortedContexts = {
    words: sharedArray(Int32Array, size),
    lengths: sharedArray(Uint8Array, size).fill(windows.length - 1),
    common: sharedArray(Uint8Array, size),
  };
  for (let i = 0; i < size; i++) sorted.words[i] = windows[0][rows[i]];
  for (let distance = 1; distance < windows.length; distance++) {
    compareColumn(sorted, rows, windows[distance], distance, markersOf(vocabularySize).sentenceStart);
  }
  return sorted;
}

/** Sorts one shard after another, in the same scratch space. */
export class ContextSorter {
  private positions: Uint32Array = new Uint32Array();
  private cells: Int32Array = new Int32Array();

  constructor(
    private readonly text: Int32Array,
    private readonly order: number,
    private readonly vocabularySize: number,
  ) {}

  /** Takes a shard of a `ContextIndex`. */
  sort(runs: readonly Uint32Array[]): SortedContexts {
    let size = 0;
    for (const run of runs) {
      this.positions = withCapacity(this.positions, size + run.length);
      this.positions.set(run, size);
      size += run.length;
    }
    return sortContexts(this.windows(this.positions.subarray(0, size)), this.vocabularySize);
  }

  private windows(positions: Uint32Array): Windows {
    const { text, order } = this;
    const { sentenceStart } = markersOf(this.vocabularySize);
    const size = positions.length;
    const end = order * size;
    this.cells = withRoom(this.cells, end);
    const { cells } = this;
    // The inner loop is short and has no branch on what it reads, so it waits for many cache misses at once.
    for (let from = 0; from < size; from += BATCH_SIZE) {
      const to = Math.min(size, from + BATCH_SIZE);
      for (let column = 0, cell = 0; column < order; column++, cell += size) {
        for (let i = from; i < to; i++) cells[cell + i] = text[positions[i] + 1 - column];
      }
    }
    for (let cell = 2 * size; cell < end; cell++) {
      if (cells[cell - size] === sentenceStart) cells[cell] = sentenceStart;
    }
    return Array.from({ length: order }, (_, column) => cells.subarray(column * size, (column + 1) * size));
  }
}
