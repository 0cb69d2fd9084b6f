/** A translation memory: each training sentence's translation, exactly as the corpus has it. */
import { sharedCopy } from '../core/arrays.js';
import { partitionPoint } from '../core/binary-search.js';
import { type LoneTask, loneTask } from '../core/executor.js';
import { hashPair, PairIndex } from '../core/pair-index.js';
import { indicesWhere, type Rows, row, rowCount, rowLength, selectRows } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';

export interface MemoryData {
  /** Of the cased source tokens. */
  readonly vocabulary: VocabularyData;
  /** A 53-bit hash of each distinct source sentence, ascending. */
  readonly keys: Float64Array;
  /** Beside `keys`, in UTF-8. */
  readonly translations: Rows<Uint8Array>;
  /** Whether the translations were tokenised already. */
  readonly tokenized: boolean;
}

function keyOf(values: ArrayLike<number>): number {
  let [high, low] = [values.length, ~values.length];
  for (let i = 0; i < values.length; i++) {
    high = hashPair(high, values[i]);
    low = hashPair(low ^ high, ~values[i]);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const placeOf = (keys: Float64Array, key: number): number => partitionPoint(keys.length, (at) => keys[at] < key);

/** A sentence with several translations keeps its commonest, and of those the latest. Empty ones do not count. */
export function buildMemory(source: EncodedText, translations: Rows<Uint8Array>, tokenized: boolean): MemoryData {
  const pairs = indicesWhere(
    rowCount(translations),
    (pair) => rowLength(source.sentences, pair) > 0 && rowLength(translations, pair) > 0,
  );
  const pairKeys = Float64Array.from(pairs, (pair) => keyOf(row(source.sentences, pair)));
  const distinct = pairKeys.toSorted().filter((key, at, sorted) => key !== sorted[at - 1]);
  const variants = new PairIndex();
  const votes = new Uint32Array(pairs.length);
  const [chosen, mostVotes] = [new Uint32Array(distinct.length), new Uint32Array(distinct.length)];
  for (const [at, pair] of pairs.entries()) {
    const place = placeOf(distinct, pairKeys[at]);
    const count = ++votes[variants.add(place, keyOf(row(translations, pair)) | 0)];
    if (count < mostVotes[place]) continue;
    mostVotes[place] = count;
    chosen[place] = pair;
  }
  const keys = sharedCopy(distinct);
  return { vocabulary: source.vocabulary, keys, translations: selectRows(translations, chosen), tokenized };
}

export const memoryTask: LoneTask<Parameters<typeof buildMemory>, MemoryData> = loneTask(
  import.meta.url,
  'Remembering translations',
  (inputs) => buildMemory(...inputs),
);

export class Memory {
  private readonly vocabulary: Vocabulary;

  constructor(readonly data: MemoryData) {
    this.vocabulary = new Vocabulary(data.vocabulary);
  }

  lookUp(tokens: readonly string[]): string | undefined {
    const key = keyOf(tokens.map((token) => this.vocabulary.idOf(token)));
    const place = placeOf(this.data.keys, key);
    if (this.data.keys[place] !== key) return undefined;
    return new TextDecoder().decode(new Uint8Array(row(this.data.translations, place)));
  }
}
