/**
 * Reads Moses's text tables, whose lines may come in any order:
 *
 *     source ||| target ||| scores ||| 0-0 1-1 ||| c(e) c(f) c(f,e)
 *     source ||| target ||| M S D M S D
 *
 * A model has a hundred megabytes of them, so lines are scanned in place and never split.
 */
import { withCapacity } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { PairIndex } from '../core/pair-index.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { inputName, readLineBatches, type TextOptions } from '../io/text-input.js';
import {
  LOWEST_SCORE,
  MAX_PHRASE_LENGTH,
  type PhraseTableData,
  REORDERING_SCORES,
  type ReorderingModel,
  STANDARD_SCORES,
} from '../phrases/phrase-table.js';
import { PhraseTableBuilder } from '../phrases/table-builder.js';
import { VocabularyBuilder, type VocabularyData } from '../text/vocabulary.js';
import { unescapeMoses } from './moses-escape.js';

export interface MosesTableFiles {
  readonly phrases: string;
  readonly reordering?: string;
}

export interface MosesTableSource extends MosesTableFiles, TextOptions {
  /** Default: `word`. */
  readonly reorderingModel?: ReorderingModel;
  /** Words whose ids are to stay as they are. */
  readonly vocabularies?: Partial<Sides<VocabularyData>>;
  /** Turns `&apos;` and the like into characters. Default: true. */
  readonly unescape?: boolean;
}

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

/** Steps through the items of one line's fields. */
class LineScanner {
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

function readScores(scanner: LineScanner): number[] {
  const scores: number[] = [];
  while (scanner.startItem()) scores.push(Math.max(LOWEST_SCORE, Math.log(scanner.number())));
  return scores;
}

interface ReorderingEntries {
  /** By the scanner's two hashes. */
  readonly keys: PairIndex;
  readonly scores: Float32Array;
}

async function readReordering(path: string, options: TextOptions): Promise<ReorderingEntries> {
  const scanner = new LineScanner(path);
  const keys = new PairIndex();
  let scores: Float32Array = new Float32Array(1024);
  await scanner.eachLine(options, () => {
    while (scanner.nextWord());
    while (scanner.nextWord());
    const at = REORDERING_SCORES * keys.add(scanner.firstHash, scanner.secondHash);
    const values = readScores(scanner);
    if (values.length !== REORDERING_SCORES) {
      throw scanner.fault('a line must read "source ||| target ||| six scores" (msd-bidirectional-fe).');
    }
    scores = withCapacity(scores, at + REORDERING_SCORES);
    for (let i = 0; i < REORDERING_SCORES; i++) scores[at + i] = values[i];
  });
  return { keys, scores };
}

/** The first four columns get the standard names, and any others `score4`, `score5` and so on. */
export async function readMosesTables(input: MosesTableSource): Promise<PhraseTableData> {
  const { unescape: unescaping = true } = input;
  const entries = input.reordering === undefined ? undefined : await readReordering(input.reordering, input);
  const reorderingModel = entries && (input.reorderingModel ?? 'word');
  const vocabularies = {
    source: new VocabularyBuilder(input.vocabularies?.source),
    target: new VocabularyBuilder(input.vocabularies?.target),
  };
  const scanner = new LineScanner(input.phrases);
  const readPhrase = (vocabulary: VocabularyBuilder): number[] => {
    const words: number[] = [];
    while (scanner.nextWord()) {
      const escaped = unescaping && scanner.hasAmpersand;
      words.push(
        escaped
          ? vocabulary.add(unescapeMoses(scanner.item()))
          : vocabulary.add(scanner.text, scanner.start, scanner.end),
      );
    }
    if (words.length > MAX_PHRASE_LENGTH) throw scanner.fault(`a phrase has more than ${MAX_PHRASE_LENGTH} words.`);
    return words;
  };
  const reordering = new Array<number>(REORDERING_SCORES);
  let builder: PhraseTableBuilder | undefined;
  let columns = 0;
  await scanner.eachLine(input, () => {
    const source = readPhrase(vocabularies.source);
    const target = readPhrase(vocabularies.target);
    const entry = entries ? entries.keys.find(scanner.firstHash, scanner.secondHash) : -1;
    for (let i = 0; entries && i < REORDERING_SCORES; i++) {
      reordering[i] = entry < 0 ? 0 : entries.scores[entry * REORDERING_SCORES + i];
    }
    const scores = readScores(scanner);
    if (source.length === 0 || scores.length === 0)
      throw scanner.fault('a line must read "source ||| target ||| scores".');
    columns ||= scores.length;
    if (scores.length !== columns) throw scanner.fault(`there are ${scores.length} scores here, but ${columns} above.`);
    const links: [number, number][] = [];
    while (scanner.startItem()) links.push(scanner.link(source.length, target.length));
    const counts: number[] = [];
    while (scanner.startItem()) counts.push(scanner.number());
    const phraseCounts = counts.length >= 2 ? { target: counts[0], source: counts[1] } : undefined;
    builder ??= new PhraseTableBuilder(
      scores.map((_, column) => STANDARD_SCORES[column] ?? `score${column}`),
      reorderingModel,
    );
    builder.add({ source, target, scores, reordering, links, count: counts[2], phraseCounts });
  });
  if (!builder) throw new InputError('this phrase table is empty.', { file: inputName(input.phrases) });
  return builder.build(mapSides(vocabularies, (vocabulary) => vocabulary.build()));
}
