/** How strongly a source word and a target word go together, as far as the trained table shows. */
import { valueIn } from '../core/maps.js';
import { row } from '../core/rows.js';
import { PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { ROOT_PHRASE } from '../phrases/source-trie.js';
import { Vocabulary } from '../text/vocabulary.js';
import { hasTranslation } from '../translate/guesser.js';

/** By target word, from 0 to 1. */
export type Associations = ReadonlyMap<string, number>;

/** A word with this share of the text is about as likely a function word as not. */
export const COMMON_SHARE = 0.003;
const MOST_TRANSLATIONS = 30;
const MOST_WORDS_KEPT = 20_000;

export class TableLexicon {
  readonly table: PhraseTable;
  private readonly sourceWords: Vocabulary;
  private readonly targetWords: Vocabulary;
  private readonly known = new Map<string, Associations>();
  private wordPairs: number | undefined;

  constructor(data: PhraseTableData) {
    this.table = new PhraseTable(data);
    this.sourceWords = new Vocabulary(data.vocabularies.source);
    this.targetWords = new Vocabulary(data.vocabularies.target);
  }

  translates(word: string): boolean {
    return hasTranslation(this.table, this.sourceWords.idOf(word));
  }

  /** Whether a source word is as frequent as function words are, by the counts of its pairs. */
  isCommon(word: string): boolean {
    const { table } = this;
    const countOf = (id: number): number => table.totalCount(table.pairsFor([id]));
    const { words, children } = table.data.trie;
    this.wordPairs ??= row(children, ROOT_PHRASE).reduce((sum, phrase) => sum + countOf(words[phrase]), 0);
    return countOf(this.sourceWords.idOf(word)) > COMMON_SHARE * this.wordPairs;
  }

  targetId(word: string): number {
    return this.targetWords.idOf(word);
  }

  /** The table's rows for these source words, by their targets, which are joined with spaces. */
  entriesFor(source: readonly string[]): Map<string, number> {
    const { table } = this;
    const entries = table.pairsFor(source.map((word) => this.sourceWords.idOf(word)));
    return new Map(entries.map((entry) => [this.targetWords.wordsOf(table.target(entry)).join(' '), entry]));
  }

  /** Each pair of the word alone adds √(P(target | source) × P(source | target)) for its linked target words. */
  associationsOf(word: string): Associations {
    if (this.known.size > MOST_WORDS_KEPT) this.known.clear();
    return valueIn(this.known, word, () => this.collect(word));
  }

  private collect(word: string): Associations {
    const { table } = this;
    const sums = new Map<string, number>();
    const columns = ['targetGivenSource', 'sourceGivenTarget'].map((name) => table.scoreNames.indexOf(name));
    for (const entry of table.pairsFor([this.sourceWords.idOf(word)])) {
      const strength = Math.exp(columns.reduce((sum, at) => sum + (at < 0 ? -1 : table.score(entry, at)), 0) / 2);
      const target = this.targetWords.wordsOf(table.target(entry));
      const linked = target.length === 1 ? target : table.links(entry).map(([, to]) => target[to]);
      for (const token of linked) sums.set(token, Math.min(1, (sums.get(token) ?? 0) + strength));
    }
    return new Map([...sums].sort(([, first], [, second]) => second - first).slice(0, MOST_TRANSLATIONS));
  }
}
