/** A translation memory: each training sentence's translation, exactly as the corpus has it. */
import { sharedCopy } from '../core/arrays.js';
import { partitionPoint } from '../core/binary-search.js';
import { loneTask } from '../core/executor.js';
import { hashPair, PairIndex } from '../core/pair-index.js';
import { indicesWhere, type Rows, row, rowCount, rowLength, rowsOf, selectRows } from '../core/rows.js';
import { type EncodedText, evenSample, mapWords, type Sides } from '../corpus/corpus.js';
import { modelWord } from '../message/model-words.js';
import { type PluralCategory, pluralFormOf } from '../message/plurals.js';
import { codesIn, isCode, VISIBLE_SPACE } from '../text/codes.js';
import { detokenize } from '../text/detokenizer.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';
import { candidatesFor, type StemSearch } from './candidates.js';
import { buildStemIndex, openStemIndex, type StemIndexData } from './stem-index.js';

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
  /** Beside `keys`, as they were written, in UTF-8. */
  readonly sources?: Rows<Uint8Array>;
  /** Of `sources`, or else of `corpus`. Without it there are no near matches. */
  readonly index?: StemIndexData;
  /** For a memory with no `sources`: the corpus's source side, which `withCorpus` adds on loading. */
  readonly corpus?: EncodedText;
}

/** Stands for whichever context a pair has. It is gettext's separator, which no context holds. */
export const ANY_CONTEXT = '\u0004';

/** What tells apart the translations of one source text. */
export interface MemoryContext {
  readonly hasKey: boolean;
  readonly plural?: PluralCategory;
  /** What its file says of it, as PO's `msgctxt` does. */
  readonly context?: string;
}

export function contextNumber({ hasKey, plural }: MemoryContext): number {
  return 2 * pluralFormOf(plural) + Number(hasKey);
}

export interface StoredTranslation {
  readonly text: string;
  /** As it was written. */
  readonly source?: string;
  /** For a memory that has only these of its sources. */
  readonly sourceCodes?: readonly string[];
  readonly tokenized?: boolean;
}

/** The pairs of a corpus. */
export interface MemoryInputs {
  readonly source: EncodedText;
  /** An empty one is not stored. */
  readonly translations: Rows<Uint8Array>;
  /** As they were written. */
  readonly sources?: Rows<Uint8Array>;
  readonly tokenized: boolean;
  /** For the pairs that have one, the context that their file names. */
  readonly namedContexts?: Readonly<Record<number, string>>;
  /** For each pair, its `contextNumber`. */
  readonly contexts?: ArrayLike<number>;
  /** Default: all. */
  readonly pairs?: Uint32Array;
}

const textOf = (rows: Rows<Uint8Array>, index: number): string =>
  new TextDecoder().decode(new Uint8Array(row(rows, index)));

function keyOf(values: ArrayLike<number>, context = 0, named = ''): number {
  let [high, low] = [values.length + (context << 16), ~values.length];
  for (let i = 0; i < named.length; i++) low = hashPair(low, named.charCodeAt(i));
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
  const { translations, sources, tokenized, contexts, namedContexts = {} } = inputs;
  const source = mapWords(inputs.source, modelWord);
  const isWhole = (pair: number): boolean => rowLength(source.sentences, pair) > 0 && rowLength(translations, pair) > 0;
  const whole = inputs.pairs?.filter(isWhole) ?? indicesWhere(rowCount(translations), isWhole);
  // A pair with a named context is stored a second time, for a text whose own context the corpus lacks.
  const pairs = Uint32Array.from([...whole, ...whole.filter((pair) => namedContexts[pair])]);
  const pairKeys = Float64Array.from(pairs, (pair, at) =>
    keyOf(row(source.sentences, pair), contexts?.[pair], at < whole.length ? namedContexts[pair] : ANY_CONTEXT),
  );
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
    ...(sources && { sources: selectRows(sources, chosen), index: buildStemIndex(inputs.source, chosen) }),
  };
}

/** Lets a memory that has no sources find near matches among those of its corpus. */
export function withCorpus(memory: MemoryData, corpus: EncodedText): MemoryData {
  const all = indicesWhere(rowCount(corpus.sentences), () => true);
  return { ...memory, corpus, index: buildStemIndex(corpus, all) };
}

export const memoryTask = loneTask('Remembering translations', buildMemory);

/** At most `most` of the stored translations. */
export function sampleTranslations({ translations }: MemoryData, most: number): string[] {
  return Array.from(evenSample(rowCount(translations), most), (index) => textOf(translations, index));
}

export class TrainedMemory {
  private readonly vocabulary: Vocabulary;
  private readonly index: StemSearch | undefined;
  private readonly corpusWords: Vocabulary | undefined;

  constructor(
    private readonly data: MemoryData,
    private readonly languages: Sides<string>,
  ) {
    this.vocabulary = new Vocabulary(data.vocabulary);
    this.index = data.index && openStemIndex(data.index);
    this.corpusWords = data.corpus && new Vocabulary(data.corpus.vocabulary);
  }

  /** The translation for this key and plural form, or else the nearest. A plural form may take a plain entry's. */
  lookUp(
    tokens: readonly string[],
    { hasKey, plural, context }: MemoryContext = { hasKey: false },
  ): StoredTranslation | undefined {
    const { keys, translations, sourceCodes, sources, tokenized } = this.data;
    const ids = tokens.map((token) => this.vocabulary.idOf(sourceCodes ? modelWord(token) : token));
    const forms: (PluralCategory | undefined)[] = plural ? [plural, undefined] : [undefined, 'other', 'one', 'many'];
    for (const form of forms) {
      for (const keyed of [hasKey, !hasKey]) {
        const key = keyOf(ids, contextNumber({ hasKey: keyed, plural: form }), context);
        const place = placeOf(keys, key);
        if (keys[place] !== key) continue;
        return {
          text: textOf(translations, place),
          source: sources && textOf(sources, place),
          sourceCodes: sourceCodes && textOf(sourceCodes, place).split('\n'),
          tokenized,
        };
      }
    }
    return undefined;
  }

  /** The pairs whose sources have most in common with these stems, as raw text. */
  candidates(stems: readonly string[], most: number): Sides<string>[] {
    return this.index ? candidatesFor(stems, this.index, most).flatMap((entry) => this.pairOf(entry) ?? []) : [];
  }

  private pairOf(entry: number): Sides<string> | undefined {
    const { sources, translations, corpus, tokenized } = this.data;
    const { languages } = this;
    const raw = (text: string, language: string): string =>
      tokenized ? detokenize(splitTokens(text), language) : text;
    if (sources) {
      const [source, target] = [textOf(sources, entry), textOf(translations, entry)];
      return { source: raw(source, languages.source), target: raw(target, languages.target) };
    }
    const tokens = (corpus && this.corpusWords?.wordsOf(row(corpus.sentences, entry))) ?? [];
    const stored = this.lookUp(tokens);
    return stored && { source: detokenize(tokens, languages.source), target: raw(stored.text, languages.target) };
  }
}
