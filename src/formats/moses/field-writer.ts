import type { ScoreColumn } from '../../phrases/phrase-table.js';
import { ITEM_BYTES, LineWriter } from '../line-writer.js';

const [SPACE, PLUS, MINUS, POINT, ZERO, LETTER_E] = Buffer.from(' +-.0e');
const SEPARATOR = Buffer.from('||| ').readInt32LE();
const SIGNIFICANT_DIGITS = 6;
/** Covers every power of ten that scaling a stored score can need. */
const LARGEST_POWER = 100;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * LARGEST_POWER }, (_, at) => 10 ** (at - LARGEST_POWER));
/** Most scores are a few simple fractions, so their text is cached: three chunks and a length in each slot. */
const CACHED_SCORES = 1 << 12;

/** Prints the fields of a Moses table's lines. The caller reserves room for separators, links and counts. */
export class FieldWriter extends LineWriter {
  private readonly cachedLogs = new Float64Array(CACHED_SCORES).fill(Number.NaN);
  private readonly cachedText = new Int32Array(4 * CACHED_SCORES);

  separator(): void {
    this.view.setInt32(this.length, SEPARATOR, true);
    this.length += 4;
  }

  link(source: number, target: number): void {
    this.integer(source, MINUS);
    this.integer(target, SPACE);
  }

  count(value: number): void {
    if (value === (value | 0)) this.integer(value | 0, SPACE);
    else this.decimal(value, Math.log(value));
  }

  /** One row of columns that hold natural logs, in steps of `unit`. */
  scores(columns: readonly ScoreColumn[], row: number, unit: number): void {
    this.reserve(ITEM_BYTES * columns.length);
    const { view, cachedText, cachedLogs } = this;
    for (let column = 0; column < columns.length; column++) {
      const log = columns[column][row] * unit;
      const slot = (log * 0x100000) & (CACHED_SCORES - 1);
      const start = this.length;
      if (cachedLogs[slot] === log) {
        view.setInt32(start, cachedText[4 * slot], true);
        view.setInt32(start + 4, cachedText[4 * slot + 1], true);
        view.setInt32(start + 8, cachedText[4 * slot + 2], true);
        this.length = start + cachedText[4 * slot + 3];
      } else {
        this.decimal(Math.exp(log), log);
        for (let i = 0; i < 3; i++) cachedText[4 * slot + i] = view.getInt32(start + 4 * i, true);
        cachedText[4 * slot + 3] = this.length - start;
        cachedLogs[slot] = log;
      }
    }
  }

  /** A positive number as C's `%g` prints it. */
  private decimal(value: number, log: number): void {
    let exponent = Math.floor(log * Math.LOG10E) | 0;
    let digits = (value * POWERS_OF_TEN[LARGEST_POWER + SIGNIFICANT_DIGITS - 1 - exponent] + 0.5) | 0;
    if (digits >= 10 ** SIGNIFICANT_DIGITS) {
      digits = (digits / 10) | 0;
      exponent++;
    }
    const scientific = exponent < -4 || exponent >= SIGNIFICANT_DIGITS;
    const whole = scientific || exponent < 0 ? 1 : exponent + 1;
    let width = scientific || exponent >= 0 ? SIGNIFICANT_DIGITS : SIGNIFICANT_DIGITS - exponent;
    for (; width > whole && digits % 10 === 0; width--) digits = (digits / 10) | 0;
    this.digits(digits, width, whole);
    if (scientific) {
      this.bytes[this.length++] = LETTER_E;
      this.bytes[this.length++] = exponent < 0 ? MINUS : PLUS;
      this.digits(Math.abs(exponent), 2, 2);
    }
    this.bytes[this.length++] = SPACE;
  }

  private integer(value: number, after: number): void {
    if (value < 10) this.bytes[this.length++] = ZERO + value;
    else {
      let width = 2;
      for (let limit = 100; limit <= value; limit *= 10) width++;
      this.digits(value, width, width);
    }
    this.bytes[this.length++] = after;
  }

  /** Exactly `width` digits, with a point after the first `whole` of them unless that is all. */
  private digits(value: number, width: number, whole: number): void {
    const { bytes } = this;
    this.length += whole < width ? width + 1 : width;
    let at = this.length;
    let rest = value | 0;
    for (let place = width; place > 0; place--) {
      if (place === whole && whole < width) bytes[--at] = POINT;
      const tens = (rest / 10) | 0;
      bytes[--at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
  }
}
