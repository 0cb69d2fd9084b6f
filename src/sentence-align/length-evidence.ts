/** How much likelier two lengths are as translations than by chance (Gale and Church 1993, with heavier tails). */
import { mapSides, SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { isPaired, type SentenceGroup } from './group.js';
import type { StemmedText } from './stems.js';

export interface LengthFit {
  /** Target characters for each source character. */
  readonly ratio: number;
  /** The scale of the difference between a group's lengths, per root of their mean. The unit is a mean sentence. */
  readonly spread: number;
}

const FIRST_SPREAD = 0.18;
const NARROWEST_SPREAD = 0.05;
/** Of the log of a sentence's length. */
const FIRST_VARIANCE = 0.4;
/** In nats. Without a limit, two odd lengths that agree would outweigh all their words. */
const MOST_SURPRISE = 2;
/** How many groups the first guesses are worth. */
const PRIOR_GROUPS = 10;
/** Of Student's t. */
const DEGREES_OF_FREEDOM = 4;
const LOG_DENSITY_AT_ZERO = Math.log(3 / 8);
/** Added to lengths in the scale, since even the shortest sentences differ by a few characters. */
const LENGTH_FLOOR = 0.1;

const meanLength = (text: StemmedText): number => text.characters(0, text.sentenceCount) / text.sentenceCount;

/** An omission spoils the ratio of the texts' lengths, and a habit of shorter sentences that of the sentences'. */
export function guessLengthFits({ source, target }: Sides<StemmedText>): LengthFit[] {
  const bySentences = meanLength(target) / meanLength(source);
  const byTexts = (bySentences * target.sentenceCount) / source.sentenceCount;
  const ratios = Math.abs(Math.log(byTexts / bySentences)) < 0.05 ? [byTexts] : [byTexts, bySentences];
  return ratios.map((ratio) => ({ ratio, spread: FIRST_SPREAD }));
}

const gapScale = (source: number, target: number): number => Math.sqrt((source + target) / 2 + LENGTH_FLOOR);

export function refitLengths(texts: Sides<StemmedText>, groups: readonly SentenceGroup[], fit: LengthFit): LengthFit {
  const unit = meanLength(texts.source);
  const examples = groups.filter(isPaired).map((group) => ({
    ...mapSides(texts, (text, side) => text.characters(group[side].start, group[side].end) / unit),
    weight: group.confidence,
  }));
  const mean = (prior: number, value: (lengths: Sides<number>) => number): number =>
    examples.reduce((sum, example) => sum + example.weight * value(example), PRIOR_GROUPS * prior) /
    examples.reduce((sum, { weight }) => sum + weight, PRIOR_GROUPS);
  const ratio = mean(fit.ratio, ({ target }) => target) / mean(1, ({ source }) => source);
  // With four degrees of freedom, the mean distance from 0 is the scale.
  const gap = ({ source, target }: Sides<number>): number =>
    Math.abs(source - target / ratio) / gapScale(source, target / ratio);
  return { ratio, spread: Math.max(NARROWEST_SPREAD, mean(FIRST_SPREAD, gap)) };
}

export class LengthEvidence {
  /** Each side's characters in one unit of length. */
  private readonly units: Sides<number>;
  /** The variance of the log of a sentence's length. */
  private readonly logVariance: number;
  private readonly logMean: number;

  constructor(
    private readonly texts: Sides<StemmedText>,
    private readonly fit: LengthFit,
  ) {
    const unit = meanLength(texts.source);
    this.units = { source: unit, target: unit * fit.ratio };
    const logs = SIDES.flatMap((side) =>
      texts[side].endings.map((_, sentence) => Math.log(this.length(side, sentence, sentence + 1))),
    );
    this.logMean = logs.reduce((sum, log) => sum + log, 0) / logs.length;
    const squares = logs.reduce((sum, log) => sum + (log - this.logMean) ** 2, PRIOR_GROUPS * FIRST_VARIANCE);
    this.logVariance = squares / (logs.length + PRIOR_GROUPS);
  }

  length(side: Side, start: number, end: number): number {
    return this.texts[side].characters(start, end) / this.units[side];
  }

  /** In nats, for sides of these lengths and numbers of sentences. */
  score(source: number, target: number, sources: number, targets: number): number {
    const scale = this.fit.spread * gapScale(source, target);
    const gap = (source - target) / scale;
    const matched =
      LOG_DENSITY_AT_ZERO -
      Math.log(scale) -
      ((DEGREES_OF_FREEDOM + 1) / 2) * Math.log1p((gap * gap) / DEGREES_OF_FREEDOM);
    return matched - (this.logChance(source, sources) + this.logChance(target, targets)) / 2;
  }

  /** The log density of the length of some sentences together, taken as log-normal. */
  private logChance(length: number, sentences: number): number {
    const variance = this.logVariance / sentences;
    const log = Math.log(length);
    const distance = log - Math.log(sentences) - this.logMean - (this.logVariance - variance) / 2;
    return (
      -Math.min(MOST_SURPRISE, (distance * distance) / (2 * variance)) - 0.5 * Math.log(2 * Math.PI * variance) - log
    );
  }
}
