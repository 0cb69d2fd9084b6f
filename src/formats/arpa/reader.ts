import { InputError } from '../../core/errors.js';
import { MAX_LINE_LENGTH } from '../../core/limits.js';
import { inputName, readTextChunks, type TextOptions, withLineFeeds } from '../../io/text-input.js';
import { MAX_ORDER, markersOf, type TextLanguageModel } from '../../lm/language-model.js';
import { NgramList } from '../../lm/ngram-list.js';
import { UNKNOWN_WORD, VocabularyBuilder } from '../../text/vocabulary.js';
import { MARKER_SPELLINGS, markerSpelled, unescapeArpaWord } from './words.js';

export interface ArpaReadOptions extends TextOptions {
  /** Undoes another tool's escaping, such as Moses's. */
  readonly parseWord?: (text: string) => string;
}

/** A model that is read lies in one block, which must fit in one buffer. */
const MAX_NGRAMS = 120_000_000;
/** Memory is set aside on the header's word only up to this many n-grams. */
const TRUSTED_NGRAMS = 1 << 24;

const [TAB, RETURN, SPACE, MINUS, POINT, ZERO, BACKSLASH] = [...'\t\r -.0\\'].map((text) => text.charCodeAt(0));
const isGap = (code: number): boolean => code === SPACE || code === TAB || code === RETURN;

class ArpaParser {
  private line = 0;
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

  /** The current field is `text[start .. end)`, in a line that ends at `lineEnd`. */
  private text = '';
  private start = 0;
  private end = 0;
  private lineEnd = 0;

  constructor(
    private readonly file: string,
    private readonly parseWord: (text: string) => string,
  ) {}

  /** Reads the whole lines of `text`, and gives back the rest. */
  read(text: string): string {
    this.text = text;
    let lineStart = 0;
    for (let lineEnd = text.indexOf('\n'); lineEnd >= 0; lineEnd = text.indexOf('\n', lineStart)) {
      this.line++;
      this.end = lineStart;
      this.lineEnd = lineEnd;
      lineStart = lineEnd + 1;
      if (!this.nextField()) continue;
      if (this.phase === 'ngrams' && text.charCodeAt(this.start) !== BACKSLASH) this.readNgram();
      else this.readHeading(text.slice(this.start, lineEnd).trim());
    }
    if (text.length - lineStart > MAX_LINE_LENGTH) throw this.error('the next line is far too long for an ARPA file.');
    return text.slice(lineStart);
  }

  finish(): TextLanguageModel {
    const { file, phase, list } = this;
    if (phase === 'preamble') throw new InputError('this is not an ARPA file: it has no \\data\\ line.', { file });
    if (phase !== 'done' || !list) {
      throw new InputError('the file is cut short: it has no \\end\\ line. Copy it again.', { file });
    }
    return { vocabulary: this.vocabulary.build(), model: list.build() };
  }

  private readHeading(heading: string): void {
    if (this.phase === 'preamble') {
      if (heading === '\\data\\') this.phase = 'counts';
      return;
    }
    if (this.phase === 'done') throw this.error('there is text after \\end\\. An ARPA file holds one model.');
    const count = /^ngram\s+(\d+)\s*=\s*(\d+)$/.exec(heading);
    if (this.phase === 'counts' && count && Number(count[1]) === this.declared.length + 1) {
      this.declared.push(Number(count[2]));
      if (this.declared.length > MAX_ORDER) throw this.error(`the order is above the limit of ${MAX_ORDER}.`);
      if (this.total() > MAX_NGRAMS) throw this.error(`the limit is ${MAX_NGRAMS} n-grams. Prune the model.`);
      return;
    }
    const order = this.words.length;
    const expected = order < this.declared.length ? `\\${order + 1}-grams:` : order > 0 ? '\\end\\' : 'ngram 1=COUNT';
    if (heading !== expected) throw this.error(`expected "${expected}" here, in an ARPA file.`);
    if (order > 0 && this.listed !== this.declared[order - 1]) {
      throw this.error(`the header promises ${this.declared[order - 1]} ${order}-grams, but there are ${this.listed}.`);
    }
    if (order === 1) this.numberWords();
    this.phase = order < this.declared.length ? 'ngrams' : 'done';
    this.words = new Int32Array(order + 1);
    this.listed = 0;
  }

  private readNgram(): void {
    const { words, text, spellings, list } = this;
    const probability = this.number();
    if (probability > 0) throw this.error('a log probability cannot be above 0.');
    for (let i = 0; i < words.length; i++) {
      if (!this.nextField()) throw this.error(`a ${words.length}-gram has too few words.`);
      if (!list) continue;
      const spelling = spellings.idOf(text, this.start, this.end);
      if (spelling === UNKNOWN_WORD) throw this.error(`"${this.field()}" is not among the 1-grams.`);
      words[i] = this.ids[spelling];
    }
    const unigram = list ? UNKNOWN_WORD : spellings.add(text, this.start, this.end);
    const backoff = this.nextField() ? this.number() : 0;
    if (this.nextField()) throw this.error(`a ${words.length}-gram has too many fields.`);
    if (list) list.add(words, probability, backoff);
    else this.unigramValues[unigram] ??= [probability, backoff];
    this.listed++;
  }

  /** The markers' ids follow the vocabulary, so they are known only after the last unigram. */
  private numberWords(): void {
    for (const marker of [MARKER_SPELLINGS.sentenceStart, MARKER_SPELLINGS.sentenceEnd]) {
      if (this.spellings.idOf(marker) === UNKNOWN_WORD) throw this.error(`the 1-grams lack ${marker}.`);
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

  private nextField(): boolean {
    const { text, lineEnd } = this;
    let at = this.end;
    while (at < lineEnd && isGap(text.charCodeAt(at))) at++;
    this.start = at;
    while (at < lineEnd && !isGap(text.charCodeAt(at))) at++;
    this.end = at;
    return this.start < at;
  }

  /** Plain negative decimals, which nearly every field is, are read in place. */
  private number(): number {
    const { text, start, end } = this;
    if (text.charCodeAt(start) === MINUS && text.charCodeAt(start + 2) === POINT && end - start < 18) {
      let digits = 0;
      let scale = -0.1;
      let at = start + 1;
      for (; at < end; at += at === start + 1 ? 2 : 1) {
        const digit = text.charCodeAt(at) - ZERO;
        if (digit < 0 || digit > 9) break;
        digits = 10 * digits + digit;
        scale *= 10;
      }
      if (at === end) return digits / scale;
    }
    const field = this.field();
    const value = /^-inf(inity)?$/i.test(field) ? Number.NEGATIVE_INFINITY : Number(field);
    if (Number.isNaN(value)) throw this.error(`expected a number, not "${field}", in a ${this.words.length}-gram.`);
    return value;
  }

  private field(): string {
    return this.text.slice(this.start, this.end);
  }

  private total(): number {
    return this.declared.reduce((sum, count) => sum + count, 0);
  }

  private error(message: string): InputError {
    return new InputError(message, { file: this.file, line: this.line });
  }
}

/** Reads a back-off model as KenLM and SRILM write it. */
export async function readArpa(path: string, options: ArpaReadOptions = {}): Promise<TextLanguageModel> {
  const parser = new ArpaParser(inputName(path), options.parseWord ?? ((text) => text));
  let rest = '';
  // Joining gives a flat string, which is much faster to scan than the rope that + makes.
  for await (const chunk of withLineFeeds(readTextChunks(path, options))) rest = parser.read([rest, chunk].join(''));
  parser.read(`${rest}\n`);
  return parser.finish();
}
