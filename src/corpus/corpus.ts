import { Column } from '../core/columns.js';
import { countValues, type DiskArray, diskOf, inPieces } from '../core/disk-array.js';
import { type Rows, RowsBuilder, row, rowCount, rowLength, rowsInMemory, selectRows } from '../core/rows.js';
import { CaseRules } from '../text/casing.js';
import { decodeWord, Vocabulary, VocabularyBuilder, type VocabularyData, vocabularySize } from '../text/vocabulary.js';

/** Tokenised sentences as word ids. */
export interface EncodedText<D extends DiskArray = never> {
  readonly vocabulary: VocabularyData;
  readonly sentences: Rows<Int32Array, D>;
}

/** One value for each side of a corpus. */
export interface Sides<T> {
  readonly source: T;
  readonly target: T;
}

export type Side = keyof Sides<unknown>;

export const SIDES: readonly Side[] = ['source', 'target'];

/** Both sides have the same number of sentences. */
export type ParallelCorpus<D extends DiskArray = never> = Sides<EncodedText<D>>;

export function mapSides<T, U>(sides: Sides<T>, change: (value: T, side: Side) => U): Sides<U> {
  return { source: change(sides.source, 'source'), target: change(sides.target, 'target') };
}

/** As `mapSides`. The target side waits for the source, so that faults are found in that order. */
export async function awaitSides<T, U>(
  sides: Sides<T>,
  change: (value: T, side: Side) => Promise<U>,
): Promise<Sides<U>> {
  return { source: await change(sides.source, 'source'), target: await change(sides.target, 'target') };
}

export function otherSide(side: Side): Side {
  return side === 'source' ? 'target' : 'source';
}

export function swapSides<T>({ source, target }: Sides<T>): Sides<T> {
  return { source: target, target: source };
}

export function pairCount(corpus: ParallelCorpus<DiskArray>): number {
  return rowCount(corpus.source.sentences);
}

/** The number of tokens on each side of a pair. */
export function pairLengths(corpus: ParallelCorpus<DiskArray>, pair: number): Sides<number> {
  return { source: rowLength(corpus.source.sentences, pair), target: rowLength(corpus.target.sentences, pair) };
}

export function encodeText(sentences: Iterable<readonly string[]>): EncodedText {
  const vocabulary = new VocabularyBuilder();
  const rows = new RowsBuilder(Int32Array);
  for (const tokens of sentences) {
    for (const token of tokens) rows.push(vocabulary.add(token));
    rows.endRow();
  }
  return { vocabulary: vocabulary.build(), sentences: rows.build() };
}

export function textInMemory({ vocabulary, sentences }: EncodedText<DiskArray>): EncodedText {
  return { vocabulary, sentences: rowsInMemory(sentences) };
}

export function* decodeText(text: EncodedText): Generator<string[]> {
  const vocabulary = new Vocabulary(text.vocabulary);
  for (let index = 0; index < rowCount(text.sentences); index++) yield vocabulary.wordsOf(row(text.sentences, index));
}

export function pairTokens(corpus: ParallelCorpus, pair: number): Sides<string[]> {
  return mapSides(corpus, ({ vocabulary, sentences }) =>
    Array.from(row(sentences, pair), (id) => decodeWord(vocabulary.units, vocabulary.offsets, id)),
  );
}

/** Gives each word the id that `idOf` finds for it, which is asked once for each word, in order of first occurrence. */
export function renumberWords<D extends DiskArray = never>(
  { vocabulary, sentences: { offsets, values } }: EncodedText<D>,
  idOf: (word: string) => number,
): Rows<Int32Array, D> {
  const before = new Vocabulary(vocabulary);
  const newIds = new Int32Array(before.size).fill(-1);
  const newIdOf = (id: number): number => {
    if (newIds[id] < 0) newIds[id] = idOf(before.wordOf(id));
    return newIds[id];
  };
  const renumbered = new Column(Int32Array, values.length, diskOf<D>(values));
  for (const piece of inPieces<Int32Array>(values)) renumbered.append(piece.map(newIdOf));
  return { offsets, values: renumbered.build() };
}

/**
 * Rewrites each word, as lower-casing does; words that become equal share an id. The new vocabulary holds only
 * words that occur, in order of first occurrence. Token positions stay, so trees and links still fit.
 */
export function mapWords<D extends DiskArray = never>(
  text: EncodedText<D>,
  rewrite: (word: string) => string,
): EncodedText<D> {
  const after = new VocabularyBuilder();
  const sentences = renumberWords(text, (word) => after.add(rewrite(word)));
  return { vocabulary: after.build(), sentences };
}

/** Most stages of a job want a text in lower case, and share one copy for as long as any of them holds it. */
const lowerCasedTexts = new WeakMap<object, WeakRef<object>>();

export function lowerCasedText<D extends DiskArray = never>(
  text: EncodedText<D>,
  rules: CaseRules = new CaseRules(),
): EncodedText<D> {
  const lower = (): EncodedText<D> => mapWords(text, (word) => rules.lower(word));
  if (rules.locale) return lower();
  const lowerCased = (lowerCasedTexts.get(text)?.deref() as EncodedText<D> | undefined) ?? lower();
  lowerCasedTexts.set(text, new WeakRef(lowerCased));
  return lowerCased;
}

/** The chosen pairs, in the given order. Word ids stay, so the vocabularies may hold words that no longer occur. */
export function selectPairs<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  indices: readonly number[] | Uint32Array,
): ParallelCorpus<D> {
  return mapSides(corpus, (text) => ({ vocabulary: text.vocabulary, sentences: selectRows(text.sentences, indices) }));
}

/** At most `most` of the numbers below `count`, evenly spread. */
export function evenSample(count: number, most: number): Uint32Array {
  const size = Math.min(count, most);
  return Uint32Array.from({ length: size }, (_, at) => Math.floor((at * count) / size));
}

/** How often each word id occurs. */
export function countWords({ vocabulary, sentences: { values } }: EncodedText<DiskArray>): Uint32Array {
  return countValues(values, vocabularySize(vocabulary));
}
