/**
 * Sorts every token of a text by its context, nearest word first, as the Burrows-Wheeler transform does. A shard holds
 * the tokens that follow one range of word ids. An n-gram, its suffixes, its left extensions and the other
 * continuations of its context then all lie in one shard, which is everything that Kneser-Ney smoothing relates.
 */
import { sharedArray } from '../core/arrays.js';
import { type Rows, rowCount, type Span } from '../core/rows.js';
import { MARKER_COUNT, markersOf } from './language-model.js';

/** Small enough to sort within the processor's cache. */
const SHARD_TOKENS = 1 << 18;

/** Column 0 holds tokens, and column `d` the word `d` places before each. Sentence starts fill short contexts. */
export type Windows = readonly Int32Array[];

export interface SortedContexts {
  /** The tokens, in the order of their contexts. */
  readonly words: Int32Array;
  /** Words in each token's context, with the sentence start. */
  readonly lengths: Uint8Array;
  /** Words that each context shares with the one before it. */
  readonly common: Uint8Array;
}

/** A text, indexed by the word before each token. */
export class ContextIndex {
  /** Ranges of the ids of that word. */
  readonly shards: Span[] = [];
  /** How often each id is followed by a token. */
  readonly occurrences: Uint32Array;
  /** Every sentence between its markers. */
  private readonly text: Int32Array;
  private readonly positions: Uint32Array;
  private readonly firstPosition: Uint32Array;
  private readonly sentenceStart: number;

  constructor(sentences: Rows<Int32Array>, vocabularySize: number) {
    const { sentenceStart, sentenceEnd } = markersOf(vocabularySize);
    const { offsets, values } = sentences;
    const count = rowCount(sentences);
    const occurrences = new Uint32Array(vocabularySize + MARKER_COUNT);
    const text = new Int32Array(values.length + 2 * count);
    for (let sentence = 0, at = 0; sentence < count; sentence++) {
      text[at++] = sentenceStart;
      for (let i = offsets[sentence], end = offsets[sentence + 1]; i < end; i++) {
        text[at++] = values[i];
        occurrences[values[i]]++;
      }
      text[at++] = sentenceEnd;
    }
    occurrences[sentenceStart] = count;
    this.firstPosition = runningTotals(occurrences);
    this.positions = positionsByWord(text, this.firstPosition, sentenceEnd);
    this.text = text;
    this.occurrences = occurrences;
    this.sentenceStart = sentenceStart;
    for (let start = 0, end = 1; end <= sentenceEnd; end++) {
      if (end < sentenceEnd && this.firstPosition[end] - this.firstPosition[start] < SHARD_TOKENS) continue;
      this.shards.push({ start, end });
      start = end;
    }
  }

  windows({ start, end }: Span, order: number): Windows {
    const { text, sentenceStart } = this;
    const positions = this.positions.subarray(this.firstPosition[start], this.firstPosition[end]);
    const columns = Array.from({ length: order }, () => sharedArray(Int32Array, positions.length));
    for (let row = 0; row < positions.length; row++) {
      for (let column = 0, at = positions[row] + 1; column < order; column++) {
        const word = text[at];
        columns[column][row] = word;
        if (word !== sentenceStart) at--;
      }
    }
    return columns;
  }
}

function runningTotals(counts: Uint32Array): Uint32Array {
  const totals = new Uint32Array(counts.length + 1);
  for (let i = 0; i < counts.length; i++) totals[i + 1] = totals[i] + counts[i];
  return totals;
}

function positionsByWord(text: Int32Array, firstPosition: Uint32Array, sentenceEnd: number): Uint32Array {
  const next = firstPosition.slice();
  const positions = new Uint32Array(next[next.length - 1]);
  for (let at = 0; at < text.length; at++) if (text[at] !== sentenceEnd) positions[next[text[at]]++] = at;
  return positions;
}

/** A stable counting sort of `rows` by their key. */
function sortByColumn(rows: Uint32Array, keys: Int32Array, idCount: number, sorted: Uint32Array): void {
  const counts = new Uint32Array(idCount);
  for (let row = 0; row < keys.length; row++) counts[keys[row]]++;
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

export function sortContexts(windows: Windows, vocabularySize: number): SortedContexts {
  const size = windows[0].length;
  let rows = new Uint32Array(size);
  let spare = new Uint32Array(size);
  for (let row = 0; row < size; row++) rows[row] = row;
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
