import { sharedCopy, withCapacity } from '../core/arrays.js';

/** Words numbered from 0, in a form that needs no parsing after loading. No word or id is reserved. */
export interface VocabularyData {
  /** The UTF-16 code units of every word, in id order. */
  readonly units: Uint16Array;
  /** Word `id` is `units[offsets[id] .. offsets[id + 1])`. */
  readonly offsets: Uint32Array;
  /** Open addressing, at most half full. A slot holds an id plus 1, or 0 when free. */
  readonly slots: Int32Array;
}

export const UNKNOWN_WORD = -1;

const LEAST_SLOTS = 16;
const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Keeps `fromCharCode` well under the engine's limit on arguments. */
const UNITS_PER_CALL = 8192;

export function vocabularySize(data: VocabularyData): number {
  return data.offsets.length - 1;
}

export function decodeUnits(units: Uint16Array, start: number, end: number): string {
  let text = '';
  for (let at = start; at < end; at += UNITS_PER_CALL) {
    text += Reflect.apply(String.fromCharCode, null, units.subarray(at, Math.min(end, at + UNITS_PER_CALL)));
  }
  return text;
}

/** One word, for when too few are needed to pay for a `Vocabulary`'s cache. */
export function decodeWord(units: Uint16Array, offsets: Uint32Array, id: number): string {
  return decodeUnits(units, offsets[id], offsets[id + 1]);
}

/** The `slots` of a vocabulary. */
export function indexWords(units: Uint16Array, offsets: Uint32Array): Int32Array {
  const count = offsets.length - 1;
  const slots = new Int32Array(Math.max(LEAST_SLOTS, 2 ** Math.ceil(Math.log2(2 * count))));
  const mask = slots.length - 1;
  for (let id = 0; id < count; id++) {
    let hash = FNV_BASIS;
    for (let at = offsets[id]; at < offsets[id + 1]; at++) hash = Math.imul(hash ^ units[at], FNV_PRIME);
    let slot = (hash ^ (hash >>> 16)) & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = id + 1;
  }
  return slots;
}

/** Words by their ids, and ids by their words. */
export class Vocabulary {
  protected units: Uint16Array;
  protected offsets: Uint32Array;
  protected slots: Int32Array;
  protected count: number;
  private decoded: string[] | undefined;

  constructor(data: VocabularyData) {
    this.units = data.units;
    this.offsets = data.offsets;
    this.slots = data.slots;
    this.count = vocabularySize(data);
  }

  get size(): number {
    return this.count;
  }

  /** The id of `text[start .. end)`, or `UNKNOWN_WORD`. */
  idOf(text: string, start = 0, end: number = text.length): number {
    return this.slots[this.slotOf(text, start, end)] - 1;
  }

  wordOf(id: number): string {
    this.decoded ??= new Array(this.count);
    this.decoded[id] ??= decodeWord(this.units, this.offsets, id);
    return this.decoded[id];
  }

  wordsOf(ids: ArrayLike<number>): string[] {
    const words: string[] = [];
    for (let i = 0; i < ids.length; i++) words.push(this.wordOf(ids[i]));
    return words;
  }

  /** Every word, in id order. */
  words(): string[] {
    return Array.from({ length: this.count }, (_, id) => this.wordOf(id));
  }

  protected slotOf(text: string, start: number, end: number): number {
    const { units, offsets, slots } = this;
    const mask = slots.length - 1;
    let hash = FNV_BASIS;
    for (let i = start; i < end; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
    for (let slot = (hash ^ (hash >>> 16)) & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot];
      if (entry === 0) return slot;
      const shift = offsets[entry - 1] - start;
      if (offsets[entry] - shift !== end) continue;
      let i = start;
      while (i < end && units[shift + i] === text.charCodeAt(i)) i++;
      if (i === end) return slot;
    }
  }
}

export class VocabularyBuilder extends Vocabulary {
  /** Starts empty, or from a copy of `base`, whose ids stay as they are. */
  constructor(base?: VocabularyData) {
    super({
      units: new Uint16Array(base?.units ?? []),
      offsets: new Uint32Array(base?.offsets ?? [0]),
      slots: base ? new Int32Array(base.slots) : new Int32Array(LEAST_SLOTS),
    });
  }

  /** The id of `text[start .. end)`; a new word gets the next one. */
  add(text: string, start = 0, end: number = text.length): number {
    const slot = this.slotOf(text, start, end);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    const id = this.count++;
    const shift = this.offsets[id] - start;
    this.units = withCapacity(this.units, shift + end);
    this.offsets = withCapacity(this.offsets, id + 2);
    for (let i = start; i < end; i++) this.units[shift + i] = text.charCodeAt(i);
    this.offsets[id + 1] = shift + end;
    this.slots[slot] = id + 1;
    if (2 * this.count > this.slots.length)
      this.slots = indexWords(this.units, this.offsets.subarray(0, this.count + 1));
    return id;
  }

  /** The words so far, in shared memory. */
  build(): VocabularyData {
    return {
      units: sharedCopy(this.units.subarray(0, this.offsets[this.count])),
      offsets: sharedCopy(this.offsets.subarray(0, this.count + 1)),
      slots: sharedCopy(this.slots),
    };
  }
}
