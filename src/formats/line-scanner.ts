import type { InputError } from '../core/errors.js';
import { faultIn, readLineRuns, type TextOptions } from '../io/text-input.js';

const TAB = 9;
const RETURN = 13;
const SPACE = 32;
export const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LETTER_E = 101;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Digits that a double holds exactly. */
const EXACT_DIGITS = 15;

export const isGap = (code: number): boolean => code <= SPACE && (code === SPACE || code === TAB || code === RETURN);

/** Steps through the words and numbers of a file's lines. A model has a hundred megabytes of them, so none is split. */
export class LineScanner {
  text = '';
  /** The current item is `text[start .. end)`, in a line that ends at `lineEnd`. */
  start = 0;
  end = 0;
  protected lineEnd = 0;
  private line = 0;

  constructor(private readonly path: string) {}

  /** Visits each line that is not blank. */
  async eachLine(options: TextOptions, visit: () => void): Promise<void> {
    for await (const run of readLineRuns(this.path, options)) {
      // Joining gives a flat string, which is much faster to scan than a slice of another.
      this.text = [run, '\n'].join('');
      for (this.end = 0; this.end < this.text.length; this.end = this.lineEnd + 1) {
        this.line++;
        this.lineEnd = this.text.indexOf('\n', this.end);
        if (this.startItem()) visit();
      }
    }
  }

  fault(message: string): InputError {
    return faultIn(this.path, message, this.line);
  }

  /** Moves to the start of the line's next item, if there is one, and leaves reading it to the caller. */
  startItem(): boolean {
    const { text, lineEnd } = this;
    let at = this.end;
    while (at < lineEnd && isGap(text.charCodeAt(at))) at++;
    this.start = this.end = at;
    return at < lineEnd;
  }

  /** Moves over the line's next item, if there is one. */
  nextItem(): boolean {
    const hasItem = this.startItem();
    this.finishItem();
    return hasItem;
  }

  /** Reads the started item as a number, or NaN. Plain decimals, which nearly all are, are read in place. */
  number(): number {
    const { text, lineEnd } = this;
    const isNegative = text.charCodeAt(this.start) === MINUS;
    let digits = 0;
    let digitCount = 0;
    let decimals = -1;
    let at = isNegative ? this.start + 1 : this.start;
    for (; at < lineEnd; at++) {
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
    if (at + 2 < lineEnd && text.charCodeAt(at) === LETTER_E && text.charCodeAt(at + 1) === MINUS) {
      this.end += 2;
      decimals += this.wholeNumber();
    }
    const plain = digitCount > 0 && digitCount <= EXACT_DIGITS && decimals < POWERS_OF_TEN.length;
    if (plain && this.atItemEnd()) return (isNegative ? -digits : digits) / POWERS_OF_TEN[decimals];
    this.finishItem();
    return Number(this.item());
  }

  item(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The line from the current item on. */
  rest(): string {
    return this.text.slice(this.start, this.lineEnd).trim();
  }

  /** NaN if there is no digit. */
  protected wholeNumber(): number {
    const { text, end: start } = this;
    let value = 0;
    for (; this.end < this.lineEnd; this.end++) {
      const digit = text.charCodeAt(this.end) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    return this.end > start ? value : Number.NaN;
  }

  protected atItemEnd(): boolean {
    return this.end >= this.lineEnd || isGap(this.text.charCodeAt(this.end));
  }

  private finishItem(): void {
    const { text, lineEnd } = this;
    let at = this.end;
    while (at < lineEnd && !isGap(text.charCodeAt(at))) at++;
    this.end = at;
  }
}
