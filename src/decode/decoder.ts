import { UsageError } from '../core/errors.js';
import { checkSentenceLength } from '../core/limits.js';
import { bestPaths, type Path } from './best-paths.js';
import { Derivations } from './derivations.js';
import { ARC_FIELDS, ARC_OPTION, NONE } from './lattice.js';
import { type DecoderModel, type SearchSettings, searchSettingsOf, weightsOf } from './model.js';
import { OptionPool, type PairGuard } from './option-pool.js';
import { Scorer } from './scorer.js';
import { Search, type SearchResult } from './search.js';
import type { DecoderInput, TranslateOptions, Translation } from './translation.js';

/** Past this many, the scored options are forgotten, so that a long run needs no more memory than a short one. */
const MAX_KEPT_OPTIONS = 300_000;

interface Engine {
  readonly scorer: Scorer;
  readonly pool: OptionPool;
  readonly search: Search;
}

/** Translates tokenised sentences. A result depends on the model and that sentence alone. */
export class Decoder {
  /** What each of a translation's `values` is. */
  readonly scoreNames: readonly string[];
  private readonly settings: SearchSettings;
  private engine: Engine;

  constructor(
    private readonly model: DecoderModel,
    private readonly guard?: PairGuard,
  ) {
    this.scoreNames = Object.keys(weightsOf(model));
    this.settings = searchSettingsOf(model);
    this.engine = this.newEngine();
  }

  /** The best translations, best first. There is always at least one. */
  translate(input: DecoderInput, { nBest = 1, distinct, alternatives = 0 }: TranslateOptions = {}): Translation[] {
    const { result, paths } = this.search(input, nBest, distinct);
    const derivations = new Derivations(result, this.engine.scorer, this.engine.pool, alternatives);
    return paths.map((path) => derivations.translationOf(path));
  }

  /**
   * The best distinct translations without their phrases and values, which take as long to spell out as to find.
   * @internal
   */
  wordings(input: DecoderInput, count: number): Pick<Translation, 'tokens' | 'score'>[] {
    const { result, paths } = this.search(input, count, true);
    const { pool } = this.engine;
    return paths.map(({ arcs, score }) => {
      const tokens: string[] = [];
      for (const arc of arcs) {
        const option = result.lattice.arcs[arc * ARC_FIELDS + ARC_OPTION];
        if (option !== NONE) tokens.push(...pool.tokensOf(pool.phrases[option]));
      }
      return { tokens, score };
    });
  }

  private search(input: DecoderInput, count: number, distinct = false): { result: SearchResult; paths: Path[] } {
    if (!(count >= 1)) throw new UsageError('An n-best list must have room for at least one translation.');
    checkSentenceLength(Math.max(input.tokens.length, input.prefix?.length ?? 0));
    if (this.engine.pool.phrases.length > MAX_KEPT_OPTIONS) this.engine = this.newEngine();
    const { pool, search } = this.engine;
    const result = search.run(input, count > 1);
    const targetOf = distinct ? (option: number) => pool.phrases[option].target : undefined;
    return { result, paths: bestPaths(result.lattice, result.goal, count, targetOf) };
  }

  private newEngine(): Engine {
    const scorer = new Scorer(this.model);
    const pool = new OptionPool(this.model, scorer, this.settings.tableLimit, this.guard);
    return { scorer, pool, search: new Search(scorer, pool, this.settings) };
  }
}
