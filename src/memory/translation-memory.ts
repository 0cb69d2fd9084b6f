/** The trained and the learnt pairs as one memory. */

import type { Sides } from '../corpus/corpus.js';
import type { LearntPair } from '../learning/learnt-pair.js';
import type { LearntPairs } from '../learning/learnt-pairs.js';
import { takeAccessKey } from '../message/access-keys.js';
import { modelWord } from '../message/model-words.js';
import { pluralCategory } from '../message/plurals.js';
import { candidatesFor } from './candidates.js';
import { distinctStems } from './search-words.js';
import { comparable, LEAST_SIMILARITY, type Match, similarityOf } from './similarity.js';
import {
  ANY_CONTEXT,
  type MemoryContext,
  type MemoryData,
  type StoredTranslation,
  TrainedMemory,
} from './trained-memory.js';

export interface NearMatch extends Match {
  /** Absent for a pair of the training corpus. */
  readonly learnt?: LearntPair;
}

/** Sources whose edit distance is computed, in each of the two memories. */
const CANDIDATES = 16;
/** The distance takes quadratic time, and a longer text is no segment. */
const LONGEST_COMPARED = 5000;

export class TranslationMemory {
  private readonly trained: TrainedMemory | undefined;
  /** A line of one sentence is looked for as a message and as a sentence, exactly and nearly. */
  private lastSearch: { plain: string; matches: NearMatch[] } = { plain: '', matches: [] };

  constructor(
    data: MemoryData | undefined,
    private readonly learnt: LearntPairs,
    private readonly languages: Sides<string>,
    private readonly tokenize: (source: string) => string[],
  ) {
    this.trained = data && new TrainedMemory(data, languages);
  }

  /** What was learnt for this very text, context and plural form. */
  confirmed(text: string, { context, plural }: Omit<MemoryContext, 'hasKey'>): LearntPair | undefined {
    return this.learntLike(text).find(
      (pair) => pair.source === text && pair.context === context && this.pluralOf(pair) === plural,
    );
  }

  /**
   * The stored translations of a text, best first: those for its context, then those for none, then any. Each time the
   * learnt come before the trained. `keyed` is the text with its access key.
   */
  *exact(text: string, keyed: string, wanted: MemoryContext): Generator<StoredTranslation> {
    const tokens = this.tokenize(text);
    const wording = this.wordingOf(text);
    const learnt = this.learntLike(text)
      .filter((pair) => !wanted.plural || (this.pluralOf(pair) ?? wanted.plural) === wanted.plural)
      .filter((pair) => this.wordingOf(pair.source) === wording)
      .sort((first, second) => Number(second.source === keyed) - Number(first.source === keyed));
    for (const context of new Set([wanted.context, undefined, ANY_CONTEXT])) {
      for (const pair of learnt) {
        if (context === ANY_CONTEXT || pair.context === context) yield { text: pair.target, source: pair.source };
      }
      const stored =
        this.trained?.lookUp(tokens, { ...wanted, context }) ??
        (wanted.hasKey ? this.trained?.lookUp(this.tokenize(keyed), { ...wanted, context }) : undefined);
      if (stored) yield stored;
    }
    // The trained memory's keys keep case.
    for (const { source, target, similarity } of wanted.plural ? [] : this.nearTrained(text)) {
      if (similarity === 100 && this.wordingOf(source) === wording) yield { text: target, source };
    }
  }

  /** The stored pairs whose sources are most like the text, best first. Of equals, the newest comes first. */
  nearest(text: string): NearMatch[] {
    return [...this.nearLearnt(text), ...this.nearTrained(text)].sort((a, b) => b.similarity - a.similarity);
  }

  private nearLearnt(text: string): NearMatch[] {
    if (this.learnt.size === 0 || text.length > LONGEST_COMPARED) return [];
    const { index } = this.learnt;
    const ids = new Set([
      ...candidatesFor(distinctStems(text), index, CANDIDATES),
      ...index.withWordsOf(text).slice(-CANDIDATES),
    ]);
    const pairs = [...ids].sort((a, b) => b - a).map((id) => index.pairs[id]);
    const current = pairs.filter((pair) => this.learnt.isCurrent(pair));
    return withSimilarity(
      current.map((pair) => ({ source: pair.source, target: pair.target, learnt: pair })),
      text,
    );
  }

  /** Those of the training corpus, best first. */
  nearTrained(text: string): NearMatch[] {
    if (!this.trained || text.length > LONGEST_COMPARED) return [];
    const plain = comparable(text);
    if (plain !== this.lastSearch.plain) {
      const matches = withSimilarity(this.trained.candidates(distinctStems(text), CANDIDATES), text).sort(
        (a, b) => b.similarity - a.similarity,
      );
      this.lastSearch = { plain, matches };
    }
    return this.lastSearch.matches;
  }

  /** The current pairs with the text's words, newest first. */
  private learntLike(text: string): LearntPair[] {
    if (this.learnt.size === 0) return [];
    const { index } = this.learnt;
    const pairs = index.withWordsOf(text).map((id) => index.pairs[id]);
    return pairs.filter((pair) => this.learnt.isCurrent(pair)).reverse();
  }

  private pluralOf({ count }: LearntPair): MemoryContext['plural'] {
    return count === undefined ? undefined : pluralCategory(this.languages.target, count);
  }

  /** Equal for texts that differ only in capitals, the access key, the form of marks and which codes they have. */
  private wordingOf(text: string): string {
    return this.tokenize(takeAccessKey(text, () => true).text)
      .map(modelWord)
      .join(' ')
      .toLowerCase();
  }
}

function withSimilarity<T extends Sides<string>>(pairs: readonly T[], text: string): (T & Match)[] {
  const plain = comparable(text);
  return pairs
    .map((pair) => ({ ...pair, similarity: similarityOf(plain, comparable(pair.source)) }))
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY);
}
