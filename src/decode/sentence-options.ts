import { UsageError } from '../core/errors.js';
import type { Span } from '../core/rows.js';
import { NO_PHRASE, ROOT_PHRASE } from '../phrases/phrase-table.js';
import { COPIED_WORD_VALUE, UNKNOWN_WORD_SCORE } from './features/penalties.js';
import type { OptionPool } from './option-pool.js';
import type { Ranking } from './ranking.js';
import type { OptionPhrase, Scorer } from './scorer.js';
import type { DecoderInput, Demand, ExtraOption } from './translation.js';

/** Source words with their options. */
export interface SourceSpan extends Span {
  /** Its place in `SentenceOptions.spans`. */
  readonly id: number;
  /** Its options, as numbered in the pool. */
  readonly options: readonly number[];
  /** Where they are in the sentence's `Ranking`. */
  readonly firstRank: number;
  readonly endRank: number;
  /** What the features give for the choice of these words. */
  readonly score: number;
  /** That score plus its best option's estimate. */
  readonly estimate: number;
  /** The table's source phrase, or `NO_PHRASE` when no pair of the table may translate it. */
  readonly node: number;
}

/** Every way to translate each span of one sentence. The spans can always tile it, however some are chosen. */
export class SentenceOptions {
  readonly spans: SourceSpan[] = [];
  /** For each position, the spans that start there, shortest first. */
  readonly startingAt: SourceSpan[][];
  private readonly words: number[];
  /** For each position, the forced span that holds it. */
  private readonly forced: (Span | undefined)[];
  private readonly demands: ReadonlyMap<number, Demand>;
  private readonly irreplaceable: ReadonlySet<number>;

  constructor(
    private readonly input: DecoderInput,
    private readonly pool: OptionPool,
    private readonly scorer: Scorer,
    readonly ranking: Ranking,
    private readonly maxPhraseLength: number,
  ) {
    const { tokens, extraOptions = [] } = input;
    ranking.clear();
    this.words = tokens.map((token) => pool.sourceWords.idOf(token));
    this.forced = tokens.map(() => undefined);
    this.demands = new Map(input.demands?.map((demand) => [demand.position, demand]));
    this.irreplaceable = new Set(input.irreplaceable);
    const extrasAt = tokens.map((): ExtraOption[] => []);
    for (const option of extraOptions) {
      const { start, end } = option;
      if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= tokens.length)) {
        throw new UsageError(`An option's span, ${start} to ${end}, is not within the ${tokens.length} tokens.`);
      }
      if (option.forced && this.isFree(option)) this.forced.fill(option, start, end);
      extrasAt[start].push(option);
    }
    this.startingAt = extrasAt.map((extras, start) => this.spansFrom(start, extras));
  }

  addSpan(start: number, end: number, options: readonly number[], node: number): SourceSpan {
    const { scorer, ranking, spans } = this;
    const ranks = ranking.add(options, start);
    scorer.scores.clear();
    scorer.scoreSpan(start, end);
    const score = scorer.scores.total;
    const estimate = score + ranking.estimates[ranks.start];
    const span = {
      start,
      end,
      id: spans.length,
      options,
      firstRank: ranks.start,
      endRank: ranks.end,
      score,
      estimate,
      node,
    };
    spans.push(span);
    return span;
  }

  sourceOf({ start, end }: Span): number[] {
    return this.words.slice(start, end);
  }

  /** Whether any word of a prefix may stand for this one. */
  isReplaceable(position: number): boolean {
    return !this.forced[position] && !this.irreplaceable.has(position);
  }

  private isFree({ start, end }: Span): boolean {
    for (let at = start; at < end; at++) if (this.forced[at]) return false;
    return true;
  }

  private spansFrom(start: number, extras: readonly ExtraOption[]): SourceSpan[] {
    const { pool, words, forced } = this;
    const phraseOf = (option: ExtraOption): OptionPhrase =>
      pool.otherPhrase(this.sourceOf(option), option.target, { ...option, kind: 'extra', extra: option });
    const held = forced[start];
    if (held) {
      if (held.start !== start) return [];
      const phrases = extras.filter((option) => option.forced && option.end === held.end).map(phraseOf);
      return [this.addSpan(start, held.end, pool.add(phrases), NO_PHRASE)];
    }
    const added = extras.filter((option) => this.isFree(option));
    const lastAddedEnd = added.reduce((last, option) => Math.max(last, option.end), 0);
    const spans: SourceSpan[] = [];
    for (let end = start + 1, node = ROOT_PHRASE; end <= words.length && !forced[end - 1]; end++) {
      if (node !== NO_PHRASE) {
        node = end - start <= this.maxPhraseLength ? pool.table.extend(node, words[end - 1]) : NO_PHRASE;
      }
      const hasPairs = node !== NO_PHRASE && pool.table.endPair(node) > pool.table.firstPair(node);
      const allowed = hasPairs ? this.meetingDemands(pool.tableOptions(node), start, end) : [];
      const inTable = allowed.length > 0;
      const offered = added.filter((option) => option.end === end && !(option.fallback && inTable));
      const others = offered.map(phraseOf);
      if (!inTable && end === start + 1 && !offered.some((option) => option.fallback)) others.push(this.copyOf(start));
      const options = others.length > 0 ? allowed.concat(pool.add(others)) : allowed;
      if (options.length > 0) spans.push(this.addSpan(start, end, options, inTable ? node : NO_PHRASE));
      if (node === NO_PHRASE && end >= lastAddedEnd) break;
    }
    return spans;
  }

  private meetingDemands(options: readonly number[], start: number, end: number): readonly number[] {
    const { pool, demands } = this;
    let met = options;
    for (let at = start; at < end && demands.size > 0; at++) {
      const kind = demands.get(at)?.kind;
      if (kind !== undefined) met = met.filter((option) => pool.guard.meets(pool.phrases[option], kind, at - start));
    }
    return met;
  }

  private copyOf(position: number): OptionPhrase {
    const scores = { [UNKNOWN_WORD_SCORE]: COPIED_WORD_VALUE };
    return this.pool.otherPhrase([this.words[position]], [this.input.tokens[position]], { kind: 'unknown', scores });
  }
}
