import { UsageError } from '../core/errors.js';
import { type Feature, type Phrase, Scores, type Step } from './feature.js';
import { featureTypeOf } from './features/feature-types.js';
import { type DecoderModel, weightScale, weightsOf } from './model.js';
import type { DecoderInput, PhraseKind } from './translation.js';

/** A phrase with what its features need not know. */
export interface OptionPhrase extends Phrase {
  readonly kind: PhraseKind;
  /** Values that it brings along, by score name. */
  readonly scores?: Readonly<Record<string, number>>;
  readonly label?: string;
}

type Method<Name extends keyof Feature> = Required<Feature>[Name];

/** Looking a method up on each of a dozen classes would take as long as most of the methods do. */
function methodsOf<Name extends keyof Feature>(features: readonly Feature[], name: Name): Method<Name>[] {
  return features.flatMap((feature) => (feature[name]?.bind(feature) as Method<Name> | undefined) ?? []);
}

/** A model's features, called together. Each method adds to `scores`, which the caller clears. */
export class Scorer {
  readonly scores: Scores;
  /** The size of the weights, against which a difference of scores is large or small. */
  readonly scale: number;
  /** The features that keep a state, in the order of a hypothesis's states. */
  readonly stateful: readonly Feature[];
  private readonly features: readonly Feature[];
  private readonly phraseScorers: readonly Method<'scorePhrase'>[];
  private readonly optionAdders: readonly Method<'addOption'>[];
  private readonly spanScorers: readonly Method<'scoreSpan'>[];
  private readonly optionScorers: readonly Method<'scoreOption'>[];
  private readonly jumpScorers: readonly Method<'scoreJump'>[];
  private readonly extenders: readonly Method<'extend'>[];
  /** Where the feature of each of `jumpScorers` is in `stateful`, or -1. */
  private readonly jumpSlots: Int32Array;
  private readonly scoreIndices: ReadonlyMap<string, number>;

  constructor(model: DecoderModel) {
    const weights = weightsOf(model);
    this.scores = new Scores(Float64Array.from(Object.values(weights)));
    this.scoreIndices = new Map(Object.keys(weights).map((name, index) => [name, index]));
    this.scale = weightScale(weights) || 1;
    let first = 0;
    this.features = model.features.map((data) => {
      const type = featureTypeOf(data);
      const feature = type.create(data, first, model);
      first += Object.keys(type.defaultWeights(data, model)).length;
      return feature;
    });
    const { features } = this;
    this.stateful = features.filter((feature) => feature.extend);
    this.phraseScorers = methodsOf(features, 'scorePhrase');
    this.optionAdders = methodsOf(features, 'addOption');
    this.spanScorers = methodsOf(features, 'scoreSpan');
    this.optionScorers = methodsOf(features, 'scoreOption');
    this.jumpScorers = methodsOf(features, 'scoreJump');
    this.extenders = methodsOf(features, 'extend');
    const jumping = features.filter((feature) => feature.scoreJump);
    this.jumpSlots = Int32Array.from(jumping, (feature) => this.stateful.indexOf(feature));
  }

  scorePhrase(phrase: OptionPhrase): void {
    for (const score of this.phraseScorers) score(phrase, this.scores);
    if (!phrase.scores) return;
    for (const [name, value] of Object.entries(phrase.scores)) {
      const index = this.scoreIndices.get(name);
      if (index === undefined) throw new UsageError(`The model has no score named "${name}".`);
      if (!Number.isFinite(value)) throw new UsageError(`An option's value for "${name}" is not a finite number.`);
      this.scores.add(index, value);
    }
  }

  addOption(phrase: Phrase): void {
    for (const add of this.optionAdders) add(phrase, this.scores);
  }

  /** Gives the first states. */
  startSentence(input: DecoderInput): number[] {
    const states = this.features.map((feature) => feature.startSentence?.(input) ?? 0);
    return this.stateful.map((feature) => states[this.features.indexOf(feature)]);
  }

  scoreSpan(start: number, end: number): void {
    if (start < end) for (const score of this.spanScorers) score(start, end, this.scores);
  }

  scoreOption(start: number, option: number): void {
    for (const score of this.optionScorers) score(start, option, this.scores);
  }

  /** The states before the step lie in `states`, from `at`. */
  scoreJump(states: Int32Array, at: number, step: Step): void {
    const { jumpScorers, jumpSlots, scores } = this;
    for (let i = 0; i < jumpScorers.length; i++) {
      jumpScorers[i](jumpSlots[i] < 0 ? 0 : states[at + jumpSlots[i]], step, scores);
    }
  }

  /** Writes the states after the step from `to`. */
  extend(states: Int32Array, at: number, to: number, step: Step): void {
    const { extenders, scores } = this;
    for (let i = 0; i < extenders.length; i++) states[to + i] = extenders[i](states[at + i], step, scores);
  }

  finish(states: Int32Array, at: number): void {
    for (const [i, feature] of this.stateful.entries()) feature.finish?.(states[at + i], this.scores);
  }
}
