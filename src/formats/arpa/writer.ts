import { withCapacity } from '../../core/arrays.js';
import { type Executor, inlineExecutor, type Task } from '../../core/executor.js';
import { type Rows, rowsOf } from '../../core/rows.js';
import { ByteLender, type LentBytes } from '../../io/lent-bytes.js';
import { writeTextFile } from '../../io/text-output.js';
import * as layout from '../../lm/context-records.js';
import { type LanguageModelData, MAX_ORDER, type TextLanguageModel } from '../../lm/language-model.js';
import * as walking from '../../lm/ngram-walker.js';
import { LANGUAGE_MODEL_FORMAT } from '../../store/formats.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { escapeArpaWord, MARKER_SPELLINGS } from './words.js';

export interface ArpaWriteOptions {
  /** Applies another tool's escaping, such as Moses's. */
  readonly spellWord?: (word: string) => string;
  readonly executor?: Executor;
}

const [TAB, LINE_FEED, MINUS, POINT, ZERO] = [...'\t\n-.0'].map((text) => text.charCodeAt(0));
// Module-level copies are folded into the compiled loop; imported bindings are loaded on every use.
const { WORD, PROBABILITY, UNITS_PER_LOG10: UNITS } = layout;
const { NGRAM_BACKOFF, PREFIX, NGRAM_FIELDS } = walking;
const LINES_PER_SHARD = 80_000;
/** So few are printed sooner than threads would start. */
const MOST_SECTIONS_WITHOUT_THREADS = 12;
const LINES_PER_PIECE = 50_000;
/** Two numbers, their separators, and what a copy may write past its end. */
const SPARE_BYTES = 48;
/** Words are copied in steps of this many bytes, which most need only one of. */
const COPY_BYTES = 12;

/** Each number below 10,000 as its four digits, the first in the lowest byte. */
const DIGITS = Int32Array.from({ length: 10_000 }, (_, value) =>
  [1, 10, 100, 1000].reduce((packed, place) => (packed << 8) | (ZERO + (Math.floor(value / place) % 10)), 0),
);

interface SpelledModel {
  readonly model: LanguageModelData;
  /** By id: the word and a space, in UTF-8. A last row leaves room for the longest copy. */
  readonly spellings: Rows<Uint8Array>;
}

/** Share `first` of `step` shares of the n-grams of one order. */
interface Section {
  readonly order: number;
  readonly first: number;
  readonly step: number;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

class SectionPrinter {
  private readonly walker: walking.NgramWalker;
  private readonly lender = new ByteLender();
  private readonly spellings: DataView;
  private readonly offsets: Uint32Array;
  private bytes: Uint8Array = new Uint8Array();
  private output: DataView = viewOf(this.bytes);
  /** By place in the current line, from 1: where a word's spelling starts, and its length. */
  private readonly words = new Int32Array(2 * (MAX_ORDER + 1));
  private readonly modelOrder: number;

  constructor({ model, spellings }: SpelledModel) {
    this.walker = new walking.NgramWalker(model);
    this.spellings = viewOf(spellings.values);
    this.offsets = spellings.offsets;
    this.modelOrder = model.order;
  }

  /** In pieces, since the lines of a common word may be more than a buffer holds. */
  print({ order, first, step }: Section): LentBytes[] {
    const end = this.walker.walk(order, first, step);
    const pieces: LentBytes[] = [];
    for (let from = 0; from < end; from += NGRAM_FIELDS * LINES_PER_PIECE) {
      const size = this.printLines(order, from, Math.min(end, from + NGRAM_FIELDS * LINES_PER_PIECE));
      pieces.push(this.lender.lend(this.bytes.subarray(0, size)));
    }
    return pieces;
  }

  /** Prints a run of the walker's n-grams at the start of `bytes`, and gives their size. */
  private printLines(order: number, from: number, to: number): number {
    const { spellings, offsets, words } = this;
    const { levels } = this.walker;
    const ngrams = levels[order];
    let output = this.output;
    let room = this.bytes.length;
    let at = 0;
    for (let ngram = from; ngram < to; ngram += NGRAM_FIELDS) {
      let most = at + SPARE_BYTES;
      for (let length = order, entry = ngram; length > 0; length--) {
        const level = levels[length];
        const word = level[entry + WORD];
        words[2 * length] = offsets[word];
        words[2 * length + 1] = offsets[word + 1] - offsets[word];
        most += words[2 * length + 1];
        entry = level[entry + PREFIX];
      }
      if (most > room) {
        this.bytes = withCapacity(this.bytes, most);
        output = this.output = viewOf(this.bytes);
        room = this.bytes.length;
      }
      at = printUnits(ngrams[ngram + PROBABILITY], output, at);
      output.setUint8(at++, TAB);
      for (let i = 1; i <= order; i++) {
        const start = words[2 * i];
        const length = words[2 * i + 1];
        for (let done = 0; done < length; done += COPY_BYTES) {
          output.setInt32(at + done, spellings.getInt32(start + done, true), true);
          output.setInt32(at + done + 4, spellings.getInt32(start + done + 4, true), true);
          output.setInt32(at + done + 8, spellings.getInt32(start + done + 8, true), true);
        }
        at += length;
      }
      if (order < this.modelOrder) {
        output.setUint8(at - 1, TAB);
        at = printUnits(ngrams[ngram + NGRAM_BACKOFF], output, at) + 1;
      }
      output.setUint8(at - 1, LINE_FEED);
    }
    return at;
  }
}

/** Prints a logarithm with its seven decimals, and gives the place after it. */
function printUnits(units: number, output: DataView, start: number): number {
  let at = start;
  if (units < 0) output.setUint8(at++, MINUS);
  const size = Math.abs(units) | 0;
  const whole = (size / UNITS) | 0;
  const digits = whole < 10 ? 1 : whole < 100 ? 2 : 3;
  output.setInt32(at, DIGITS[whole] >> (32 - 8 * digits), true);
  at += digits;
  if (size === 0) return at;
  const fraction = size - whole * UNITS;
  const high = (fraction / 10_000) | 0;
  output.setInt32(at, (DIGITS[high] & ~0xff) | POINT, true);
  output.setInt32(at + 4, DIGITS[fraction - 10_000 * high], true);
  return at + 8;
}

export const printingTask: Task<SpelledModel, readonly Section[], (string | LentBytes)[]> = {
  label: 'Writing n-grams',
  local: true,
  prepare(source) {
    const printer = new SectionPrinter(source);
    const heading = ({ order, first }: Section): string => (first === 0 ? `\n\\${order}-grams:\n` : '');
    return (sections) => sections.flatMap((section) => [heading(section), ...printer.print(section)]);
  },
};

/** The text of an ARPA file, in pieces. */
export async function* arpaText(
  { vocabulary, model }: TextLanguageModel,
  { spellWord = (word) => word, executor = inlineExecutor }: ArpaWriteOptions = {},
): AsyncGenerator<string | LentBytes> {
  const { sentenceStart, sentenceEnd, unknown } = MARKER_SPELLINGS;
  const words = new Vocabulary(vocabulary).words().map((word) => escapeArpaWord(spellWord(word)));
  const spellings = rowsOf(
    Uint8Array,
    [...words, sentenceStart, sentenceEnd, unknown, ' '.repeat(COPY_BYTES)].map((text) => Buffer.from(`${text} `)),
  );
  const sections = model.ngramCounts.flatMap((count, n) => {
    const step = Math.max(1, Math.ceil(count / LINES_PER_SHARD));
    return Array.from({ length: step }, (_, first): Section => ({ order: n + 1, first, step }));
  });
  const shards = sections.length <= MOST_SECTIONS_WITHOUT_THREADS ? [sections] : sections.map((section) => [section]);
  yield `\\data\\\n${model.ngramCounts.map((count, n) => `ngram ${n + 1}=${count}\n`).join('')}`;
  for await (const pieces of executor.map(printingTask, { model, spellings }, shards)) yield* pieces;
  yield '\n\\end\\\n';
}

/** Writes a language model as an ARPA file. */
export function writeArpa(path: string, model: TextLanguageModel, options: ArpaWriteOptions = {}): Promise<void> {
  return writeTextFile(path, arpaText(model, options), { kind: LANGUAGE_MODEL_FORMAT.kind });
}
