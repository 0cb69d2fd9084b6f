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

type With<Method extends keyof Feature> = Feature & Required<Pick<Feature, Method>>;

/** A model's features, called together. Each method adds to `scores`, which the caller clears. */
export class Scorer {
  readonly scores: Scores;
  /** The size of the weights, against which a difference of scores is large or small. */
  readonly scale: number;
  /** The features that keep a state, in the order of a hypothesis's states. */
  readonly stateful: readonly With<'extend'>[];
  private readonly features: readonly Feature[];
  private readonly placing: readonly With<'scoreOption'>[];
  private readonly jumping: readonly With<'scoreJump'>[];
  /** Where each of `jumping` is in `stateful`, or -1. */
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
    this.stateful = this.features.filter((feature): feature is With<'extend'> => 'extend' in feature);
    this.placing = this.features.filter((feature): feature is With<'scoreOption'> => 'scoreOption' in feature);
    this.jumping = this.features.filter((feature): feature is With<'scoreJump'> => 'scoreJump' in feature);
    this.jumpSlots = Int32Array.from(this.jumping, (feature) => (this.stateful as Feature[]).indexOf(feature));
  }

  scorePhrase(phrase: OptionPhrase): void {
    for (const feature of this.features) feature.scorePhrase?.(phrase, this.scores);
    if (!phrase.scores) return;
    for (const [name, value] of Object.entries(phrase.scores)) {
      const index = this.scoreIndices.get(name);
      if (index === undefined) throw new UsageError(`The model has no score named "${name}".`);
      if (!Number.isFinite(value)) throw new UsageError(`An option's value for "${name}" is not a finite number.`);
      this.scores.add(index, value);
    }
  }

  addOption(phrase: Phrase): void {
    for (const feature of this.features) feature.addOption?.(phrase, this.scores);
  }

  /** Gives the first states. */
  startSentence(input: DecoderInput): number[] {
    const states = this.features.map((feature) => feature.startSentence?.(input) ?? 0);
    return this.stateful.map((feature) => states[this.features.indexOf(feature)]);
  }

  scoreSpan(start: number, end: number): void {
    if (start < end) for (const feature of this.features) feature.scoreSpan?.(start, end, this.scores);
  }

  scoreOption(start: number, option: number): void {
    const { placing, scores } = this;
    for (let i = 0; i < placing.length; i++) placing[i].scoreOption(start, option, scores);
  }

  /** The states before the step lie in `states`, from `at`. */
  scoreJump(states: Int32Array, at: number, step: Step): void {
    const { jumping, jumpSlots, scores } = this;
    for (let i = 0; i < jumping.length; i++) {
      jumping[i].scoreJump(jumpSlots[i] < 0 ? 0 : states[at + jumpSlots[i]], step, scores);
    }
  }

  /** Writes the states after the step from `to`. */
  extend(states: Int32Array, at: number, to: number, step: Step): void {
    const { stateful, scores } = this;
    for (let i = 0; i < stateful.length; i++) states[to + i] = stateful[i].extend(states[at + i], step, scores);
  }

  finish(states: Int32Array, at: number): void {
    for (const [i, feature] of this.stateful.entries()) feature.finish?.(states[at + i], this.scores);
  }
}
