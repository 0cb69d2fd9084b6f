import { type Rows, row } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { VocabularyData } from '../text/vocabulary.js';
import { findChild, NO_PHRASE, ROOT_PHRASE, type SourceTrie } from './source-trie.js';

export { NO_PHRASE, ROOT_PHRASE };

/** Words on either side of a pair. Positions inside a pair then fit in a byte. */
export const MAX_PHRASE_LENGTH = 255;

/** The four classical columns, in the order of a Moses table. */
export const STANDARD_SCORES: readonly string[] = [
  'sourceGivenTarget',
  'lexicalSourceGivenTarget',
  'targetGivenSource',
  'lexicalTargetGivenSource',
];

/** No log probability in a table is lower, as in Moses. */
export const LOWEST_SCORE = -100;

/** A reordering score's index is a direction plus an orientation: `NEXT + SWAP`. */
export const MONOTONE = 0;
export const SWAP = 1;
export const DISCONTINUOUS = 2;
export const PREVIOUS = 0;
export const NEXT = 3;
export const REORDERING_SCORES = 6;

/** How orientations were counted, which the decoder must match: msd-bidirectional-fe, by words or by blocks. */
export type ReorderingModel = 'word' | 'hierarchical';

/** Bits of `PhraseTableData.origins`. */
export const FROM_CORPUS = 1;
export const FROM_TREEBANK = 2;
export type PhraseOrigin = 'corpus' | 'treebank' | 'both';

/** One value for each pair, in units of `scoreUnit`. */
export type ScoreColumn = Float32Array | Int16Array;

/**
 * Phrase pairs, numbered from 0 and grouped by source phrase. Every property of a pair has an array of its own, so
 * that no buffer overflows before a billion pairs. Read it through `PhraseTable`.
 */
export interface PhraseTableData {
  readonly vocabularies: Sides<VocabularyData>;
  readonly trie: SourceTrie;
  /** Source phrase `node` has the pairs [pairOffsets[node], pairOffsets[node + 1]). A mere prefix has none. */
  readonly pairOffsets: Uint32Array;
  readonly targets: Rows<Int32Array>;
  /** Word links inside each pair, as `source << 8 | target`. */
  readonly links: Rows<Uint16Array>;
  readonly scoreNames: readonly string[];
  /** Natural logs, and other values that the decoder weights and adds up. */
  readonly scores: readonly ScoreColumn[];
  readonly reorderingModel?: ReorderingModel;
  /** `REORDERING_SCORES` columns of natural logs, or none. */
  readonly reordering: readonly ScoreColumn[];
  /** 1 for floats; a fraction for columns that are rounded to 16 bits. */
  readonly scoreUnit: number;
  /** c(f,e); 0 when an imported table gave none. */
  readonly counts: Float32Array;
  /** c(f) and c(e) of each pair, which only exports need. */
  readonly phraseCounts?: Sides<Float32Array>;
  readonly origins: Uint8Array;
}

/** What a table says of all its pairs. */
export type TableHeading = Pick<PhraseTableData, 'vocabularies' | 'scoreNames' | 'reorderingModel' | 'scoreUnit'>;

/** One pair as a plain object. */
export interface PhrasePair {
  readonly source: ArrayLike<number>;
  readonly target: ArrayLike<number>;
  readonly scores: readonly number[];
  readonly reordering?: readonly number[];
  /** [source, target] positions inside the pair. */
  readonly links?: readonly (readonly [number, number])[];
  readonly count?: number;
  readonly phraseCounts?: Sides<number>;
  readonly origin?: PhraseOrigin;
}

const ORIGIN_NAMES: readonly PhraseOrigin[] = ['corpus', 'corpus', 'treebank', 'both'];

export const packInnerLink = (source: number, target: number): number => (source << 8) | target;
export const innerLinkSource = (link: number): number => link >> 8;
export const innerLinkTarget = (link: number): number => link & 0xff;
export const swapInnerLink = (link: number): number => packInnerLink(innerLinkTarget(link), innerLinkSource(link));

/**
 * To find the pairs of every span that starts at a word, begin with `ROOT_PHRASE` and `extend` it word by word until
 * the answer is `NO_PHRASE`. Each phrase on the way has the pairs from `firstPair` to `endPair`, perhaps none.
 */
export class PhraseTable {
  constructor(readonly data: PhraseTableData) {}

  get pairCount(): number {
    return this.data.counts.length;
  }

  get scoreNames(): readonly string[] {
    return this.data.scoreNames;
  }

  get reorderingModel(): ReorderingModel | undefined {
    return this.data.reorderingModel;
  }

  /** The phrase that is one word longer, or `NO_PHRASE` if no source phrase starts so. The word may be unknown. */
  extend(phrase: number, word: number): number {
    return findChild(this.data.trie, phrase, word);
  }

  /** The phrase with exactly these words, or `NO_PHRASE`. */
  find(words: ArrayLike<number>): number {
    let phrase = ROOT_PHRASE;
    for (let i = 0; i < words.length && phrase !== NO_PHRASE; i++) phrase = this.extend(phrase, words[i]);
    return phrase;
  }

  /** @internal The pairs whose source is exactly these words, which may be unknown. */
  pairsFor(words: ArrayLike<number>): number[] {
    const phrase = this.find(words);
    const pairs: number[] = [];
    if (phrase === NO_PHRASE) return pairs;
    for (let pair = this.firstPair(phrase); pair < this.endPair(phrase); pair++) pairs.push(pair);
    return pairs;
  }

  /** @internal */
  totalCount(pairs: readonly number[]): number {
    return pairs.reduce((sum, pair) => sum + this.count(pair), 0);
  }

  firstPair(phrase: number): number {
    return this.data.pairOffsets[phrase];
  }

  /** Exclusive. */
  endPair(phrase: number): number {
    return this.data.pairOffsets[phrase + 1];
  }

  source(phrase: number): number[] {
    const { words, parents } = this.data.trie;
    const source: number[] = [];
    for (let node = phrase; node !== ROOT_PHRASE; node = parents[node]) source.push(words[node]);
    return source.reverse();
  }

  /** A view of the pair's target word ids. Hot loops index `data.targets` instead. */
  target(pair: number): Int32Array {
    return row(this.data.targets, pair);
  }

  /** `column` is an index into `scoreNames`. */
  score(pair: number, column: number): number {
    return this.data.scores[column][pair] * this.data.scoreUnit;
  }

  /** Only for a table with a `reorderingModel`. A pair that an imported reordering table lacks scores 0. */
  reordering(pair: number, index: number): number {
    return this.data.reordering[index][pair] * this.data.scoreUnit;
  }

  /** [source, target] positions inside the pair. */
  links(pair: number): [number, number][] {
    return Array.from(row(this.data.links, pair), (link) => [innerLinkSource(link), innerLinkTarget(link)]);
  }

  count(pair: number): number {
    return this.data.counts[pair];
  }

  origin(pair: number): PhraseOrigin {
    return ORIGIN_NAMES[this.data.origins[pair]];
  }

  /** The pairs of one source phrase, as objects. */
  *pairsOf(phrase: number): Generator<PhrasePair> {
    const { scores, reordering, reorderingModel, phraseCounts } = this.data;
    for (let pair = this.firstPair(phrase); pair < this.endPair(phrase); pair++) {
      yield {
        source: this.source(phrase),
        target: Array.from(this.target(pair)),
        scores: scores.map((_, column) => this.score(pair, column)),
        reordering: reorderingModel && reordering.map((_, index) => this.reordering(pair, index)),
        links: this.links(pair),
        count: this.count(pair),
        phraseCounts: phraseCounts && { source: phraseCounts.source[pair], target: phraseCounts.target[pair] },
        origin: this.origin(pair),
      };
    }
  }

  *pairs(): Generator<PhrasePair> {
    for (let phrase = 0; phrase < this.data.trie.words.length; phrase++) yield* this.pairsOf(phrase);
  }
}
