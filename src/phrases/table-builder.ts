import { sharedArray } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import { PairIndex } from '../core/pair-index.js';
import { indicesByKey, RowsBuilder, selectRows } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import type { VocabularyData } from '../text/vocabulary.js';
import { FROM_CORPUS, type PhrasePair, type PhraseTableData, packInnerLink } from './phrase-table.js';
import { linkTrie, ROOT_PHRASE } from './source-trie.js';

/** Each pair's numbers, followed by its scores. */
const COUNT = 0;
const SOURCE_COUNT = 1;
const TARGET_COUNT = 2;
const SCORES = 3;

/** Packs pairs that are already scored and come in any order. A source phrase's pairs keep their order. */
export class PhraseTableBuilder {
  /** After `build`: for each pair of the table, how many were added before it. */
  order: Int32Array = new Int32Array(0);
  /** Entry `i` is trie node `i + 1`, as (parent, word). */
  private readonly nodes = new PairIndex();
  private readonly targets = new RowsBuilder(Int32Array);
  private readonly links = new RowsBuilder(Uint16Array);
  private readonly phrases = new Column(Int32Array);
  private readonly numbers = new Column(Float32Array);
  private hasPhraseCounts = false;

  constructor(private readonly scoreNames: readonly string[]) {}

  add({ source, target, scores, links, count = 0, phraseCounts }: Omit<PhrasePair, 'reordering' | 'origin'>): void {
    const { nodes, numbers } = this;
    let phrase = ROOT_PHRASE;
    for (let i = 0; i < source.length; i++) phrase = nodes.add(phrase, source[i]) + 1;
    this.phrases.push(phrase);
    for (let i = 0; i < target.length; i++) this.targets.push(target[i]);
    this.targets.endRow();
    for (const link of links ?? []) this.links.push(packInnerLink(link[0], link[1]));
    this.links.endRow();
    numbers.push(count);
    numbers.push(phraseCounts?.source ?? 0);
    numbers.push(phraseCounts?.target ?? 0);
    for (const score of scores) numbers.push(score);
    this.hasPhraseCounts ||= phraseCounts !== undefined;
  }

  build(vocabularies: Sides<VocabularyData>): PhraseTableData {
    const { nodes, scoreNames } = this;
    const words = sharedArray(Int32Array, nodes.size + 1);
    const parents = sharedArray(Int32Array, nodes.size + 1);
    for (let i = 0; i < nodes.size; i++) {
      parents[i + 1] = nodes.pairs[2 * i];
      words[i + 1] = nodes.pairs[2 * i + 1];
    }
    const { offsets: pairOffsets, values: order } = indicesByKey(this.phrases.build(), words.length);
    this.order = order;

    const numbers = this.numbers.build();
    const width = SCORES + scoreNames.length;
    const column = (field: number): Float32Array => {
      const values = sharedArray(Float32Array, order.length);
      for (let pair = 0; pair < order.length; pair++) values[pair] = numbers[order[pair] * width + field];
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
      origins: sharedArray(Uint8Array, order.length).fill(FROM_CORPUS),
    };
  }
}
