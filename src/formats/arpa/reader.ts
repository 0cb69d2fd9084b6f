import { InputError } from '../../core/errors.js';
import { inputName, type TextOptions } from '../../io/text-input.js';
import { MAX_ORDER, markersOf, type TextLanguageModel } from '../../lm/language-model.js';
import { NgramList } from '../../lm/ngram-list.js';
import { UNKNOWN_WORD, VocabularyBuilder } from '../../text/vocabulary.js';
import { LineScanner } from '../line-scanner.js';
import { MARKER_SPELLINGS, markerSpelled, unescapeArpaWord } from './words.js';

export interface ArpaReadOptions extends TextOptions {
  /** Undoes another tool's escaping, such as Moses's. */
  readonly parseWord?: (text: string) => string;
}

/** A model that is read lies in one block, which must fit in one buffer. */
const MAX_NGRAMS = 120_000_000;
/** Memory is set aside on the header's word only up to this many n-grams. */
const TRUSTED_NGRAMS = 1 << 24;

const BACKSLASH = 92;

class ArpaParser {
  private phase: 'preamble' | 'counts' | 'ngrams' | 'done' = 'preamble';
  private readonly declared: number[] = [];
  /** The words of the n-gram that is being read; its length is the order of the section. */
  private words = new Int32Array(0);
  private listed = 0;

  /** The unigrams as the file spells them, with their two values and then their ids in the model. */
  private readonly spellings = new VocabularyBuilder();
  private readonly unigramValues: [number, number][] = [];
  private ids = new Int32Array();
  private readonly vocabulary = new VocabularyBuilder();
  private list: NgramList | undefined;

  constructor(
    private readonly scanner: LineScanner,
    private readonly parseWord: (text: string) => string,
  ) {}

  readLine(): void {
    const { scanner } = this;
    if (this.phase === 'ngrams' && scanner.text.charCodeAt(scanner.start) !== BACKSLASH) this.readNgram();
    else this.readHeading(scanner.rest());
  }

  finish(file: string): TextLanguageModel {
    const { phase, list } = this;
    if (phase === 'preamble') throw new InputError('this is not an ARPA file: it has no \\data\\ line.', { file });
    if (phase !== 'done' || !list) {
      throw new InputError('the file is cut short: it has no \\end\\ line. Copy it again.', { file });
    }
    return { vocabulary: this.vocabulary.build(), model: list.build() };
  }

  private readHeading(heading: string): void {
    const { scanner } = this;
    if (this.phase === 'preamble') {
      if (heading === '\\data\\') this.phase = 'counts';
      return;
    }
    if (this.phase === 'done') throw scanner.fault('there is text after \\end\\. An ARPA file holds one model.');
    const count = /^ngram\s+(\d+)\s*=\s*(\d+)$/.exec(heading);
    if (this.phase === 'counts' && count && Number(count[1]) === this.declared.length + 1) {
      this.declared.push(Number(count[2]));
      if (this.declared.length > MAX_ORDER) throw scanner.fault(`the order is above the limit of ${MAX_ORDER}.`);
      if (this.total() > MAX_NGRAMS) throw scanner.fault(`the limit is ${MAX_NGRAMS} n-grams. Prune the model.`);
      return;
    }
    const order = this.words.length;
    const expected = order < this.declared.length ? `\\${order + 1}-grams:` : order > 0 ? '\\end\\' : 'ngram 1=COUNT';
    if (heading !== expected) throw scanner.fault(`expected "${expected}" here, in an ARPA file.`);
    if (order > 0 && this.listed !== this.declared[order - 1]) {
      throw scanner.fault(
        `the header promises ${this.declared[order - 1]} ${order}-grams, but there are ${this.listed}.`,
      );
    }
    if (order === 1) this.numberWords();
    this.phase = order < this.declared.length ? 'ngrams' : 'done';
    this.words = new Int32Array(order + 1);
    this.listed = 0;
  }

  private readNgram(): void {
    const { scanner, words, spellings, list } = this;
    const probability = this.number();
    if (probability > 0) throw scanner.fault('a log probability cannot be above 0.');
    for (let i = 0; i < words.length; i++) {
      if (!scanner.nextItem()) throw scanner.fault(`a ${words.length}-gram has too few words.`);
      if (!list) continue;
      const spelling = spellings.idOf(scanner.text, scanner.start, scanner.end);
      if (spelling === UNKNOWN_WORD) throw scanner.fault(`"${scanner.item()}" is not among the 1-grams.`);
      words[i] = this.ids[spelling];
    }
    const unigram = list ? UNKNOWN_WORD : spellings.add(scanner.text, scanner.start, scanner.end);
    const backoff = scanner.startItem() ? this.number() : 0;
    if (scanner.nextItem()) throw scanner.fault(`a ${words.length}-gram has too many fields.`);
    if (list) list.add(words, probability, backoff);
    else this.unigramValues[unigram] ??= [probability, backoff];
    this.listed++;
  }

  /** The markers' ids follow the vocabulary, so they are known only after the last unigram. */
  private numberWords(): void {
    for (const marker of [MARKER_SPELLINGS.sentenceStart, MARKER_SPELLINGS.sentenceEnd]) {
      if (this.spellings.idOf(marker) === UNKNOWN_WORD) throw this.scanner.fault(`the 1-grams lack ${marker}.`);
    }
    const entries = this.spellings
      .words()
      .map((text) => markerSpelled(text) ?? this.vocabulary.add(this.parseWord(unescapeArpaWord(text)).normalize()));
    const markers = markersOf(this.vocabulary.size);
    const list = new NgramList(this.declared.length, this.vocabulary.size, Math.min(this.total(), TRUSTED_NGRAMS));
    this.ids = Int32Array.from(entries, (entry) => (typeof entry === 'number' ? entry : markers[entry]));
    this.unigramValues.forEach((values, at) => {
      list.add(this.ids.subarray(at, at + 1), ...values);
    });
    this.list = list;
  }

  private number(): number {
    const value = this.scanner.number();
    if (!Number.isNaN(value)) return value;
    const item = this.scanner.item();
    if (/^-inf(inity)?$/i.test(item)) return Number.NEGATIVE_INFINITY;
    throw this.scanner.fault(`expected a number, not "${item}", in a ${this.words.length}-gram.`);
  }

  private total(): number {
    return this.declared.reduce((sum, count) => sum + count, 0);
  }
}

/** Reads a back-off model as KenLM and SRILM write it. */
export async function readArpa(path: string, options: ArpaReadOptions = {}): Promise<TextLanguageModel> {
  const scanner = new LineScanner(path);
  const parser = new ArpaParser(scanner, options.parseWord ?? ((text) => text));
  await scanner.eachLine(options, () => parser.readLine());
  return parser.finish(inputName(path));
}
