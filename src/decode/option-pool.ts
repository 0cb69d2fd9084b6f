import { withCapacity } from '../core/arrays.js';
import { PhraseTable } from '../phrases/phrase-table.js';
import { Vocabulary } from '../text/vocabulary.js';
import { NO_ENTRY, type Phrase } from './feature.js';
import type { DecoderModel } from './model.js';
import type { OptionPhrase, Scorer } from './scorer.js';

/** Keeps pairs of the table out of the search. */
export interface PairGuard {
  /** Whether the pair may be used at all. */
  allows(pair: Phrase): boolean;
  /** Whether it meets a demand of this kind on its source word `at`. */
  meets(pair: Phrase, kind: string, at: number): boolean;
}

const NO_GUARD: PairGuard = { allows: () => true, meets: () => true };

interface RatedPhrase {
  readonly phrase: OptionPhrase;
  readonly score: number;
  readonly estimate: number;
}

const bestFirst = (a: RatedPhrase, b: RatedPhrase): number => b.estimate - a.estimate;

/** The phrases that the search may use, numbered from 0. Those of a source phrase are scored once, and then kept. */
export class OptionPool {
  readonly table: PhraseTable;
  readonly sourceWords: Vocabulary;
  readonly phrases: OptionPhrase[] = [];
  /** Each option's score out of context. */
  scores: Float64Array = new Float64Array(0);
  /** That score, plus what the features expect context to add. */
  estimates: Float64Array = new Float64Array(0);
  /** Each option's last target word, or -1. */
  lastWords: Int32Array = new Int32Array(0);
  private readonly targetWords: Vocabulary;
  private readonly optionsOfPhrase = new Map<number, readonly number[]>();
  private readonly foreignWords = new Map<string, number>();

  constructor(
    model: DecoderModel,
    private readonly scorer: Scorer,
    private readonly tableLimit: number,
    readonly guard: PairGuard = NO_GUARD,
  ) {
    this.table = new PhraseTable(model.table);
    this.sourceWords = new Vocabulary(model.table.vocabularies.source);
    this.targetWords = new Vocabulary(model.table.vocabularies.target);
  }

  /** The best options of one of the table's source phrases. */
  tableOptions(node: number): readonly number[] {
    let options = this.optionsOfPhrase.get(node);
    if (!options) {
      options = this.admit(this.bestPairsOf(node));
      this.optionsOfPhrase.set(node, options);
    }
    return options;
  }

  /** Makes options of all these phrases. */
  add(phrases: readonly OptionPhrase[]): number[] {
    return this.admit(phrases.map((phrase) => this.rate(phrase)).sort(bestFirst));
  }

  tablePhrase(source: readonly number[], entry: number): OptionPhrase {
    const { offsets, values } = this.table.data.targets;
    const target = new Array<number>(offsets[entry + 1] - offsets[entry]);
    for (let i = 0; i < target.length; i++) target[i] = values[offsets[entry] + i];
    return {
      source,
      target,
      entry,
      tokens: undefined,
      kind: 'table',
      scores: undefined,
      label: undefined,
      extra: undefined,
    };
  }

  otherPhrase(
    source: readonly number[],
    tokens: readonly string[],
    { kind, scores, label, extra }: Pick<OptionPhrase, 'kind' | 'scores' | 'label' | 'extra'>,
  ): OptionPhrase {
    return {
      source,
      target: tokens.map((token) => this.targetId(token)),
      entry: extra?.entry ?? NO_ENTRY,
      tokens,
      kind,
      scores,
      label,
      extra,
    };
  }

  /** Each word outside the vocabulary gets a negative id of its own. */
  targetId(token: string): number {
    const id = this.targetWords.idOf(token);
    if (id >= 0) return id;
    if (!this.foreignWords.has(token)) this.foreignWords.set(token, -1 - this.foreignWords.size);
    return this.foreignWords.get(token) as number;
  }

  tokensOf({ tokens, target }: OptionPhrase): readonly string[] {
    return tokens ?? this.targetWords.wordsOf(target);
  }

  private rate(phrase: OptionPhrase): RatedPhrase {
    const { scores } = this.scorer;
    scores.clear();
    this.scorer.scorePhrase(phrase);
    return { phrase, score: scores.total, estimate: scores.total + scores.expected };
  }

  /** Best first. The guard is asked only about the pairs that score well enough to be kept. */
  private bestPairsOf(node: number): RatedPhrase[] {
    const { table } = this;
    const limit = this.tableLimit || Number.POSITIVE_INFINITY;
    const source = table.source(node);
    let rated: RatedPhrase[] = [];
    let lowest = Number.NEGATIVE_INFINITY;
    for (let entry = table.firstPair(node); entry < table.endPair(node); entry++) {
      const candidate = this.rate(this.tablePhrase(source, entry));
      if (candidate.estimate > lowest && rated.push(candidate) > 2 * limit) {
        rated = this.bestAllowed(rated, limit);
        if (rated.length === limit) lowest = rated[limit - 1].estimate;
      }
    }
    return this.bestAllowed(rated, limit);
  }

  private bestAllowed(rated: RatedPhrase[], limit: number): RatedPhrase[] {
    const best: RatedPhrase[] = [];
    for (const candidate of rated.sort(bestFirst)) {
      if (best.length < limit && this.guard.allows(candidate.phrase)) best.push(candidate);
    }
    return best;
  }

  private admit(rated: readonly RatedPhrase[]): number[] {
    const { scores } = this.scorer;
    const end = this.phrases.length + rated.length;
    this.scores = withCapacity(this.scores, end);
    this.estimates = withCapacity(this.estimates, end);
    this.lastWords = withCapacity(this.lastWords, end);
    return rated.map(({ phrase, score, estimate }) => {
      const option = this.phrases.push(phrase) - 1;
      scores.clear();
      this.scorer.addOption(phrase);
      this.scores[option] = score;
      this.estimates[option] = estimate + scores.expected;
      this.lastWords[option] = Math.max(-1, phrase.target.at(-1) ?? -1);
      return option;
    });
  }
}
