import { sharedArray, withCapacity } from '../core/arrays.js';
import { PairIndex } from '../core/pair-index.js';
import { RowsBuilder, selectRows } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { VocabularyData } from '../text/vocabulary.js';
import {
  FROM_CORPUS,
  MAX_PHRASE_LENGTH,
  type PhrasePair,
  type PhraseTableData,
  packInnerLink,
} from './phrase-table.js';
import { linkTrie, ROOT_PHRASE } from './source-trie.js';

/** Each pair's numbers, followed by its scores. */
const COUNT = 0;
const SOURCE_COUNT = 1;
const TARGET_COUNT = 2;
const SCORES = 3;

/** Packs pairs that are already scored and come in any order. A source phrase's pairs keep their order. */
export class PhraseTableBuilder {
  /** After `build`: for each pair of the table, how many were added before it. */
  order: Uint32Array = new Uint32Array(0);
  /** The nodes of the latest source phrase. In sorted input, the next one starts the same way. */
  private readonly path = new Int32Array(MAX_PHRASE_LENGTH);
  /** Entry `i` is trie node `i + 1`, as (parent, word). */
  private readonly nodes = new PairIndex();
  private readonly targets = new RowsBuilder(Int32Array);
  private readonly links = new RowsBuilder(Uint16Array);
  private readonly width: number;
  private phrases: Int32Array = new Int32Array(64);
  private numbers: Float32Array = new Float32Array(64);
  private size = 0;
  private hasPhraseCounts = false;

  constructor(private readonly scoreNames: readonly string[]) {
    this.width = SCORES + scoreNames.length;
  }

  add({ source, target, scores, links, count = 0, phraseCounts }: Omit<PhrasePair, 'reordering' | 'origin'>): void {
    const { nodes, path } = this;
    let phrase = ROOT_PHRASE;
    for (let i = 0; i < source.length; i++) {
      const last = 2 * (path[i] - 1);
      if (last < 0 || nodes.pairs[last] !== phrase || nodes.pairs[last + 1] !== source[i]) {
        path[i] = nodes.add(phrase, source[i]) + 1;
      }
      phrase = path[i];
    }
    if (this.size === this.phrases.length) this.phrases = withCapacity(this.phrases, this.size + 1);
    this.phrases[this.size] = phrase;
    for (let i = 0; i < target.length; i++) this.targets.push(target[i]);
    this.targets.endRow();
    for (const link of links ?? []) this.links.push(packInnerLink(link[0], link[1]));
    this.links.endRow();

    const at = this.width * this.size++;
    if (at + this.width > this.numbers.length) this.numbers = withCapacity(this.numbers, at + this.width);
    const { numbers } = this;
    numbers[at + COUNT] = count;
    numbers[at + SOURCE_COUNT] = phraseCounts?.source ?? 0;
    numbers[at + TARGET_COUNT] = phraseCounts?.target ?? 0;
    let next = at + SCORES;
    for (const score of scores) numbers[next++] = score;
    this.hasPhraseCounts ||= phraseCounts !== undefined;
  }

  build(vocabularies: Sides<VocabularyData>): PhraseTableData {
    const { nodes, phrases, numbers, width, size, scoreNames } = this;
    const words = sharedArray(Int32Array, nodes.size + 1);
    const parents = sharedArray(Int32Array, nodes.size + 1);
    for (let i = 0; i < nodes.size; i++) {
      parents[i + 1] = nodes.pairs[2 * i];
      words[i + 1] = nodes.pairs[2 * i + 1];
    }
    const pairOffsets = sharedArray(Uint32Array, words.length + 1);
    for (let pair = 0; pair < size; pair++) pairOffsets[phrases[pair] + 1]++;
    for (let node = 0; node < words.length; node++) pairOffsets[node + 1] += pairOffsets[node];
    const next = pairOffsets.slice();
    const order = sharedArray(Uint32Array, size);
    this.order = order;
    for (let pair = 0; pair < size; pair++) order[next[phrases[pair]]++] = pair;

    const column = (field: number): Float32Array => {
      const values = sharedArray(Float32Array, size);
      for (let pair = 0; pair < size; pair++) values[pair] = numbers[order[pair] * width + field];
      return values;
    };
    return {
      vocabularies,
      trie: linkTrie(words, parents),
      pairOffsets,
      targets: selectRows(this.targets.build(), order),
      links: selectRows(this.links.build(), order),
      scoreNames,
      scores: scoreNames.map((_, index) => column(SCORES + index)),
      reordering: [],
      scoreUnit: 1,
      counts: column(COUNT),
      phraseCounts: this.hasPhraseCounts ? { source: column(SOURCE_COUNT), target: column(TARGET_COUNT) } : undefined,
      origins: sharedArray(Uint8Array, size).fill(FROM_CORPUS),
    };
  }
}
