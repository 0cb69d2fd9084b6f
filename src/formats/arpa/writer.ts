import { type Executor, inlineExecutor, type Task } from '../../core/executor.js';
import type { LentBytes } from '../../io/lent-bytes.js';
import { writeTextFile } from '../../io/text-output.js';
import * as layout from '../../lm/context-records.js';
import { type LanguageModelData, MAX_ORDER, type TextLanguageModel } from '../../lm/language-model.js';
import * as walking from '../../lm/ngram-walker.js';
import { LANGUAGE_MODEL_FORMAT } from '../../store/formats.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { ITEM_BYTES, LineWriter, packSnippets, type Snippets } from '../line-writer.js';
import { escapeArpaWord, MARKER_SPELLINGS } from './words.js';

export interface ArpaWriteOptions {
  /** Applies another tool's escaping, such as Moses's. */
  readonly spellWord?: (word: string) => string;
  readonly executor?: Executor;
}

const [TAB, MINUS, POINT, ZERO] = Buffer.from('\t-.0');
// Module-level copies are folded into the compiled loop; imported bindings are loaded on every use.
const { WORD, PROBABILITY, UNITS_PER_LOG10: UNITS } = layout;
const { NGRAM_BACKOFF, PREFIX, NGRAM_FIELDS } = walking;
const LINES_PER_SHARD = 80_000;
/** So few are printed sooner than threads would start. */
const MOST_SECTIONS_WITHOUT_THREADS = 12;

/** Each number below 10,000 as its four digits, the first in the lowest byte. */
const DIGITS = Int32Array.from({ length: 10_000 }, (_, value) =>
  [1, 10, 100, 1000].reduce((packed, place) => (packed << 8) | (ZERO + (Math.floor(value / place) % 10)), 0),
);

interface SpelledModel {
  readonly model: LanguageModelData;
  /** By id: the word and a space. */
  readonly spellings: Snippets;
}

/** Share `first` of `step` shares of the n-grams of one order. */
interface Section {
  readonly order: number;
  readonly first: number;
  readonly step: number;
}

class SectionPrinter extends LineWriter {
  private readonly walker: walking.NgramWalker;
  /** By place in the current line, from 1. */
  private readonly words = new Int32Array(MAX_ORDER + 1);

  constructor(private readonly source: SpelledModel) {
    super();
    this.walker = new walking.NgramWalker(source.model);
  }

  print({ order, first, step }: Section): LentBytes[] {
    const { walker, words } = this;
    const { model, spellings } = this.source;
    const end = walker.walk(order, first, step);
    const { levels } = walker;
    const ngrams = levels[order];
    for (let ngram = 0; ngram < end; ngram += NGRAM_FIELDS) {
      for (let length = order, entry = ngram; length > 0; length--) {
        words[length] = levels[length][entry + WORD];
        entry = levels[length][entry + PREFIX];
      }
      this.reserve(ITEM_BYTES);
      this.logarithm(ngrams[ngram + PROBABILITY]);
      for (let place = 1; place <= order; place++) this.snippet(spellings, words[place]);
      if (order < model.order) {
        this.bytes[this.length - 1] = TAB;
        this.logarithm(ngrams[ngram + NGRAM_BACKOFF]);
      }
      this.endLine();
    }
    return this.take();
  }

  /** With its seven decimals, and a tab. */
  private logarithm(units: number): void {
    const { view } = this;
    let at = this.length;
    if (units < 0) view.setUint8(at++, MINUS);
    const size = Math.abs(units) | 0;
    const whole = (size / UNITS) | 0;
    const digits = whole < 10 ? 1 : whole < 100 ? 2 : 3;
    view.setInt32(at, DIGITS[whole] >> (32 - 8 * digits), true);
    at += digits;
    if (size > 0) {
      const fraction = size - whole * UNITS;
      const high = (fraction / 10_000) | 0;
      view.setInt32(at, (DIGITS[high] & ~0xff) | POINT, true);
      view.setInt32(at + 4, DIGITS[fraction - 10_000 * high], true);
      at += 8;
    }
    view.setUint8(at, TAB);
    this.length = at + 1;
  }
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
  const spellings = packSnippets([...words, sentenceStart, sentenceEnd, unknown].map((text) => `${text} `));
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
