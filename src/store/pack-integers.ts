/**
 * Lists of 32-bit integers in as few bits as their values need, with no loss. Every value has a code of the same
 * width. Where some values are much commoner than others, the codes name those, and the rest go to a second list that
 * is packed in the same way: directly addressable codes (Brisaboa, Ladra and Navarro 2013).
 */
import type { NumberArray } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import { type DiskArray, diskOf, inPieces } from '../core/disk-array.js';
import { PairIndex } from '../core/pair-index.js';

export interface PackedIntegers<D extends DiskArray = never> {
  readonly length: number;
  /** The width of a code, from 0 to 32. */
  readonly bits: number;
  /** From the lowest bit of the first word up, with two words to spare. */
  readonly codes: Int32Array | NoInfer<D>;
  /** Either a value is this plus its code, ... */
  readonly least?: number;
  /** ... or it is `common[code]`. The code past the end of `common` stands for the next value of `rest`. */
  readonly common?: Int32Array;
  readonly rest?: PackedIntegers<D>;
}

const WORD_BITS = 32;
/** Of those that have common values. */
export const MOST_LEVELS = 2;
const MOST_COMMON_BITS = 12;
/** A level takes time to unpack, so it must save this many bits a value, and the room of its heading. */
const LEVEL_BITS_A_VALUE = 0.25;
const HEADING_BITS = 1000;
const SAMPLE_SIZE = 1 << 15;
/** Steps of the golden ratio spread a sample evenly over any pattern that repeats. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A 32-bit float counts as the integer that has the same bits. */
const asIntegers = (values: NumberArray): Int32Array =>
  values.BYTES_PER_ELEMENT === 4
    ? new Int32Array(values.buffer, values.byteOffset, values.length)
    : new Int32Array(values);

function packCodes(values: Int32Array, bits: number): Int32Array {
  const codes = new Int32Array(Math.floor((values.length * bits) / WORD_BITS) + 2);
  for (let at = 0, word = 0, shift = 0; at < values.length; at++) {
    codes[word] |= values[at] << shift;
    // In two steps, since a shift by 32 is a shift by 0.
    codes[word + 1] = (values[at] >>> 1) >>> (31 - shift);
    word += (shift + bits) >> 5;
    shift = (shift + bits) & 31;
  }
  return codes.subarray(0, Math.ceil((values.length * bits) / WORD_BITS));
}

function writeCodes<D extends DiskArray>(
  values: NumberArray | D,
  bits: number,
  codesOf: (piece: Int32Array) => Int32Array,
): Int32Array | D {
  const words = Math.floor((values.length * bits) / WORD_BITS) + 2;
  const codes = new Column(Int32Array, words, diskOf<D>(values));
  for (const piece of inPieces<NumberArray>(values)) codes.append(packCodes(codesOf(asIntegers(piece)), bits));
  while (codes.length < words) codes.push(0);
  return codes.build();
}

/** One value from each of `SAMPLE_SIZE` equal stretches of the list, or all of a shorter one. */
function sampleOf(values: NumberArray | DiskArray): Int32Array {
  const sample = new Int32Array(Math.min(values.length, SAMPLE_SIZE));
  const stretch = values.length / sample.length;
  let [taken, start] = [0, 0];
  for (const piece of inPieces(values)) {
    const integers = asIntegers(piece);
    for (; taken < sample.length; taken++) {
      const turn = taken * GOLDEN_RATIO;
      const place = Math.floor((taken + turn - Math.floor(turn)) * stretch) - start;
      if (place >= integers.length) break;
      sample[taken] = integers[place];
    }
    start += integers.length;
  }
  return sample;
}

/** The values that recur, commonest first, and the share of the list that lies before each. */
function commonValues(values: NumberArray | DiskArray): { ranked: number[]; shareBefore: number[] } {
  const sample = sampleOf(values);
  const index = new PairIndex(sample.length);
  const counts = new Int32Array(sample.length);
  for (let at = 0; at < sample.length; at++) counts[index.add(sample[at], 0)]++;
  const recurring: number[] = [];
  for (let id = 0; id < index.size; id++) if (counts[id] > 1) recurring.push(id);
  recurring.sort((a, b) => counts[b] - counts[a]);
  const shareBefore = [0];
  for (const id of recurring) shareBefore.push(shareBefore[shareBefore.length - 1] + counts[id] / sample.length);
  return { ranked: recurring.map((id) => index.pairs[2 * id]), shareBefore };
}

/** The width of the first level in the cheapest packing of the values from a rank on; none if plain codes are best. */
function cheapest(length: number, plainBits: number, shareBefore: number[], levels: number, rank = 0) {
  const left = length * (1 - shareBefore[rank]);
  let best: { bits?: number; cost: number } = { cost: left * plainBits };
  for (let bits = 1; levels > 0 && bits <= MOST_COMMON_BITS; bits++) {
    const end = Math.min(rank + 2 ** bits - 1, shareBefore.length - 1);
    const own = left * (bits + LEVEL_BITS_A_VALUE) + WORD_BITS * (end - rank) + HEADING_BITS;
    const cost = own + cheapest(length, plainBits, shareBefore, levels - 1, end).cost;
    if (cost < best.cost) best = { bits, cost };
  }
  return best;
}

function packByRank<D extends DiskArray>(
  values: NumberArray | D,
  common: Int32Array,
  bits: number,
  levels: number,
): PackedIntegers<D> {
  const index = new PairIndex(4 * common.length);
  for (const value of common) index.add(value, 0);
  const rest = new Column(Int32Array, values.length, diskOf<D>(values));
  const codes = writeCodes<D>(values, bits, (piece) => {
    const [ranks, others] = [new Int32Array(piece.length), new Int32Array(piece.length)];
    let count = 0;
    for (let at = 0; at < piece.length; at++) {
      const rank = index.find(piece[at], 0);
      ranks[at] = rank < 0 ? common.length : rank;
      if (rank < 0) others[count++] = piece[at];
    }
    rest.append(others.subarray(0, count));
    return ranks;
  });
  return { length: values.length, bits, codes, common, rest: packIntegers<D>(rest.build(), levels - 1) };
}

function rangeOf(values: NumberArray | DiskArray): { least: number; most: number } {
  let least = values.length > 0 ? asIntegers(values.subarray(0, 1))[0] : 0;
  let most = least;
  for (const piece of inPieces(values)) {
    const integers = asIntegers(piece);
    for (let at = 0; at < integers.length; at++) {
      least = Math.min(least, integers[at]);
      most = Math.max(most, integers[at]);
    }
  }
  return { least, most };
}

function offsetsFrom(least: number, values: Int32Array): Int32Array {
  const offsets = new Int32Array(values.length);
  for (let at = 0; at < values.length; at++) offsets[at] = values[at] - least;
  return offsets;
}

/** The values are at most 32 bits wide. They are read in pieces, so they may lie on disk. */
export function packIntegers<D extends DiskArray = never>(
  values: NumberArray | NoInfer<D>,
  levels: number = MOST_LEVELS,
): PackedIntegers<D> {
  const { length } = values;
  const { least, most } = rangeOf(values);
  const plainBits = WORD_BITS - Math.clz32(most - least);
  const { ranked, shareBefore } = commonValues(values);
  const { bits } = cheapest(length, plainBits, shareBefore, levels);
  if (bits) return packByRank<D>(values, Int32Array.from(ranked.slice(0, 2 ** bits - 1)), bits, levels);
  return {
    length,
    bits: plainBits,
    codes: writeCodes<D>(values, plainBits, (piece) => offsetsFrom(least, piece)),
    least,
  };
}
