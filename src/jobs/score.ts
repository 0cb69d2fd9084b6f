import { InputError, UsageError } from '../core/errors.js';
import { MAX_SENTENCE_TOKENS } from '../core/limits.js';
import { loadMatchStages } from '../inputs/match-stages.js';
import { confidenceInterval, type Interval, pairedPValue, resample } from '../metrics/bootstrap.js';
import { type MetricSettings, type Segment, sentenceScores, sumRows } from '../metrics/metric.js';
import { type MetricTokenizer, tokenizerForUnspaced, WordEncoder } from '../metrics/metric-tokens.js';
import { DEFAULT_METRICS, METRIC_NAMES, METRICS, type MetricName, measureAll } from '../metrics/metrics.js';
import { PACKAGE } from '../runtime/package-info.js';
import type { Runtime } from '../runtime/runtime.js';

export type ByMetric<T> = Partial<Record<MetricName, T>>;

export interface ScoreOptions {
  /** Default: all but `chrf++`. */
  readonly metrics?: readonly MetricName[];
  /** Of the translations; it chooses METEOR's stages. Default: `en`. */
  readonly language?: string;
  readonly lowercase?: boolean;
  /** For BLEU, NIST and METEOR. Default: `zh` for Chinese references, `char` for other scripts without spaces, else `13a`. */
  readonly tokenizer?: MetricTokenizer;
  /** Makes composed and decomposed accents equal (Unicode NFC), which the reference tools do not. */
  readonly normalize?: boolean;
}

/** Translations and their references, with the options of `twinbank score`. */
export interface ScoreRequest extends ScoreOptions {
  readonly hypotheses: readonly string[];
  /** Each is a whole reference translation. `undefined` marks a sentence that this one lacks. */
  readonly references: readonly (readonly (string | undefined)[])[];
  /** Another system's translations, to test the difference from. */
  readonly against?: readonly string[];
  /** Adds 95% intervals. `against` implies it. */
  readonly confidence?: boolean;
  readonly bySentence?: boolean;
}

/** NIST is as it is; the other scores are percentages. */
export interface Scores extends ByMetric<number> {
  readonly signatures: ByMetric<string>;
  readonly intervals?: ByMetric<Interval>;
  readonly against?: ByMetric<number> & { readonly intervals: ByMetric<Interval>; readonly pValues: ByMetric<number> };
  readonly bySentence?: ByMetric<number[]>;
}

function normalized({ hypothesis, references }: Segment): Segment {
  return { hypothesis: hypothesis.normalize(), references: references.map((line) => line.normalize()) };
}

function mixesAccentForms({ hypothesis, references }: Segment): boolean {
  const text = [hypothesis, ...references].join(' ');
  if (text === text.normalize()) return false;
  const words = new Set(text.match(/[\p{L}\p{M}]+/gu));
  return new Set([...words].map((word) => word.normalize())).size < words.size;
}

/** Scores any number of systems against one test set's references. */
export class Scorer {
  private constructor(
    readonly names: readonly MetricName[],
    private readonly references: readonly string[][],
    private readonly settings: MetricSettings,
    private readonly normalize: boolean,
  ) {}

  static async open(references: ScoreRequest['references'], options: ScoreOptions): Promise<Scorer> {
    const { metrics = DEFAULT_METRICS, language = 'en', lowercase = false } = options;
    const names = METRIC_NAMES.filter((name) => metrics.includes(name));
    if (names.length === 0 || names.length < new Set(metrics).size) {
      throw new UsageError(`choose metrics from ${METRIC_NAMES.join(', ')}.`);
    }
    if (!references[0]?.length) throw new InputError('there is no reference to score against.');
    if (references.some(({ length }) => length !== references[0].length)) {
      throw new InputError(`the references differ in length: ${references.map(({ length }) => length).join(', ')}.`);
    }
    const bySentence = references[0].map((_, index) => references.flatMap((lines) => lines[index] ?? []));
    const bare = bySentence.findIndex(({ length }) => length === 0);
    if (bare >= 0) throw new InputError(`sentence ${bare + 1} has no reference.`);
    const matchStages = names.includes('meteor') ? await loadMatchStages(language) : [];
    const unspaced = tokenizerForUnspaced(bySentence.flat());
    const tokenizer = options.tokenizer ?? unspaced ?? '13a';
    const settings = { lowercase, tokenizer, isUnspaced: unspaced !== undefined, matchStages };
    return new Scorer(names, bySentence, settings, options.normalize ?? false);
  }

  /** The statistics of each sentence, for each of `names`. */
  async measure(hypotheses: readonly string[], { executor, reporter }: Runtime) {
    if (hypotheses.length !== this.references.length) {
      throw new InputError(`there are ${hypotheses.length} translations, but ${this.references.length} references.`);
    }
    const given = hypotheses.map((hypothesis, index) => ({ hypothesis, references: this.references[index] }));
    const segments = this.normalize ? given.map(normalized) : given;
    const mixed = segments.findIndex(mixesAccentForms);
    if (mixed >= 0) {
      const fault = `in sentence ${mixed + 1}, a word differs from the reference only in how its accents are encoded.`;
      reporter.warn(`${fault} sacreBLEU counts that as an error too; --normalize does not.`);
    }
    this.refuseOverlong(segments);
    const rows = await measureAll(this.names, segments, this.settings, executor);
    return this.names.map((name, index) => ({ metric: METRICS[name], rows: rows[index] }));
  }

  /** Names values that are in the order of `names`. */
  byMetric<T>(values: readonly T[]): ByMetric<T> {
    return Object.fromEntries(this.names.map((name, index) => [name, values[index]]));
  }

  signatures(): ByMetric<string> {
    const counts = new Set(this.references.map(({ length }) => length));
    const nrefs = counts.size === 1 ? this.references[0].length : 'var';
    const ending = `${this.normalize ? 'unicode:nfc|' : ''}twinbank:${PACKAGE.version}`;
    return this.byMetric(
      this.names.map((name) => `nrefs:${nrefs}|${METRICS[name].signature(this.settings)}|${ending}`),
    );
  }

  /** TER and METEOR search within a sentence, so their time grows faster than its length. */
  private refuseOverlong(segments: readonly Segment[]): void {
    if (!this.names.includes('ter') && !this.names.includes('meteor')) return;
    const words = new WordEncoder(this.settings.tokenizer, false);
    const overlong = (line: string): boolean =>
      line.length > MAX_SENTENCE_TOKENS && words.encode(line).length > MAX_SENTENCE_TOKENS;
    const index = segments.findIndex(({ hypothesis, references }) => overlong(hypothesis) || references.some(overlong));
    if (index < 0) return;
    throw new InputError(
      `sentence ${index + 1} has more than ${MAX_SENTENCE_TOKENS} tokens, the limit for TER and METEOR. ` +
        'Put one sentence on each line, or choose other metrics.',
    );
  }
}

/** Scores translations against references, as the reference tools do. */
export async function scoreTranslations(request: ScoreRequest, runtime: Runtime): Promise<Scores> {
  const scorer = await Scorer.open(request.references, request);
  const measured = await scorer.measure(request.hypotheses, runtime);
  const scores: Scores = {
    ...scorer.byMetric(measured.map(({ metric, rows }) => metric.score(sumRows(rows, metric.width)))),
    signatures: scorer.signatures(),
    ...(request.bySentence && {
      bySentence: scorer.byMetric(measured.map(({ metric, rows }) => sentenceScores(metric, rows))),
    }),
  };
  if (!request.confidence && !request.against) return scores;
  const rival = request.against ? await scorer.measure(request.against, runtime) : [];
  const resampled = resample([...measured, ...rival], runtime.seed);
  const [ours, theirs] = [resampled.slice(0, measured.length), resampled.slice(measured.length)];
  return {
    ...scores,
    intervals: scorer.byMetric(ours.map(confidenceInterval)),
    ...(request.against && {
      against: {
        ...scorer.byMetric(theirs.map(({ score }) => score)),
        intervals: scorer.byMetric(theirs.map(confidenceInterval)),
        pValues: scorer.byMetric(ours.map((result, index) => pairedPValue(result, theirs[index]))),
      },
    }),
  };
}
