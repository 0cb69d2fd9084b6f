/** The pairs that are learnt and not forgotten, in the order of their learning. */
import { valueIn } from '../core/maps.js';
import type { Sides } from '../corpus/corpus.js';
import type { StemSearch } from '../memory/candidates.js';
import { searchWords, stemOf } from '../memory/search-words.js';
import { type LearntPair, tidyPair } from './learnt-pair.js';
import { type LogEntry, type LogSnapshot, parseLog } from './log.js';

const slotOf = ({ source, context = '' }: LearntPair): string => `${context}\u0004${source}`;

/** Finds pairs by their sources' words. Pairs are numbered by age, so every list ends with its newest. */
export class LearntIndex implements StemSearch {
  readonly pairs: LearntPair[] = [];
  readonly sizes: number[] = [];
  private readonly byWording = new Map<string, number[]>();
  private readonly byWord = new Map<string, number[]>();
  private readonly byStem = new Map<string, number[]>();

  add(pair: LearntPair): void {
    const id = this.pairs.push(pair) - 1;
    const words = searchWords(pair.source);
    const stems = new Set(words.map(stemOf));
    valueIn(this.byWording, words.join(' '), () => []).push(id);
    for (const word of new Set(words)) valueIn(this.byWord, word, () => []).push(id);
    for (const stem of stems) valueIn(this.byStem, stem, () => []).push(id);
    this.sizes.push(stems.size);
  }

  postingsOf(stem: string): readonly number[] {
    return this.byStem.get(stem) ?? [];
  }

  withWord(word: string): readonly number[] {
    return this.byWord.get(word) ?? [];
  }

  /** The pairs whose source has the words of this text, and no others. */
  withWordsOf(text: string): readonly number[] {
    return this.byWording.get(searchWords(text).join(' ')) ?? [];
  }
}

export class LearntPairs {
  /** A set keeps its order. It holds the wordings that newer ones have replaced too, since those may be forgotten. */
  private readonly all = new Set<LearntPair>();
  /** By context and source, oldest first. */
  private readonly slots = new Map<string, LearntPair[]>();
  private built: LearntIndex | undefined;
  private followed = { generation: 0, length: 0 };

  constructor(
    private readonly languages: Sides<string>,
    private readonly first: readonly LearntPair[] = [],
  ) {
    this.restart();
  }

  get size(): number {
    return this.all.size;
  }

  /** It is built when first needed, and again after a pair is forgotten, so no answer depends on the history. */
  get index(): LearntIndex {
    if (!this.built) {
      this.built = new LearntIndex();
      for (const pair of this.all) this.built.add(pair);
    }
    return this.built;
  }

  list(): LearntPair[] {
    return [...this.all];
  }

  has(pair: LearntPair): boolean {
    return this.slotLike(pair).some(({ target }) => target === pair.target);
  }

  /** The entries that would take a pair out: in its context, or in every context if it gives none. `''` is a context. */
  entriesToForget(given: LearntPair): LogEntry[] {
    const pair = tidyPair(given);
    const { index } = this;
    const alike =
      given.context === undefined ? index.withWordsOf(pair.source).map((id) => index.pairs[id]) : this.slotLike(pair);
    const found = alike.filter(({ source, target }) => source === pair.source && target === pair.target);
    return [...new Set(found.map(({ context }) => context))].map((context) => ({ ...pair, context, forget: true }));
  }

  /** Whether it is learnt, and no newer translation of its source, context and plural form has replaced it. */
  isCurrent(pair: LearntPair): boolean {
    return this.slotLike(pair).findLast(({ count }) => count === pair.count) === pair;
  }

  apply({ forget, ...pair }: LogEntry): void {
    if (forget) {
      this.remove(pair);
      return;
    }
    this.all.add(pair);
    valueIn(this.slots, slotOf(pair), () => []).push(pair);
    this.built?.add(pair);
  }

  /** Applies what it has not yet seen of a log. An older snapshot changes nothing. */
  follow({ generation, bytes }: LogSnapshot): void {
    if (generation > this.followed.generation) {
      this.restart();
      this.followed = { generation, length: 0 };
    }
    if (generation < this.followed.generation || bytes.length <= this.followed.length) return;
    for (const entry of parseLog(bytes.subarray(this.followed.length), this.languages)) this.apply(entry);
    this.followed.length = bytes.length;
  }

  private slotLike(pair: LearntPair): readonly LearntPair[] {
    return this.slots.get(slotOf(pair)) ?? [];
  }

  private remove(pair: LearntPair): void {
    const slot = this.slotLike(pair);
    for (const other of slot) if (other.target === pair.target && this.all.delete(other)) this.built = undefined;
    this.slots.set(
      slotOf(pair),
      slot.filter((other) => this.all.has(other)),
    );
  }

  private restart(): void {
    this.all.clear();
    this.slots.clear();
    this.built = undefined;
    for (const pair of this.first) this.apply(pair);
  }
}
