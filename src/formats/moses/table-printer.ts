/** Prints the lines of Moses's text tables, in the order of `LC_ALL=C sort`, which its binarisers need. */
import { sharedArray, withCapacity } from '../../core/arrays.js';
import { row } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import type { LentBytes } from '../../io/lent-bytes.js';
import {
  innerLinkSource,
  innerLinkTarget,
  MAX_PHRASE_LENGTH,
  type PhraseTableData,
  ROOT_PHRASE,
  swapInnerLink,
} from '../../phrases/phrase-table.js';
import { Vocabulary, type VocabularyData } from '../../text/vocabulary.js';
import { ITEM_BYTES, packSnippets, type Snippets } from '../line-writer.js';
import type { WordEscape } from './escape.js';
import { FieldWriter } from './field-writer.js';
import type { MosesTableFiles } from './table-reader.js';

/** The bytes of each word and a space after it. One more word, the last, is the field separator. */
export interface Spellings {
  readonly snippets: Snippets;
  /** Each word's place in byte order. */
  readonly ranks: Uint32Array;
}

export interface Printing {
  readonly spellings: Sides<Spellings>;
  readonly withReordering: boolean;
}

/** The lines of the same pairs in both tables, as pieces of UTF-8. */
export type Lines = Record<keyof MosesTableFiles, LentBytes[]>;

export function spell(vocabulary: VocabularyData, escapeWord: WordEscape): Spellings {
  const words = [...new Vocabulary(vocabulary).words().map(escapeWord), '|||'].map((word) => `${word} `);
  // UTF-16 and UTF-8 sort alike, but for the surrogates, which belong after every other unit.
  const keys = words.map((word) => word.replace(/[\ud800-\udfff]/g, '\uffff$&'));
  const ranks = sharedArray(Uint32Array, words.length);
  const order = keys.map((_, id) => id).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  return { snippets: packSnippets(words), ranks };
}

/** The one-word phrases of a table, in byte order. */
export function firstPhrases({ trie }: PhraseTableData, { ranks }: Spellings): Int32Array {
  return row(trie.children, ROOT_PHRASE).toSorted((a, b) => ranks[trie.words[a]] - ranks[trie.words[b]]);
}

export class TablePrinter {
  private readonly out = new FieldWriter();
  private readonly reorderingOut = new FieldWriter();
  /** The one that is being printed. */
  private table!: PhraseTableData;
  private readonly spellings: Sides<Spellings>;
  private readonly withReordering: boolean;
  private readonly sourceWords = new Int32Array(MAX_PHRASE_LENGTH);
  private readonly linksByTarget = new Uint16Array(1 << 16);
  /** A stack of sorted lists: the children and the pairs of each phrase on the way down. */
  private lists: Int32Array = new Int32Array(1024);

  constructor({ spellings, withReordering }: Printing) {
    this.spellings = spellings;
    this.withReordering = withReordering;
  }

  /** The lines of some one-word phrases, and of all that start with those. */
  print(table: PhraseTableData, phrases: Int32Array): Lines {
    this.table = table;
    for (const phrase of phrases) this.subtree(phrase, 1, 0);
    return { phrases: this.out.take(), reordering: this.reorderingOut.take() };
  }

  /** A phrase's own lines sort among those of its longer phrases as the word `|||` would. */
  private subtree(phrase: number, length: number, top: number): void {
    const { trie, pairOffsets } = this.table;
    const { words, children } = trie;
    const { ranks } = this.spellings.source;
    this.sourceWords[length - 1] = words[phrase];
    const pairsAt = top + children.offsets[phrase + 1] - children.offsets[phrase];
    const end = pairsAt + pairOffsets[phrase + 1] - pairOffsets[phrase];
    if (end > this.lists.length) this.lists = withCapacity(this.lists, end);
    for (let at = top; at < pairsAt; at++) this.lists[at] = children.values[children.offsets[phrase] + at - top];
    for (let at = pairsAt; at < end; at++) this.lists[at] = pairOffsets[phrase] + at - pairsAt;
    if (pairsAt - top > 1) this.lists.subarray(top, pairsAt).sort(this.compareLastWords);
    if (end - pairsAt > 1) this.lists.subarray(pairsAt, end).sort(this.compareTargets);
    let next = top;
    for (; next < pairsAt && ranks[words[this.lists[next]]] < ranks[ranks.length - 1]; next++) {
      this.subtree(this.lists[next], length + 1, end);
    }
    for (let at = pairsAt; at < end; at++) this.line(this.lists[at], length);
    for (; next < pairsAt; next++) this.subtree(this.lists[next], length + 1, end);
  }

  private readonly compareLastWords = (a: number, b: number): number => {
    const { words } = this.table.trie;
    return this.spellings.source.ranks[words[a]] - this.spellings.source.ranks[words[b]];
  };

  private readonly compareTargets = (a: number, b: number): number => {
    const { offsets, values } = this.table.targets;
    const { ranks } = this.spellings.target;
    const separator = ranks.length - 1;
    for (let i = offsets[a], j = offsets[b]; ; i++, j++) {
      const first = i < offsets[a + 1] ? values[i] : separator;
      const second = j < offsets[b + 1] ? values[j] : separator;
      if (first !== second || first === separator) return ranks[first] - ranks[second];
    }
  };

  private line(pair: number, sourceLength: number): void {
    const { out, table, spellings } = this;
    const { targets, links, counts, phraseCounts } = table;
    const start = out.length;
    for (let i = 0; i < sourceLength; i++) out.snippet(spellings.source.snippets, this.sourceWords[i]);
    out.separator();
    for (let at = targets.offsets[pair], end = targets.offsets[pair + 1]; at < end; at++) {
      out.snippet(spellings.target.snippets, targets.values[at]);
    }
    out.separator();
    if (this.withReordering) {
      this.reorderingOut.copy(out, start);
      this.reorderingOut.scores(table.reordering, pair, table.scoreUnit);
      this.reorderingOut.endLine();
    }
    out.scores(table.scores, pair, table.scoreUnit);
    out.reserve(ITEM_BYTES * (links.offsets[pair + 1] - links.offsets[pair] + 6));
    out.separator();
    this.links(pair);
    out.separator();
    if (phraseCounts) {
      out.count(phraseCounts.target[pair]);
      out.count(phraseCounts.source[pair]);
      out.count(counts[pair]);
    }
    out.separator();
    out.separator();
    out.endLine();
  }

  private links(pair: number): void {
    const { linksByTarget: sorted } = this;
    const { offsets, values } = this.table.links;
    const count = offsets[pair + 1] - offsets[pair];
    for (let i = 0; i < count; i++) {
      const swapped = swapInnerLink(values[offsets[pair] + i]);
      let at = i;
      for (; at > 0 && sorted[at - 1] > swapped; at--) sorted[at] = sorted[at - 1];
      sorted[at] = swapped;
    }
    for (let i = 0; i < count; i++) this.out.link(innerLinkTarget(sorted[i]), innerLinkSource(sorted[i]));
  }
}
