import { withRoom } from '../core/arrays.js';
import type { ContextList } from './context-records.js';
import type { SortedContexts } from './sorted-contexts.js';

/** The contexts of one shard, in sorted order. */
export class CountedContexts implements ContextList {
  size = 0;
  length: Uint8Array = new Uint8Array();
  suffix: Int32Array = new Int32Array();
}

/** The n-grams of one shard, from order 2, each after its suffix. The arrays are reused from shard to shard. */
export class NgramCounts {
  readonly contexts = new CountedContexts();
  size = 0;
  context: Int32Array = new Int32Array();
  word: Int32Array = new Int32Array();
  /** The n-gram without its first word; -1 for a unigram. */
  suffix: Int32Array = new Int32Array();
  /** Occurrences, at the highest order and after a sentence start; otherwise distinct words seen on the left. */
  adjusted: Int32Array = new Int32Array();
  /** The longest n-gram at each token. */
  private longest: Int32Array = new Int32Array();
  /** By word: the longest n-gram at its latest occurrence. */
  private readonly latest: Int32Array;

  constructor(
    private readonly order: number,
    idCount: number,
  ) {
    this.latest = new Int32Array(idCount);
  }

  count({ words, lengths, common }: SortedContexts): void {
    this.reserve(words.length);
    const { context, word, suffix, adjusted, longest, latest } = this;
    const { length: contextLength, suffix: contextSuffix } = this.contexts;
    // The current token's context of each length.
    const open = new Int32Array(this.order).fill(-1);
    let contexts = 0;
    let ngrams = 0;
    latest.fill(-1);
    for (let i = 0; i < words.length; i++) {
      const length = lengths[i];
      for (let known = common[i]; known < length; known++) {
        contextLength[contexts] = known + 1;
        contextSuffix[contexts] = open[known];
        open[known + 1] = contexts++;
      }
      // Equal contexts are adjacent, so whatever this token repeats, it shares with its word's latest occurrence.
      const token = words[i];
      let ngram = latest[token];
      let known = ngram < 0 ? 0 : contextLength[context[ngram]];
      for (; known > 0 && (known > length || context[ngram] !== open[known]); known--) ngram = suffix[ngram];
      if (ngram >= 0) adjusted[ngram]++;
      for (; known < length; known++) {
        context[ngrams] = open[known + 1];
        word[ngrams] = token;
        suffix[ngrams] = ngram;
        adjusted[ngrams] = 1;
        ngram = ngrams++;
      }
      latest[token] = ngram;
      longest[i] = ngram;
    }
    this.contexts.size = contexts;
    this.size = ngrams;
  }

  /** How often each n-gram occurs among the `tokens` that were counted. */
  rawCounts(tokens: number): Int32Array {
    const { longest, suffix } = this;
    const raw = new Int32Array(this.size);
    for (let i = 0; i < tokens; i++) raw[longest[i]]++;
    for (let ngram = this.size - 1; ngram >= 0; ngram--) if (suffix[ngram] >= 0) raw[suffix[ngram]] += raw[ngram];
    return raw;
  }

  private reserve(tokens: number): void {
    const most = tokens * (this.order - 1);
    this.contexts.length = withRoom(this.contexts.length, most);
    this.contexts.suffix = withRoom(this.contexts.suffix, most);
    this.context = withRoom(this.context, most);
    this.word = withRoom(this.word, most);
    this.suffix = withRoom(this.suffix, most);
    this.adjusted = withRoom(this.adjusted, most);
    this.longest = withRoom(this.longest, tokens);
  }
}
