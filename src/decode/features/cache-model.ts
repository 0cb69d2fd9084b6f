/**
 * A cache language model (Kuhn and De Mori 1990; Bertoldi, Cettolo and Federico 2013). It rewards the words and word
 * pairs of the translations that come with the sentence, each by the closest and by the most recent that has it.
 */
import { Vocabulary } from '../../text/vocabulary.js';
import type { Feature, FeatureType, Phrase, Scores, Step } from '../feature.js';
import type { CachedSentence, DecoderInput } from '../translation.js';

export interface CacheModelData {
  readonly type: 'cache-model';
}

type Reward = Omit<CachedSentence, 'words'>;

const [CLOSE_WORDS, RECENT_WORDS, CLOSE_PAIRS, RECENT_PAIRS, CACHED_PAIRS] = [0, 1, 2, 3, 4];
const [NOT_CACHED, SENTENCE_EDGE] = [0, 1];

const higher = (known: Reward | undefined, { closeness, recency }: Reward): Reward => ({
  closeness: Math.max(known?.closeness ?? 0, closeness),
  recency: Math.max(known?.recency ?? 0, recency),
});

/** The state is the last word's number in the cache. */
class CacheModel implements Feature {
  private readonly phrases: Phrase[] = [];
  private numbers = new Map<string, number>();
  /** The cache's numbers for the words of each option that this sentence has tried. */
  private numbered = new Map<number, number[]>();
  private words: Reward[] = [];
  private pairs = new Map<number, Reward>();

  constructor(
    private readonly targetWords: Vocabulary,
    private readonly first: number,
  ) {}

  addOption(phrase: Phrase): void {
    this.phrases.push(phrase);
  }

  startSentence({ cache = [] }: DecoderInput): number {
    const distinct = new Set(cache.flatMap(({ words }) => words));
    this.numbers = new Map(Array.from(distinct, (word, at) => [word, SENTENCE_EDGE + 1 + at]));
    [this.numbered, this.words, this.pairs] = [new Map(), [], new Map()];
    for (const sentence of cache) {
      let last = SENTENCE_EDGE;
      for (const word of [...this.numbersOf(sentence.words), SENTENCE_EDGE]) {
        const pair = this.pairOf(last, word);
        this.words[word] = higher(this.words[word], sentence);
        this.pairs.set(pair, higher(this.pairs.get(pair), sentence));
        last = word;
      }
    }
    return SENTENCE_EDGE;
  }

  extend(state: number, { option }: Step, scores: Scores): number {
    let words = this.numbered.get(option);
    if (!words) {
      const { tokens, target } = this.phrases[option];
      words = this.numbersOf(tokens ?? this.targetWords.wordsOf(target));
      this.numbered.set(option, words);
    }
    let last = state;
    for (const word of words) {
      if (word !== NOT_CACHED) {
        scores.add(this.first + CLOSE_WORDS, this.words[word].closeness);
        scores.add(this.first + RECENT_WORDS, this.words[word].recency);
        this.scorePair(last, word, scores);
      }
      last = word;
    }
    return last;
  }

  finish(state: number, scores: Scores): void {
    this.scorePair(state, SENTENCE_EDGE, scores);
  }

  private scorePair(last: number, word: number, scores: Scores): void {
    const reward = this.pairs.get(this.pairOf(last, word));
    if (!reward) return;
    scores.add(this.first + CLOSE_PAIRS, reward.closeness);
    scores.add(this.first + RECENT_PAIRS, reward.recency);
    scores.add(this.first + CACHED_PAIRS, 1);
  }

  private numbersOf(words: readonly string[]): number[] {
    return words.map((word) => this.numbers.get(word) ?? NOT_CACHED);
  }

  private pairOf(last: number, word: number): number {
    return last * (SENTENCE_EDGE + 1 + this.numbers.size) + word;
  }
}

export const cacheModel: FeatureType<CacheModelData> = {
  defaultWeights: () => ({
    closeWords: 0.59,
    recentCacheWords: -0.68,
    closePairs: 1.42,
    recentPairs: 1.11,
    cachedPairs: 0.01,
  }),
  create: (_, first, { table }) => new CacheModel(new Vocabulary(table.vocabularies.target), first),
};
