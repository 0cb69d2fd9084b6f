/** A translation memory: each training sentence's translation, exactly as the corpus has it. */
import { sharedCopy } from '../core/arrays.js';
import { partitionPoint } from '../core/binary-search.js';
import { loneTask } from '../core/executor.js';
import { hashPair, PairIndex } from '../core/pair-index.js';
import { indicesWhere, type Rows, row, rowCount, rowLength, rowsOf, selectRows } from '../core/rows.js';
import { type EncodedText, evenSample, mapWords } from '../corpus/corpus.js';
import { modelWord } from '../message/model-words.js';
import { type PluralCategory, pluralFormOf } from '../message/plurals.js';
import { codesIn, isCode, VISIBLE_SPACE } from '../text/codes.js';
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
  /**
   * Beside `keys`, the codes of each source, a line each. With them, a key is made of the models' words for codes and
   * marks, and of its context. Without, it is made of the tokens as they are.
   */
  readonly sourceCodes?: Rows<Uint8Array>;
}

/** What tells apart the translations of one source text. */
export interface MemoryContext {
  readonly hasKey: boolean;
  readonly plural?: PluralCategory;
}

export function contextNumber({ hasKey, plural }: MemoryContext): number {
  return 2 * pluralFormOf(plural) + Number(hasKey);
}

export interface StoredTranslation {
  readonly text: string;
  readonly sourceCodes?: readonly string[];
}

/** The pairs of a corpus. */
export interface MemoryInputs {
  readonly source: EncodedText;
  /** An empty one is not stored. */
  readonly translations: Rows<Uint8Array>;
  readonly tokenized: boolean;
  /** For each pair, its `contextNumber`. */
  readonly contexts?: ArrayLike<number>;
  /** Default: all. */
  readonly pairs?: Uint32Array;
}

const textOf = (rows: Rows<Uint8Array>, index: number): string =>
  new TextDecoder().decode(new Uint8Array(row(rows, index)));

function keyOf(values: ArrayLike<number>, context = 0): number {
  let [high, low] = [values.length + (context << 16), ~values.length];
  for (let i = 0; i < values.length; i++) {
    high = hashPair(high, values[i]);
    low = hashPair(low ^ high, ~values[i]);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const placeOf = (keys: Float64Array, key: number): number => partitionPoint(keys.length, (at) => keys[at] < key);

function codesOfSources({ vocabulary, sentences }: EncodedText, pairs: Uint32Array): Rows<Uint8Array> {
  const codes = new Vocabulary(vocabulary)
    .words()
    .map((token) => (isCode(token) ? codesIn(token.replaceAll(VISIBLE_SPACE, ' ')) : undefined));
  const [encoder, none] = [new TextEncoder(), new Uint8Array(0)];
  const listOf = (ids: Int32Array): Uint8Array =>
    ids.some((id) => codes[id])
      ? encoder.encode(
          Array.from(ids)
            .flatMap((id) => codes[id] ?? [])
            .join('\n'),
        )
      : none;
  return rowsOf(
    Uint8Array,
    Array.from(pairs, (pair) => listOf(row(sentences, pair))),
  );
}

/** A sentence with several translations keeps its commonest, and of those the latest. */
export function buildMemory(inputs: MemoryInputs): MemoryData {
  const { translations, tokenized, contexts } = inputs;
  const source = mapWords(inputs.source, modelWord);
  const isWhole = (pair: number): boolean => rowLength(source.sentences, pair) > 0 && rowLength(translations, pair) > 0;
  const pairs = inputs.pairs?.filter(isWhole) ?? indicesWhere(rowCount(translations), isWhole);
  const pairKeys = Float64Array.from(pairs, (pair) => keyOf(row(source.sentences, pair), contexts?.[pair]));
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
  return {
    vocabulary: source.vocabulary,
    keys: sharedCopy(distinct),
    translations: selectRows(translations, chosen),
    tokenized,
    sourceCodes: codesOfSources(inputs.source, chosen),
  };
}

export const memoryTask = loneTask('Remembering translations', buildMemory);

/** At most `most` of the stored translations. */
export function sampleTranslations({ translations }: MemoryData, most: number): string[] {
  return Array.from(evenSample(rowCount(translations), most), (index) => textOf(translations, index));
}

export class Memory {
  private readonly vocabulary: Vocabulary;

  constructor(readonly data: MemoryData) {
    this.vocabulary = new Vocabulary(data.vocabulary);
  }

  /** The translation for this context, or else for the nearest one. A plural form may take that of a plain entry. */
  lookUp(
    tokens: readonly string[],
    { hasKey, plural }: MemoryContext = { hasKey: false },
  ): StoredTranslation | undefined {
    const { keys, translations, sourceCodes } = this.data;
    const ids = tokens.map((token) => this.vocabulary.idOf(sourceCodes ? modelWord(token) : token));
    const forms: (PluralCategory | undefined)[] = plural ? [plural, undefined] : [undefined, 'other', 'one', 'many'];
    for (const context of forms.flatMap((form) =>
      [hasKey, !hasKey].map((keyed) => contextNumber({ hasKey: keyed, plural: form })),
    )) {
      const key = keyOf(ids, context);
      const place = placeOf(keys, key);
      if (keys[place] === key)
        return {
          text: textOf(translations, place),
          sourceCodes: sourceCodes && textOf(sourceCodes, place).split('\n'),
        };
    }
    return undefined;
  }
}
