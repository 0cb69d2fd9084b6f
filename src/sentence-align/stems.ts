/** One language's sentences, reduced to what the aligner compares: stems, lengths and the look of their edges. */
import { countValues } from '../core/disk-array.js';
import { type Rows, RowsBuilder, runningTotals, type Span } from '../core/rows.js';
import { VocabularyBuilder } from '../text/vocabulary.js';

export interface TokenizedSentence {
  readonly tokens: readonly string[];
  readonly endsParagraph?: boolean;
}

/** Words are compared by their first letters, which joins inflected forms. */
const STEM_LENGTH = 5;
/** The words of a longer sentence are not read, since comparing two sentences takes quadratic time. */
const MOST_STEMS = 300;

/** A number, a Chinese character, a run of other letters, or a mark. */
const PIECE = /\p{N}+|\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}])+|[^\p{Cf}\s␣]/gu;
/** Accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. */
const ACCENT = /[\u0300-\u036f\u05b0-\u05c7\u064b-\u0652]/g;
const MARK_VARIANTS: readonly (readonly [RegExp, string])[] = [
  [/[«»“”„「」『』]/g, '"'],
  [/[。।۔።։]/g, '.'],
  [/[、،]/g, ','],
  [/؟/g, '?'],
  [/؛/g, ';'],
];

/** Every script's digits are encoded from 0 to 9 in a row, starting at a code that ends in 0 or 6. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  const startsAtSix = !/\p{Nd}/u.test(String.fromCodePoint(code & ~0xf));
  return String(((code & 0xf) - (startsAtSix ? 6 : 0)) % 10);
}

/** A token's words and marks, without capitals, accents or a script's own forms of digits and punctuation. */
function plainPieces(token: string): string[] {
  let plain = token.normalize('NFKD').toLowerCase().replace(ACCENT, '').normalize();
  for (const [variants, mark] of MARK_VARIANTS) plain = plain.replace(variants, mark);
  return plain.replace(/(?![0-9])\p{Nd}/gu, asciiDigit).match(PIECE) ?? [];
}

const stemOf = (piece: string): string => (/^\d/.test(piece) ? piece : piece.slice(0, STEM_LENGTH));

export const stemsOf = (token: string): string[] => plainPieces(token).map(stemOf);

const FINAL_MARKS = ['.', '?', '!', ':', ';', ','];
/** Kinds of ending: each final mark, then any other mark, then none. */
export const ENDINGS: number = FINAL_MARKS.length + 2;

function endingOf(tokens: readonly string[]): number {
  const last = plainPieces(tokens.slice(-2).join(' ')).findLast((piece) => piece !== '"') ?? '';
  if (FINAL_MARKS.includes(last)) return FINAL_MARKS.indexOf(last);
  return FINAL_MARKS.length + Number(/[\p{L}\p{N}]/u.test(last));
}

export class StemmedText {
  readonly stems: VocabularyBuilder = new VocabularyBuilder();
  readonly sentences: Rows<Int32Array>;
  /** For each stem, its share of all the stems in the text. */
  readonly shares: Float64Array;
  /** Each word that occurs, with its stem. */
  readonly words: Map<string, number> = new Map();
  /** The characters before each sentence. */
  readonly characterOffsets: Uint32Array;
  /** For each sentence, a number below `ENDINGS`. */
  readonly endings: number[] = [];
  readonly startsSmall: boolean[] = [];
  readonly endsParagraph: boolean[] = [];

  constructor(sentences: Iterable<TokenizedSentence>) {
    const rows = new RowsBuilder(Int32Array);
    const known = new Map<string, number[]>();
    const lengths: number[] = [];
    for (const { tokens, endsParagraph = false } of sentences) {
      const stems: number[] = [];
      let characters = 1;
      for (const token of tokens) {
        const ids = known.get(token) ?? this.addToken(token);
        known.set(token, ids);
        for (const id of ids) stems.push(id);
        characters += token.length;
      }
      rows.addRow(stems.slice(0, MOST_STEMS));
      lengths.push(characters);
      this.endings.push(endingOf(tokens));
      this.startsSmall.push(/^\p{Ll}/u.test(tokens[0] ?? ''));
      this.endsParagraph.push(endsParagraph);
    }
    this.sentences = rows.build();
    this.characterOffsets = runningTotals(lengths);
    const { values } = this.sentences;
    this.shares = Float64Array.from(countValues(values, this.stems.size), (count) => count / values.length);
  }

  get sentenceCount(): number {
    return this.endings.length;
  }

  characters(start: number, end: number): number {
    return this.characterOffsets[end] - this.characterOffsets[start];
  }

  stemsIn({ start, end }: Span): Int32Array {
    return this.sentences.values.subarray(this.sentences.offsets[start], this.sentences.offsets[end]);
  }

  private addToken(token: string): number[] {
    return plainPieces(token).map((piece) => {
      const stem = this.stems.add(stemOf(piece));
      this.words.set(piece, stem);
      return stem;
    });
  }
}
