/** A partial suffix array of one side: every token, sorted by the phrase that starts there, in shards by first word. */
import { sharedArray } from '../core/arrays.js';
import { type Rows, rowCount } from '../core/rows.js';

/** All the tokens of some words, word by word. No phrase occurs in two shards. */
export interface Occurrences {
  /** Indices into the text's `values`. */
  readonly positions: Uint32Array;
  readonly sentences: Uint32Array;
}

const LEAST_SHARD_TOKENS = 10_000;
const WANTED_SHARDS = 256;

/** The tokens that a shard aims at. Only the shard of a single word has more than twice as many. */
export const shardSize = (text: Rows<Int32Array>): number =>
  Math.max(LEAST_SHARD_TOKENS, text.values.length / WANTED_SHARDS);

/** Words come in the order of their `ranks`, which like their ids are below `vocabularySize`. */
export function shardOccurrences(
  text: Rows<Int32Array>,
  vocabularySize: number,
  leftOut?: Uint8Array,
  ranks: Uint32Array = new Uint32Array(vocabularySize).map((_, word) => word),
): Occurrences[] {
  const { offsets, values } = text;
  const next = new Uint32Array(vocabularySize + 1);
  for (let sentence = 0; sentence < rowCount(text); sentence++) {
    if (leftOut?.[sentence]) continue;
    for (let at = offsets[sentence]; at < offsets[sentence + 1]; at++) next[ranks[values[at]] + 1]++;
  }
  for (let word = 0; word < vocabularySize; word++) next[word + 1] += next[word];
  const total = next[vocabularySize];
  const positions = sharedArray(Uint32Array, total);
  const sentences = sharedArray(Uint32Array, total);
  for (let sentence = 0; sentence < rowCount(text); sentence++) {
    if (leftOut?.[sentence]) continue;
    for (let at = offsets[sentence]; at < offsets[sentence + 1]; at++) {
      const place = next[ranks[values[at]]]++;
      positions[place] = at;
      sentences[place] = sentence;
    }
  }
  const size = shardSize(text);
  const shards: Occurrences[] = [];
  for (let word = 0, start = 0; start < total; word++) {
    const end = next[word];
    if (end === start || (end - start < size && end < total && next[word + 1] - end <= size)) continue;
    shards.push({ positions: positions.subarray(start, end), sentences: sentences.subarray(start, end) });
    start = end;
  }
  return shards;
}

/** Sorts a shard by the first `reaches[i]` words from each position, one word at a time. Equal phrases keep their order. */
export class PhraseSorter {
  /** Indices into the shard, in sorted order. Occurrences that reach no word are left out. */
  readonly order: Uint32Array;
  /** (index, word) in the low and high halves, so that the engine's own integer sort does the work. */
  private readonly keys: BigUint64Array;
  private readonly halves: Uint32Array;

  constructor(
    private readonly tokens: Int32Array,
    private readonly positions: Uint32Array,
    private readonly reaches: Uint8Array,
  ) {
    const order = new Uint32Array(positions.length);
    let count = 0;
    for (let index = 0; index < positions.length; index++) if (reaches[index] > 0) order[count++] = index;
    this.order = order.subarray(0, count);
    this.keys = new BigUint64Array(count);
    this.halves = new Uint32Array(this.keys.buffer);
    for (let at = 0; at < count; at++) this.halves[2 * at + 1] = this.wordAt(order[at], 0);
    this.sortRuns(0, count, 0);
  }

  /** How many first words two occurrences share. */
  sharedWords(first: number, second: number): number {
    const { tokens, positions } = this;
    const limit = Math.min(this.reaches[first], this.reaches[second]);
    let length = 0;
    while (length < limit && tokens[positions[first] + length] === tokens[positions[second] + length]) length++;
    return length;
  }

  /** A word id plus 1, or 0 past the occurrence's reach. */
  private wordAt(index: number, depth: number): number {
    return depth < this.reaches[index] ? this.tokens[this.positions[index] + depth] + 1 : 0;
  }

  /** Sorts each run of `order[start .. end)` whose keys hold the same word, the one at `depth`. */
  private sortRuns(start: number, end: number, depth: number): void {
    const { halves } = this;
    for (let from = start, to = start + 1; from < end; from = to++) {
      const word = halves[2 * from + 1];
      while (to < end && halves[2 * to + 1] === word) to++;
      if (word !== 0 && to - from > 1) this.sortByWord(from, to, depth + 1);
    }
  }

  private sortByWord(start: number, end: number, depth: number): void {
    const { order, halves } = this;
    for (let at = start; at < end; at++) {
      halves[2 * at] = order[at];
      halves[2 * at + 1] = this.wordAt(order[at], depth);
    }
    this.keys.subarray(start, end).sort();
    for (let at = start; at < end; at++) order[at] = halves[2 * at];
    this.sortRuns(start, end, depth);
  }
}
