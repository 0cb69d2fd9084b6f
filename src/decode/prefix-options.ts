/**
 * Options that produce a given start of the translation, for a search with one stack for each word of that prefix
 * (Wuebker et al. 2016, "Models and inference for prefix-constrained machine translation"). Any pair of the table may
 * match, whatever the table limit. At a cost, a prefix word may also stand for any one source word, or for none.
 */
import type { Span } from '../core/rows.js';
import { NO_PHRASE } from '../phrases/phrase-table.js';
import { UNKNOWN_WORD_SCORE } from './features/penalties.js';
import type { OptionPool } from './option-pool.js';
import type { OptionPhrase } from './scorer.js';
import type { SentenceOptions, SourceSpan } from './sentence-options.js';

/** On the scale of the default weights, about the cost of a rare pair; standing for nothing is dearer. */
const SUBSTITUTION_COST = 5;
const INSERTION_COST = 10;

/** Each span that it gives has a single option. */
export class PrefixOptions {
  private readonly words: readonly number[];
  private readonly found = new Map<number, SourceSpan[]>();

  constructor(
    private readonly tokens: readonly string[],
    private readonly sentence: SentenceOptions,
    private readonly pool: OptionPool,
  ) {
    this.words = tokens.map((token) => pool.targetId(token));
  }

  /** The spans from source position `start` that continue the prefix from `position`, shortest first. */
  matching(position: number, start: number): readonly SourceSpan[] {
    const key = start * this.words.length + position;
    const spans =
      this.found.get(key) ??
      this.sentence.startingAt[start].flatMap((span) =>
        this.phrasesOf(span, position).map((phrase) => this.spanWith(span, phrase, span.node)),
      );
    this.found.set(key, spans);
    return spans;
  }

  /** An empty span at source position `at` that gives the prefix word at `position`. */
  insertion(position: number, at: number): SourceSpan {
    return this.spanWith({ start: at, end: at }, this.standIn([], position, -INSERTION_COST), NO_PHRASE);
  }

  targetLength(span: SourceSpan): number {
    return this.pool.phrases[span.options[0]].target.length;
  }

  private phrasesOf(span: SourceSpan, position: number): OptionPhrase[] {
    const { pool, words } = this;
    const source = this.sentence.sourceOf(span);
    const phrases = span.options.map((option) => pool.phrases[option]).filter(({ kind }) => kind !== 'table');
    if (span.node !== NO_PHRASE) {
      const { offsets, values } = pool.table.data.targets;
      for (let entry = pool.table.firstPair(span.node); entry < pool.table.endPair(span.node); entry++) {
        const phrase = values[offsets[entry]] === words[position] ? pool.tablePhrase(source, entry) : undefined;
        if (phrase && pool.guard.allows(phrase)) phrases.push(phrase);
      }
    }
    const matches = phrases.filter(
      ({ target }) =>
        target.length > 0 && target.every((word, i) => position + i >= words.length || word === words[position + i]),
    );
    if (source.length === 1 && this.sentence.isReplaceable(span.start)) {
      // Costed from the word's own best option, or prefix words would stand for whichever words are hardest.
      const best = pool.scores[this.sentence.ranking.options[span.firstRank]];
      matches.push(this.standIn(source, position, Math.min(best, 0) - SUBSTITUTION_COST));
    }
    return matches;
  }

  private standIn(source: readonly number[], position: number, value: number): OptionPhrase {
    const scores = { [UNKNOWN_WORD_SCORE]: value };
    return this.pool.otherPhrase(source, [this.tokens[position]], { kind: 'prefix', scores });
  }

  private spanWith({ start, end }: Span, phrase: OptionPhrase, node: number): SourceSpan {
    return this.sentence.addSpan(start, end, this.pool.add([phrase]), node);
  }
}
