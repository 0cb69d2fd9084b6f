/**
 * Word classes by the exchange algorithm (Kneser and Ney 1993; Martin, Liermann and Ney 1998), which mkcls also
 * builds on: each word in turn, commonest first, moves to the class under which a class bigram model fits the text
 * best. The classes start as frequency rank modulo their number, and on a tie a word stays where it is.
 */

import { sharedArray, sharedCopy, withCapacity } from '../core/arrays.js';
import type { Task } from '../core/executor.js';
import { type Rows, rowCount, runningTotals } from '../core/rows.js';
import { countWords, type EncodedText } from './corpus.js';

export const MAX_WORD_CLASSES = 2048;

const MAX_PASSES = 12;
/** Passes stop once they move less than this share of the tokens. */
const SETTLED = 0.002;
/** After two passes, no more starts once this many terms of the objective were computed: a few seconds' work. */
const WORK_LIMIT = 6e8;
/** Rare words are most of the work and sway the classes little, so they move only in every third pass. */
const RARE = 3;
const LOG_TABLE_SIZE = 1 << 17;

/** For each word, its distinct neighbours on one side as (word, count) pairs. The sentence edge is the next id. */
function neighbours({ offsets, values }: Rows<Int32Array>, frequencies: Uint32Array, step: 1 | -1): Rows<Int32Array> {
  const edge = frequencies.length;
  const ends = runningTotals(frequencies);
  const tokens = new Int32Array(values.length);
  for (let sentence = 0; sentence + 1 < offsets.length; sentence++) {
    const start = offsets[sentence];
    const end = offsets[sentence + 1];
    for (let at = start; at < end; at++) {
      tokens[ends[values[at]]++] = at + step < start || at + step >= end ? edge : values[at + step];
    }
  }
  const starts = new Uint32Array(edge + 1);
  const places = new Int32Array(edge + 1).fill(-1);
  let pairs = new Int32Array(1024);
  for (let word = 0, at = 0, size = 0; word < edge; word++) {
    pairs = withCapacity(pairs, size + 2 * Math.min(frequencies[word], edge + 1));
    for (; at < ends[word]; at++) {
      const neighbour = tokens[at];
      if (places[neighbour] < starts[word]) {
        places[neighbour] = size;
        pairs[size] = neighbour;
        size += 2;
      }
      pairs[places[neighbour] + 1]++;
    }
    starts[word + 1] = size;
  }
  return { offsets: starts, values: pairs };
}

/** How often one word has each class next to it, on one side. */
class Context {
  readonly counts: Int32Array;
  readonly present: Int32Array;
  size = 0;
  /** How often the word is next to itself; left out of `counts`. */
  self = 0;
  /** `bigrams[d * width + c]` counts how often class `c` has class `d` on this side. */
  readonly bigrams: Int32Array;

  constructor(
    private readonly neighbours: Rows<Int32Array>,
    width: number,
  ) {
    this.counts = new Int32Array(width);
    this.present = new Int32Array(width);
    this.bigrams = new Int32Array(width * width);
  }

  look(word: number, classes: Uint16Array): void {
    const { counts, present } = this;
    const { offsets, values } = this.neighbours;
    while (this.size > 0) counts[present[--this.size]] = 0;
    this.self = 0;
    for (let at = offsets[word]; at < offsets[word + 1]; at += 2) {
      if (values[at] === word) this.self = values[at + 1];
      else {
        const other = classes[values[at]];
        if (counts[other] === 0) present[this.size++] = other;
        counts[other] += values[at + 1];
      }
    }
  }
}

class Exchange {
  /** For each word, and last for the sentence edge, which has a class to itself. */
  readonly classes: Uint16Array;
  work = 0;
  private readonly width: number;
  private readonly left: Context;
  private readonly right: Context;
  private readonly sizes: Int32Array;
  private readonly gains: Float64Array;
  private readonly table: Float64Array;

  constructor(
    sentences: Rows<Int32Array>,
    private readonly frequencies: Uint32Array,
    ranked: Int32Array,
    private readonly classCount: number,
  ) {
    const width = classCount + 1;
    this.width = width;
    this.left = new Context(neighbours(sentences, frequencies, -1), width);
    this.right = new Context(neighbours(sentences, frequencies, 1), width);
    this.sizes = new Int32Array(classCount);
    this.gains = new Float64Array(classCount);
    this.table = new Float64Array(Math.min(LOG_TABLE_SIZE, sentences.values.length + 1));
    for (let count = 1; count < this.table.length; count++) this.table[count] = count * Math.log(count);
    this.classes = new Uint16Array(frequencies.length + 1).fill(classCount);
    for (const [rank, word] of ranked.entries()) {
      this.classes[word] = rank % classCount;
      this.sizes[rank % classCount] += frequencies[word];
    }
    for (let sentence = 0; sentence < rowCount(sentences); sentence++) {
      let previous = classCount;
      for (let at = sentences.offsets[sentence]; at < sentences.offsets[sentence + 1]; at++) {
        const current = this.classes[sentences.values[at]];
        this.addBigrams(previous, current, 1);
        previous = current;
      }
      this.addBigrams(previous, classCount, 1);
    }
  }

  /** Puts the word in its best class, and tells whether that is a new one. */
  move(word: number): boolean {
    const { left, right, gains, sizes, width, classCount } = this;
    const before = this.classes[word];
    left.look(word, this.classes);
    right.look(word, this.classes);
    this.count(word, before, -1);
    // The objective is Σ N(c,d) ln N(c,d) − 2 Σ N(c) ln N(c).
    for (let c = 0; c < classCount; c++) {
      gains[c] = -2 * this.growth(sizes[c], this.frequencies[word]);
      // Both sides add to N(c,c), which `addGains` will count as if each were alone.
      const onLeft = left.counts[c];
      const onRight = right.counts[c];
      if (left.self === 0 && (onLeft === 0 || onRight === 0)) continue;
      const inside = left.bigrams[c * width + c];
      gains[c] += this.growth(inside + onLeft, onRight + left.self) - this.growth(inside, onRight);
    }
    this.addGains(left);
    this.addGains(right);
    let best = before;
    for (let c = 0; c < classCount; c++) if (gains[c] > gains[best] + 1e-9) best = c;
    this.count(word, best, 1);
    this.classes[word] = best;
    return best !== before;
  }

  private growth(count: number, added: number): number {
    const { table } = this;
    const sum = count + added;
    if (sum < table.length) return table[sum] - table[count];
    return sum * Math.log(sum) - (count < table.length ? table[count] : count * Math.log(count));
  }

  private addGains({ present, size, counts, bigrams }: Context): void {
    const { gains, classCount } = this;
    for (let at = 0; at < size; at++) {
      const added = counts[present[at]];
      const start = present[at] * this.width;
      for (let c = 0; c < classCount; c++) gains[c] += this.growth(bigrams[start + c], added);
    }
    this.work += (size + 1) * classCount;
  }

  /** Adds the word in view to a class, or with a `sign` of -1 takes it out. */
  private count(word: number, wordClass: number, sign: number): void {
    const { left, right } = this;
    this.sizes[wordClass] += sign * this.frequencies[word];
    this.addBigrams(wordClass, wordClass, sign * left.self);
    for (let at = 0; at < left.size; at++) {
      this.addBigrams(left.present[at], wordClass, sign * left.counts[left.present[at]]);
    }
    for (let at = 0; at < right.size; at++) {
      this.addBigrams(wordClass, right.present[at], sign * right.counts[right.present[at]]);
    }
  }

  private addBigrams(first: number, second: number, count: number): void {
    this.left.bigrams[first * this.width + second] += count;
    this.right.bigrams[second * this.width + first] += count;
  }
}

/** For each word id, a class in [0, classCount). A word that does not occur gets some class too. */
export function clusterWords({ vocabulary, sentences }: EncodedText, classCount: number): Uint16Array {
  if (!(classCount >= 1 && classCount <= MAX_WORD_CLASSES)) throw new RangeError(`cannot make ${classCount} classes`);
  const frequencies = countWords({ vocabulary, sentences });
  const ranked = commonestFirst(frequencies);
  const exchange = new Exchange(sentences, frequencies, ranked, classCount);
  let settled = false;
  for (let pass = 0; ; pass++) {
    const last: boolean = settled || pass === MAX_PASSES - 1 || (pass > 0 && exchange.work > WORK_LIMIT);
    const least = last || pass % 3 === 0 ? 1 : RARE;
    let moved = 0;
    for (const word of ranked) {
      if (frequencies[word] < least) break;
      if (exchange.move(word)) moved += frequencies[word];
    }
    if (last) return sharedCopy(exchange.classes.subarray(0, frequencies.length));
    settled = moved <= SETTLED * sentences.values.length;
  }
}

/** Each shard is a class count. */
export const clusterTask: Task<EncodedText, number, Uint16Array> = {
  label: 'Clustering words',
  local: true,
  prepare: (text) => (classCount) => clusterWords(text, classCount),
};

/** The word ids by falling frequency, and then by id. */
export function commonestFirst(frequencies: Uint32Array): Int32Array {
  return Int32Array.from(frequencies.keys()).sort((a, b) => frequencies[b] - frequencies[a] || a - b);
}

/** The class with the most words is one of rare words, so it is the best guess for an unknown one. */
export function largestClass(classes: Uint16Array): number {
  const sizes = new Uint32Array(2 ** 16);
  let largest = 0;
  for (const id of classes) if (++sizes[id] > sizes[largest]) largest = id;
  return largest;
}

/** The text with each word's class in its place. */
export function classSentences({ sentences }: EncodedText, classes: Uint16Array): Rows<Int32Array> {
  const values = sharedArray(Int32Array, sentences.values.length);
  for (let at = 0; at < values.length; at++) values[at] = classes[sentences.values[at]];
  return { offsets: sentences.offsets, values };
}
