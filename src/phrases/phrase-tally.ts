import { withCapacity } from '../core/arrays.js';

/** A phrase is a (position, length) in the text, so counting copies no words. */
export function hashPhrase(tokens: Int32Array, position: number, length: number): number {
  let hash = length;
  for (let at = position; at < position + length; at++) {
    hash = Math.imul(hash ^ tokens[at], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

export function samePhrase(tokens: Int32Array, first: number, second: number, length: number): boolean {
  // Each alignment that yields an instance yields it at the same place.
  if (first === second) return true;
  for (let i = 0; i < length; i++) if (tokens[first + i] !== tokens[second + i]) return false;
  return true;
}

/** The fields that every record of a `PhraseTally` starts with. */
export const HASH = 0;
export const POSITION = 1;
export const LENGTH = 2;
export const KEY_FIELDS = 3;

const FIRST_SLOTS = 8;

/** A tally that is complete, in a form that threads can share. */
export interface PhraseRecords {
  readonly width: number;
  readonly records: Int32Array;
  /** Open addressing, at most half full. A slot holds a record's number plus 1, or 0 when free. */
  readonly slots: Int32Array;
}

/** A record of `width` integers for each distinct phrase of a text. Records are addressed by their first field. */
export class PhraseTally {
  records: Int32Array;
  /** The address after the last record. */
  end: number;
  private readonly width: number;
  private slots: Int32Array;
  /** Only `slots[0 .. mask]` is in use, so that a small tally stays in the cache after a large one. */
  private mask: number;

  constructor(
    private readonly tokens: Int32Array,
    {
      width,
      records = new Int32Array(),
      slots = new Int32Array(FIRST_SLOTS),
    }: Partial<PhraseRecords> & { width: number },
  ) {
    this.width = width;
    this.records = records;
    this.end = records.length;
    this.slots = slots;
    this.mask = slots.length - 1;
  }

  get size(): number {
    return this.end / this.width;
  }

  /** The phrase's record, or a negative number. */
  find(hash: number, position: number, length: number): number {
    return (this.slots[this.slotOf(hash, position, length)] - 1) * this.width;
  }

  /** The phrase's record; a new one has zeros after its key. */
  add(position: number, length: number): number {
    const { width } = this;
    const hash = hashPhrase(this.tokens, position, length);
    const slot = this.slotOf(hash, position, length);
    if (this.slots[slot] !== 0) return (this.slots[slot] - 1) * width;
    const at = this.end;
    this.end += width;
    if (this.end > this.records.length) this.records = withCapacity(this.records, this.end);
    const { records } = this;
    records[at + HASH] = hash;
    records[at + POSITION] = position;
    records[at + LENGTH] = length;
    for (let field = KEY_FIELDS; field < width; field++) records[at + field] = 0;
    const size = (this.end / width) | 0;
    this.slots[slot] = size;
    if (2 * size > this.mask) {
      this.mask = 4 * this.mask + 3;
      this.slots = withCapacity(this.slots, this.mask + 1);
      this.slots.fill(0, 0, this.mask + 1);
      indexRecords(records, this.end, width, this.slots, this.mask);
    }
    return at;
  }

  clear(): void {
    this.end = 0;
    this.mask = FIRST_SLOTS - 1;
    for (let slot = 0; slot < FIRST_SLOTS; slot++) this.slots[slot] = 0;
  }

  private slotOf(hash: number, position: number, length: number): number {
    const { slots, records, mask, width } = this;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return slot;
      const at = (slots[slot] - 1) * width;
      if (records[at + HASH] !== hash || records[at + LENGTH] !== length) continue;
      if (samePhrase(this.tokens, records[at + POSITION], position, length)) return slot;
    }
  }
}

/** Enters the records of distinct phrases into free slots. */
export function indexRecords(records: Int32Array, end: number, width: number, slots: Int32Array, mask: number): void {
  for (let at = 0, number = 1; at < end; at += width, number++) {
    let slot = records[at + HASH] & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = number;
  }
}
