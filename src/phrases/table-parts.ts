/** A phrase table is scored in parts, each with all the source phrases that start with some words. */
import { withCapacity } from '../core/arrays.js';
import { type Rows, runningTotals } from '../core/rows.js';
import type { ScoreColumn } from './phrase-table.js';

/** Rounded scores then run from -128 to 128. */
export const COMPACT_SCORE_UNIT = 1 / 256;

/** The fields of a source phrase in `TablePart.phrases`. */
export const LAST_WORD = 0;
export const PHRASE_LENGTH = 1;
export const PAIR_COUNT = 2;
export const PHRASE_FIELDS = 3;

export interface TablePart {
  /** Each phrase comes after the longer ones that start with it. */
  readonly phrases: Int32Array;
  readonly targets: Rows<Int32Array>;
  readonly links: Rows<Uint16Array>;
  readonly origins: Uint8Array;
  /** c(f,e), and then c(f) and c(e) unless the table is compact. */
  readonly counts: Float32Array[];
  /** The score columns, and then the reordering columns. */
  readonly scores: ScoreColumn[];
}

/** The fields of a pair in `TablePartWriter.numbers`, which its scores follow. */
export const PAIR_ORIGIN = 0;
export const PAIR_COUNTS = 1;
const TARGET_LENGTH = 4;
const LINK_COUNT = 5;
export const PAIR_SCORES = 6;

export class TablePartWriter {
  numbers: Float32Array = new Float32Array(1024);
  private phrases: Int32Array = new Int32Array(1024);
  private targetWords: Int32Array = new Int32Array(1024);
  private links: Uint16Array = new Uint16Array(1024);
  private phrasesEnd = 0;
  private targetsEnd = 0;
  private linksEnd = 0;
  private pairCount = 0;
  private pairsBeforePhrase = 0;
  private readonly width: number;

  constructor(
    private readonly columns: number,
    private readonly compact: boolean,
  ) {
    this.width = PAIR_SCORES + columns;
  }

  /** Adds a pair to the open phrase, and gives the place in `numbers` where the caller fills in the rest. */
  addPair(tokens: Int32Array, position: number, length: number, links: Int32Array, first: number, end: number): number {
    const at = this.width * this.pairCount++;
    if (at + this.width > this.numbers.length) this.numbers = withCapacity(this.numbers, at + this.width);
    if (this.targetsEnd + length > this.targetWords.length) {
      this.targetWords = withCapacity(this.targetWords, this.targetsEnd + length);
    }
    if (this.linksEnd + end - first > this.links.length)
      this.links = withCapacity(this.links, this.linksEnd + end - first);
    for (let i = 0; i < length; i++) this.targetWords[this.targetsEnd++] = tokens[position + i];
    for (let i = first; i < end; i++) this.links[this.linksEnd++] = links[i];
    this.numbers[at + TARGET_LENGTH] = length;
    this.numbers[at + LINK_COUNT] = end - first;
    return at;
  }

  /** Closes a phrase. It is dropped if neither it nor any longer phrase has a pair. */
  endPhrase(lastWord: number, length: number): void {
    const at = this.phrasesEnd;
    const pairs = this.pairCount - this.pairsBeforePhrase;
    if (pairs === 0 && (at === 0 || this.phrases[at - PHRASE_FIELDS + PHRASE_LENGTH] <= length)) return;
    this.phrasesEnd += PHRASE_FIELDS;
    if (this.phrasesEnd > this.phrases.length) this.phrases = withCapacity(this.phrases, this.phrasesEnd);
    this.phrases[at + LAST_WORD] = lastWord;
    this.phrases[at + PHRASE_LENGTH] = length;
    this.phrases[at + PAIR_COUNT] = pairs;
    this.pairsBeforePhrase = this.pairCount;
  }

  /** The part so far. The writer then starts the next one. */
  take(): TablePart {
    const { pairCount, compact } = this;
    const floats = (field: number): Float32Array => this.column(new Float32Array(pairCount), field);
    const part = {
      phrases: this.phrases.slice(0, this.phrasesEnd),
      targets: { offsets: runningTotals(floats(TARGET_LENGTH)), values: this.targetWords.slice(0, this.targetsEnd) },
      links: { offsets: runningTotals(floats(LINK_COUNT)), values: this.links.slice(0, this.linksEnd) },
      origins: new Uint8Array(floats(PAIR_ORIGIN)),
      counts: (compact ? [0] : [0, 1, 2]).map((index) => floats(PAIR_COUNTS + index)),
      scores: Array.from({ length: this.columns }, (_, index) =>
        compact ? this.roundedColumn(PAIR_SCORES + index) : floats(PAIR_SCORES + index),
      ),
    };
    this.phrasesEnd = this.targetsEnd = this.linksEnd = this.pairCount = this.pairsBeforePhrase = 0;
    return part;
  }

  private column(values: Float32Array, field: number): Float32Array {
    const { numbers, width } = this;
    for (let pair = 0; pair < values.length; pair++) values[pair] = numbers[pair * width + field];
    return values;
  }

  private roundedColumn(field: number): Int16Array {
    const { numbers, width } = this;
    const values = new Int16Array(this.pairCount);
    for (let pair = 0; pair < values.length; pair++) {
      values[pair] = Math.floor(numbers[pair * width + field] / COMPACT_SCORE_UNIT + 0.5);
    }
    return values;
  }
}
