/**
 * Tries many patterns, with `*` for any run of characters, in one reading of each text. This is Shift-And matching
 * (Baeza-Yates and Gonnet 1992). A pattern has one bit for its start and one for each of its characters, and a bit of the
 * state is set while the text so far fits the pattern up to there. A bit that a star follows loops: it stays set.
 */
import { KernelHeap } from '../../core/kernel-heap.js';
import { runningTotals } from '../../core/rows.js';
import { wasm } from './globs.kernel.generated.js';
import { WILDCARD } from './patterns.js';

/** Texts, with their UTF-16 units packed. */
export interface TextList {
  readonly texts: readonly string[];
  readonly offsets: Uint32Array;
  readonly units: Uint16Array;
}

export function textList(texts: readonly string[]): TextList {
  const joined = texts.join('');
  const units = new Uint16Array(joined.length);
  for (let at = 0; at < units.length; at++) units[at] = joined.charCodeAt(at);
  return { texts, offsets: runningTotals(texts.map((text) => text.length)), units };
}

/** The sets of bits, in the kernel's order. The first set of letters is empty, for the units that no pattern has. */
const STARTS = 0;
const LOOPS = 1;
const ENDS = 2;
const LETTERS = 4;
const VECTOR_BYTES = 16;

interface Automaton {
  readonly sets: Uint8Array;
  readonly setBytes: number;
  readonly setOfUnit: Uint16Array;
  /** For each pattern's last bit, its bit in a mask. */
  readonly flags: Int32Array;
}

function automatonOf(patterns: readonly string[]): Automaton {
  const split = patterns.map((pattern) => pattern.split(WILDCARD).map((piece) => piece.replaceAll('\\*', '*')));
  const units = split.flat().join('').split('');
  const distinct = [...new Set(units)];
  const setOfUnit = new Uint16Array(2 ** 16);
  for (const [at, unit] of distinct.entries()) setOfUnit[unit.charCodeAt(0)] = at + 1;
  const flags = new Int32Array(units.length + patterns.length);
  const setBytes = VECTOR_BYTES * Math.ceil(flags.length / (8 * VECTOR_BYTES));
  const sets = new Uint8Array((LETTERS + 1 + distinct.length) * setBytes);
  const include = (set: number, bit: number): void => {
    sets[set * setBytes + (bit >> 3)] |= 1 << (bit & 7);
  };
  let bit = -1;
  for (const [place, pieces] of split.entries()) {
    include(STARTS, ++bit);
    for (const [at, piece] of pieces.entries()) {
      if (at > 0) include(LOOPS, bit);
      for (const unit of piece.split('')) include(LETTERS + setOfUnit[unit.charCodeAt(0)], ++bit);
    }
    include(ENDS, bit);
    flags[bit] = 1 << (place % 32);
  }
  return { sets, setBytes, setOfUnit, flags };
}

let heap: KernelHeap<'matchTexts'> | undefined;

/** A mask for each text, in which bit `i` modulo 32 is set if pattern `i` fits the whole text. `\*` is a star itself. */
export function matchGlobs(patterns: readonly string[], { texts, offsets, units }: TextList): Int32Array {
  const { sets, setBytes, setOfUnit, flags } = automatonOf(patterns);
  heap ??= new KernelHeap(wasm);
  heap.top = heap.kernel.heapStart();
  const masks = heap.take(texts.length * Int32Array.BYTES_PER_ELEMENT);
  const automaton = [heap.put(sets), setBytes, heap.put(setOfUnit), heap.put(flags)];
  heap.kernel.matchTexts(texts.length, heap.put(offsets), heap.put(units), masks, ...automaton);
  return heap.ints(masks, texts.length).slice();
}
