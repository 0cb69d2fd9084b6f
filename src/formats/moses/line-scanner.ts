import { InputError } from '../../core/errors.js';
import { inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';

const SPACE = 32;
const BAR = 124;
const AMPERSAND = 38;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LETTER_E = 101;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Digits that a double holds exactly. */
const EXACT_DIGITS = 15;

/** Steps through the items of a Moses table's lines. A model has a hundred megabytes of them, so none is split. */
export class LineScanner {
  text = '';
  /** The current item is `text[start .. end)`. */
  start = 0;
  end = 0;
  /** Two hashes of the words so far, which together name a pair in both tables. */
  firstHash = 0;
  secondHash = 0;
  hasAmpersand = false;
  private line = 0;

  constructor(private readonly path: string) {}

  async eachLine(options: TextOptions, visit: () => void): Promise<void> {
    for await (const lines of readLineBatches(this.path, options)) {
      for (const text of lines) {
        this.line++;
        this.text = text;
        this.end = this.firstHash = this.secondHash = 0;
        if (this.skipSpaces() < text.length) visit();
      }
    }
  }

  fault(message: string): InputError {
    return new InputError(message, { file: inputName(this.path), line: this.line });
  }

  /** Moves to the field's next word. At the end of the field, steps over its `|||` and answers false. */
  nextWord(): boolean {
    const { text } = this;
    const more = this.startItem();
    let first = Math.imul(this.firstHash ^ SPACE, 0x01000193);
    let second = Math.imul(this.secondHash + SPACE, 0x9e3779b1);
    this.hasAmpersand = false;
    let at = this.end;
    for (; more && at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code <= SPACE && isSpace(code)) break;
      if (code === AMPERSAND) this.hasAmpersand = true;
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second + code, 0x9e3779b1) ^ (second >>> 15);
    }
    this.firstHash = first;
    this.secondHash = second;
    this.end = at;
    return more;
  }

  /** Moves to the field's next item, as `nextWord` does, but leaves reading it to the caller. */
  startItem(): boolean {
    const { text } = this;
    const at = this.skipSpaces();
    this.start = at;
    if (at === text.length) return false;
    if (text.charCodeAt(at) !== BAR || !text.startsWith('|||', at)) return true;
    this.end += 3;
    return false;
  }

  /** Reads the started item, which must be a number that is not negative. */
  number(): number {
    const { text } = this;
    let digits = 0;
    let digitCount = 0;
    let decimals = -1;
    let at = this.start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        digits = digits * 10 + (code - ZERO);
        digitCount++;
        if (decimals >= 0) decimals++;
      } else if (code === POINT && decimals < 0) decimals = 0;
      else break;
    }
    this.end = at;
    if (decimals < 0) decimals = 0;
    if (at + 2 < text.length && text.charCodeAt(at) === LETTER_E && text.charCodeAt(at + 1) === MINUS) {
      this.end += 2;
      decimals += this.wholeNumber();
    }
    const plain = digitCount > 0 && digitCount <= EXACT_DIGITS && decimals < POWERS_OF_TEN.length;
    if (plain && this.atItemEnd()) return digits / POWERS_OF_TEN[decimals];
    while (!this.atItemEnd()) this.end++;
    const value = Number(this.item());
    if (value >= 0 && value < Number.POSITIVE_INFINITY) return value;
    throw this.fault(`"${this.item().slice(0, 40)}" is not a probability or a count.`);
  }

  /** Reads the started item as a link inside a pair of the given lengths. */
  link(sourceLength: number, targetLength: number): [number, number] {
    const source = this.wholeNumber();
    const target = this.text.charCodeAt(this.end++) === MINUS ? this.wholeNumber() : Number.NaN;
    if (source < sourceLength && target < targetLength && this.atItemEnd()) return [source, target];
    throw this.fault('the fourth field must hold links that fit the pair, as in "0-0 1-2".');
  }

  item(): string {
    return this.text.slice(this.start, this.end);
  }

  /** NaN if there is no digit. */
  private wholeNumber(): number {
    const { text, end: start } = this;
    let value = 0;
    for (; this.end < text.length; this.end++) {
      const digit = text.charCodeAt(this.end) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    return this.end > start ? value : Number.NaN;
  }

  private atItemEnd(): boolean {
    return this.end >= this.text.length || isSpace(this.text.charCodeAt(this.end));
  }

  private skipSpaces(): number {
    while (this.end < this.text.length && isSpace(this.text.charCodeAt(this.end))) this.end++;
    return this.end;
  }
}

const isSpace = (code: number): boolean => code === SPACE || code === 9;
