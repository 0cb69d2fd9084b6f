import { isGap, LineScanner, MINUS } from '../line-scanner.js';

const SPACE = 32;
const BAR = 124;
const AMPERSAND = 38;

/** Steps through the fields of a Moses table's lines, which `|||` parts. */
export class TableScanner extends LineScanner {
  /** Two hashes of the line's words so far, which together name a pair in both tables. */
  firstHash = 0;
  secondHash = 0;
  hasAmpersand = false;

  startPair(): void {
    this.firstHash = this.secondHash = 0;
  }

  /** Moves to the field's next word. At the end of the field, steps over its `|||` and answers false. */
  nextWord(): boolean {
    const { text, lineEnd } = this;
    const more = this.startValue();
    let first = Math.imul(this.firstHash ^ SPACE, 0x01000193);
    let second = Math.imul(this.secondHash + SPACE, 0x9e3779b1);
    this.hasAmpersand = false;
    let at = this.end;
    for (; more && at < lineEnd; at++) {
      const code = text.charCodeAt(at);
      if (code <= SPACE && isGap(code)) break;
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
  startValue(): boolean {
    if (!this.startItem()) return false;
    if (this.text.charCodeAt(this.start) !== BAR || !this.text.startsWith('|||', this.start)) return true;
    this.end += 3;
    return false;
  }

  /** Reads the started item, which must be a number that is not negative. */
  amount(): number {
    const value = this.number();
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
}
