import type { Disk, DiskArray } from '../core/disk-array.js';
import type { Task } from '../core/executor.js';
import { RowsBuilder } from '../core/rows.js';
import { scannerFor, type TokenizerOptions, tokenText } from '../text/tokenizer.js';
import { decodeUnits, VocabularyBuilder, vocabularySize } from '../text/vocabulary.js';
import { type EncodedText, mapSides, type Sides } from './corpus.js';

/** Tokenises lines into ids of their own, with no string made for a token. `TextMerger` finishes the words. */
export function encodeShard(lines: readonly string[], language: string, options: TokenizerOptions): EncodedText {
  const scan = scannerFor(language, options);
  const vocabulary = new VocabularyBuilder();
  const sentences = new RowsBuilder(Int32Array);
  let line = '';
  const emit = (start: number, end: number): void => sentences.push(vocabulary.add(line, start, end));
  for (line of lines) {
    scan(line, emit);
    sentences.endRow();
  }
  return { vocabulary: vocabulary.build(), sentences: sentences.build() };
}

/** A shard's lines each end in LF, since one string reaches a thread much faster than many. */
export const encodePairsTask: Task<
  { readonly languages: Sides<string>; readonly tokenizing: Sides<TokenizerOptions> },
  Sides<string>,
  Sides<EncodedText>
> = {
  label: 'Reading the corpus',
  local: true,
  prepare:
    ({ languages, tokenizing }) =>
    (shard) =>
      mapSides(shard, (text, side) => encodeShard(text.split('\n').slice(0, -1), languages[side], tokenizing[side])),
};

const ROOM_FOR_TOKENS = 1 << 25;

/** Joins shards into one text whose ids follow first occurrence, so that the result does not depend on the cuts. */
export class TextMerger<D extends DiskArray = never> {
  private readonly vocabulary = new VocabularyBuilder();
  private readonly sentences: RowsBuilder<Int32Array, D>;

  /** Up to `room` tokens are joined with no second copy. */
  constructor(room: number = ROOM_FOR_TOKENS, disk?: Disk<D>) {
    this.sentences = new RowsBuilder(Int32Array, room / 8, room, disk);
  }

  /** Takes the shard over, and renumbers it in place. */
  add({ vocabulary, sentences }: EncodedText): void {
    const { units, offsets } = vocabulary;
    const text = decodeUnits(units, 0, units.length);
    const ids = new Int32Array(vocabularySize(vocabulary));
    for (let word = 0; word < ids.length; word++) {
      ids[word] = this.vocabulary.add(tokenText(text.slice(offsets[word], offsets[word + 1])));
    }
    const { values } = sentences;
    for (let at = 0; at < values.length; at++) values[at] = ids[values[at]];
    this.sentences.append(sentences);
  }

  build(): EncodedText<D> {
    return { vocabulary: this.vocabulary.build(), sentences: this.sentences.build() };
  }
}

/** Tokenises and encodes lines of one language on this thread. */
export function encodeLines(lines: readonly string[], language: string, options: TokenizerOptions = {}): EncodedText {
  const merger = new TextMerger(0);
  merger.add(encodeShard(lines, language, options));
  return merger.build();
}
