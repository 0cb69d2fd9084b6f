import { withCapacity } from '../core/arrays.js';
import { type Executor, inlineExecutor, type Task } from '../core/executor.js';
import { type Rows, rowsOf } from '../core/rows.js';
import { writeTextFile } from '../io/text-output.js';
import * as layout from '../lm/context-records.js';
import type { LanguageModelData, TextLanguageModel } from '../lm/language-model.js';
import { EMPTY_STATE, StateSpace } from '../lm/state-space.js';
import { Vocabulary } from '../text/vocabulary.js';
import { escapeArpaWord, MARKER_SPELLINGS } from './arpa-words.js';

export interface ArpaWriteOptions {
  /** Applies another tool's escaping, such as Moses's. */
  readonly spellWord?: (word: string) => string;
  readonly executor?: Executor;
}

const { BACKOFF, SHAPE, HEADER_SIZE, LENGTH_MASK, WORD, PROBABILITY, NEXT, SLOT_SIZE, FREE_SLOT } = layout;
const { DECIMALS, UNITS_PER_LOG10, recordEnd } = layout;
const [TAB, LINE_FEED, SPACE, MINUS, POINT, ZERO] = [...'\t\n -.0'].map((text) => text.charCodeAt(0));
const LINES_PER_SHARD = 400_000;
/** Two numbers and their separators. */
const NUMBER_BYTES = 32;

interface SpelledModel {
  readonly model: LanguageModelData;
  /** UTF-8, by id. */
  readonly spellings: Rows<Uint8Array>;
}

/** The n-grams of one order that start with the words `first`, `first + step` and so on. */
interface Section {
  readonly order: number;
  readonly first: number;
  readonly step: number;
}

/** Finds n-grams by following states from the unigrams, and prints them as bytes. */
class SectionPrinter {
  private readonly space: StateSpace;
  private bytes: Uint8Array = new Uint8Array();
  private size = 0;
  /** The words so far, each followed by a space. */
  private prefix: Uint8Array = new Uint8Array();
  private order = 0;

  constructor(private readonly source: SpelledModel) {
    this.space = new StateSpace(source.model.blocks);
  }

  print({ order, first, step }: Section): Uint8Array {
    const { unigrams } = this.source.model;
    this.order = order;
    this.size = 0;
    for (let slot = SLOT_SIZE * first; slot < unigrams.length; slot += SLOT_SIZE * step) {
      if (unigrams[slot + WORD] !== FREE_SLOT) this.visit(unigrams, slot, 1, 0);
    }
    return this.bytes.slice(0, this.size);
  }

  private visit(table: Int32Array, slot: number, length: number, prefixSize: number): void {
    const end = this.spell(table[slot + WORD], prefixSize);
    const state = length < this.source.model.order ? table[slot + NEXT] : EMPTY_STATE;
    const block = this.space.blockOf(state);
    const record = this.space.recordOf(state);
    const isContext = state !== EMPTY_STATE && (block[record + SHAPE] & LENGTH_MASK) === length;
    if (length === this.order) this.printLine(table[slot + PROBABILITY], end, isContext ? block[record + BACKOFF] : 0);
    else if (isContext) {
      for (let next = record + HEADER_SIZE, last = recordEnd(block, record); next < last; next += SLOT_SIZE) {
        if (block[next + WORD] !== FREE_SLOT) this.visit(block, next, length + 1, end);
      }
    }
  }

  private spell(word: number, start: number): number {
    const { offsets, values } = this.source.spellings;
    const last = offsets[word + 1];
    let from = offsets[word];
    if (start + last - from >= this.prefix.length) this.prefix = withCapacity(this.prefix, start + last - from + 1);
    const { prefix } = this;
    let at = start;
    while (from < last) prefix[at++] = values[from++];
    prefix[at++] = SPACE;
    return at;
  }

  private printLine(probability: number, wordsSize: number, backoff: number): void {
    const most = this.size + wordsSize + NUMBER_BYTES;
    if (most > this.bytes.length) this.bytes = withCapacity(this.bytes, most);
    const { bytes, prefix } = this;
    let at = printUnits(probability, bytes, this.size);
    bytes[at++] = TAB;
    for (let i = 0; i < wordsSize - 1; i++) bytes[at++] = prefix[i];
    if (this.order < this.source.model.order) {
      bytes[at++] = TAB;
      at = printUnits(backoff, bytes, at);
    }
    bytes[at++] = LINE_FEED;
    this.size = at;
  }
}

function printUnits(units: number, bytes: Uint8Array, start: number): number {
  let at = start;
  if (units === 0) {
    bytes[at] = ZERO;
    return at + 1;
  }
  if (units < 0) bytes[at++] = MINUS;
  let rest = Math.abs(units) | 0;
  const point = at + (rest < 10 * UNITS_PER_LOG10 ? 1 : rest < 100 * UNITS_PER_LOG10 ? 2 : 3);
  bytes[point] = POINT;
  for (let place = point + DECIMALS; place >= at; place--) {
    if (place === point) continue;
    const higher = (rest / 10) | 0;
    bytes[place] = ZERO + rest - 10 * higher;
    rest = higher;
  }
  return point + DECIMALS + 1;
}

export const printingTask: Task<SpelledModel, readonly Section[], Uint8Array[]> = {
  module: import.meta.url,
  label: 'Writing n-grams',
  prepare(source) {
    const printer = new SectionPrinter(source);
    const heading = ({ order, first }: Section): string => (first === 0 ? `\n\\${order}-grams:\n` : '');
    return (sections) =>
      sections.flatMap((section) => [new TextEncoder().encode(heading(section)), printer.print(section)]);
  },
};

/** The text of an ARPA file, in pieces. */
export async function* arpaText(
  { vocabulary, model }: TextLanguageModel,
  { spellWord = (word) => word, executor = inlineExecutor }: ArpaWriteOptions = {},
): AsyncGenerator<string | Uint8Array> {
  const { sentenceStart, sentenceEnd, unknown } = MARKER_SPELLINGS;
  const words = new Vocabulary(vocabulary).words().map((word) => escapeArpaWord(spellWord(word)));
  const spellings = rowsOf(
    Uint8Array,
    [...words, sentenceStart, sentenceEnd, unknown].map((text) => Buffer.from(text)),
  );
  const sections = model.ngramCounts.flatMap((count, n) => {
    const step = Math.max(1, Math.ceil(count / LINES_PER_SHARD));
    return Array.from({ length: step }, (_, first): Section => ({ order: n + 1, first, step }));
  });
  const shards = sections.length === model.order ? [sections] : sections.map((section) => [section]);
  yield `\\data\\\n${model.ngramCounts.map((count, n) => `ngram ${n + 1}=${count}\n`).join('')}`;
  for await (const pieces of executor.map(printingTask, { model, spellings }, shards)) yield* pieces;
  yield '\n\\end\\\n';
}

export function writeArpa(path: string, model: TextLanguageModel, options: ArpaWriteOptions = {}): Promise<void> {
  return writeTextFile(path, arpaText(model, options));
}
