import type { Path } from './best-paths.js';
import { coverSpan } from './coverage.js';
import { NO_ENTRY, Step } from './feature.js';
import { ARC_FIELDS, ARC_FROM, ARC_OPTION, ARC_SPAN, NONE, STATES } from './lattice.js';
import type { OptionPool } from './option-pool.js';
import type { Scorer } from './scorer.js';
import type { SearchResult } from './search.js';
import type { SourceSpan } from './sentence-options.js';
import type { PhraseChoice, TranslatedPhrase, Translation } from './translation.js';

/** What an arc adds to every path through it. */
interface Addition {
  readonly values: readonly number[];
  readonly phrase?: Omit<TranslatedPhrase, 'target'>;
}

/** Spells out paths. The search keeps only totals, so the features score each arc once more for their values. */
export class Derivations {
  private readonly additions = new Map<number, Addition>();
  private readonly step = new Step();

  constructor(
    private readonly result: SearchResult,
    private readonly scorer: Scorer,
    private readonly pool: OptionPool,
    private readonly alternatives: number,
  ) {}

  translationOf({ arcs, score }: Path): Translation {
    const values = this.zeros();
    const tokens: string[] = [];
    const phrases: TranslatedPhrase[] = [];
    for (const arc of arcs) {
      let addition = this.additions.get(arc);
      if (!addition) {
        addition = this.additionOf(arc);
        this.additions.set(arc, addition);
      }
      for (let i = 0; i < values.length; i++) values[i] += addition.values[i];
      if (!addition.phrase) continue;
      const { tokens: added, kind, entry, origin, label, extra, source, alternatives } = addition.phrase;
      const target = { start: tokens.length, end: tokens.length + added.length };
      for (const token of added) tokens.push(token);
      phrases.push({ tokens: added, kind, entry, origin, label, extra, source, target, alternatives });
    }
    return { tokens, score, values, phrases };
  }

  private zeros(): number[] {
    return new Array<number>(this.scorer.scores.weights.length).fill(0);
  }

  private additionOf(arc: number): Addition {
    const { scorer, step } = this;
    const { lattice, sentence } = this.result;
    const { arcs, hypotheses, stride } = lattice;
    const from = arcs[arc * ARC_FIELDS + ARC_FROM];
    const option = arcs[arc * ARC_FIELDS + ARC_OPTION];
    const values = this.zeros();
    let phrase: Addition['phrase'];
    scorer.scores.values = values;
    if (option === NONE) {
      scorer.finish(hypotheses, from * stride + STATES);
    } else {
      const span = sentence.spans[arcs[arc * ARC_FIELDS + ARC_SPAN]];
      const { start, end } = span;
      lattice.beginStep(from, step);
      coverSpan(step, start, end);
      step.option = option;
      scorer.scorePhrase(this.pool.phrases[option]);
      scorer.scoreSpan(start, end);
      scorer.scoreOption(start, option);
      scorer.scoreJump(hypotheses, from * stride + STATES, step);
      scorer.extend(hypotheses, from * stride + STATES, lattice.hypothesisCount * stride + STATES, step);
      const { tokens, kind, entry, origin, label, extra } = this.choiceOf(option);
      phrase = {
        tokens,
        kind,
        entry,
        origin,
        label,
        extra,
        source: { start, end },
        alternatives: this.othersOf(span, option),
      };
    }
    scorer.scores.values = undefined;
    return { values, phrase };
  }

  private choiceOf(option: number): PhraseChoice {
    const { pool } = this;
    const { kind, entry, label, extra } = pool.phrases[option];
    const origin = entry === NO_ENTRY ? undefined : pool.table.origin(entry);
    return { tokens: pool.tokensOf(pool.phrases[option]), kind, entry, origin, label, extra };
  }

  private othersOf({ start, end }: SourceSpan, chosen: number): TranslatedPhrase['alternatives'] {
    if (this.alternatives === 0) return [];
    const { phrases } = this.pool;
    const { options, estimates } = this.result.sentence.ranking;
    // A span that matches a prefix holds only the matching option, so the sentence's own span is looked up.
    const span = this.result.sentence.startingAt[start]?.find((other) => other.end === end);
    if (!span) return [];
    return Array.from({ length: span.endRank - span.firstRank }, (_, at) => span.firstRank + at)
      .filter((rank) => phrases[options[rank]].target.join() !== phrases[chosen].target.join())
      .slice(0, this.alternatives)
      .map((rank) => ({ ...this.choiceOf(options[rank]), score: estimates[rank] }));
  }
}
