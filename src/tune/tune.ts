import { InputError, UsageError } from '../core/errors.js';
import { collect, type Executor, shardSpans } from '../core/executor.js';
import { UNKNOWN_WORD_SCORE } from '../decode/features/penalties.js';
import { type DecoderModel, searchSettingsOf, type Weights, weightScale, weightsOf } from '../decode/model.js';
import type { DecoderInput } from '../decode/translation.js';
import type { MeaningSetup } from '../meaning/meaning.js';
import { BLEU_REFERENCE_LENGTH, BLEU_TOTALS, BLEU_WIDTH, bleuScore } from '../metrics/bleu.js';
import {
  CandidateList,
  type DecodedSentence,
  decodingTask,
  type SentenceShard,
  type TuningUnit,
} from './candidates.js';
import { fitLength, raiseExpectedBleu } from './improve-weights.js';

/** A model with sentences that it was not trained on. */
export interface TuningFold {
  readonly model: DecoderModel;
  /** With it, the pairs that would change a sentence's meaning are kept out, as they are in translating. */
  readonly meaning?: MeaningSetup;
  readonly sentences: readonly DecoderInput[];
  /** For each sentence, the tokens of one or more references. */
  readonly references: readonly (readonly (readonly string[])[])[];
}

/** How long tuning searches, and how far it may move the weights. */
export interface TuningOptions {
  /** The most times that the sentences are translated. */
  readonly rounds?: number;
  /** Distinct translations of each sentence in each round. */
  readonly nBest?: number;
  /** The widest beam to tune with. */
  readonly beamSize?: number;
  /** The length of the output over that of the references. */
  readonly lengthRatio?: number;
  /**
   * The cost, in log BLEU, of moving a weight so far that it shifts scores within a list by one standard deviation.
   * Raise it when the first weights are good already.
   */
  readonly stiffness?: number;
  /** Tuning ends once a round after the first has changed the weights by less than this share of their size. */
  readonly tolerance?: number;
}

export interface TuningRound {
  /** What the round translated with. */
  readonly weights: Weights;
  /** From 0 to 100, on the tokens as given, or on their letters for a model with a letter penalty. */
  readonly bleu: number;
  readonly lengthRatio: number;
}

/** The tuned weights, and the course of the tuning. */
export interface TuningResult {
  readonly weights: Weights;
  readonly rounds: readonly TuningRound[];
  /** The last round's translation of each sentence, fold after fold. */
  readonly translations: readonly (readonly string[])[];
}

export const DEFAULT_TUNING: Required<TuningOptions> = {
  rounds: 4,
  nBest: 60,
  beamSize: 16,
  lengthRatio: 1,
  stiffness: 0.002,
  tolerance: 0,
};

const LENGTH_SCORES: Readonly<Record<TuningUnit, string>> = { words: 'wordPenalty', letters: 'letterPenalty' };

/** A model that counts its letters is tuned on letters. */
const unitOf = (weights: Weights): TuningUnit => (LENGTH_SCORES.letters in weights ? 'letters' : 'words');

const SENTENCES_PER_SHARD = 50;
/** The first word penalty is found on this many shards, in a few trials. */
const SAMPLE_SHARDS = 4;
const LENGTH_TRIALS = 4;
const LENGTH_TOLERANCE = 0.015;
/** As a share of all the weights. A step of this size changes the length by about a tenth. */
const LONGEST_LENGTH_STEP = 0.1;
/** Scores are multiplied by this to give the candidates' log probabilities, with weights of the default size. */
const SHARPNESS = 2;
/** A last round that is this share worse than the best has gone astray, and the best round's weights are kept. */
const ASTRAY = 0.03;

function shardsOf(folds: readonly TuningFold[]): SentenceShard[] {
  return folds.flatMap(({ sentences, references }, fold) => {
    if (references.length !== sentences.length || references.some((list) => list.length === 0)) {
      throw new UsageError('Every tuning sentence needs at least one reference.');
    }
    return shardSpans(sentences.length, SENTENCES_PER_SHARD).map(({ start, end }) => ({
      fold,
      sentences: sentences.slice(start, end),
      references: references.slice(start, end),
    }));
  });
}

function summaryOf(sentences: readonly DecodedSentence[]): Omit<TuningRound, 'weights'> {
  const totals = new Float64Array(BLEU_WIDTH);
  for (const { statistics } of sentences) for (let i = 0; i < BLEU_WIDTH; i++) totals[i] += statistics[i];
  return { bleu: bleuScore(totals), lengthRatio: totals[BLEU_TOTALS] / (totals[BLEU_REFERENCE_LENGTH] || 1) };
}

/**
 * Brings the output near the right length with one penalty alone, by the secant method. N-best lists that are all
 * too short would hide what a large change does, and the first round would overshoot far.
 */
async function withLength(
  start: Weights,
  penalty: string,
  wanted: number,
  ratioOf: (weights: Weights) => Promise<number>,
): Promise<Weights> {
  const longestStep = LONGEST_LENGTH_STEP * weightScale(start);
  let weights = start;
  let last: { excess: number; step: number } | undefined;
  for (let trial = 0; trial < LENGTH_TRIALS && penalty in start; trial++) {
    const excess = (await ratioOf(weights)) - wanted;
    if (Math.abs(excess) < LENGTH_TOLERANCE) break;
    const response = last ? Math.abs((last.excess - excess) / last.step) : 0.1 / longestStep;
    last = { excess, step: Math.sign(excess) * Math.min(longestStep, Math.abs(excess) / response) };
    weights = { ...weights, [penalty]: weights[penalty] + last.step };
  }
  return weights;
}

/** The result is as large as the model's default weights, so that scores and their margins keep their meaning. */
function improved(
  lists: readonly CandidateList[],
  before: Weights,
  scale: number,
  { lengthRatio, stiffness }: Required<TuningOptions>,
): Weights {
  const names = Object.keys(before);
  const fixed = names.indexOf(UNKNOWN_WORD_SCORE);
  const named = (values: Float64Array, factor: number): Weights =>
    Object.fromEntries(names.map((name, i) => [name, i === fixed ? before[name] : factor * values[i]]));
  const factor = (SHARPNESS * scale) / (weightScale(before) || scale);
  const start = Float64Array.from(names, (name, i) => (i === fixed ? SHARPNESS : factor) * before[name]);
  const weights = raiseExpectedBleu(lists, start, fixed, stiffness);
  const penalty = names.indexOf(LENGTH_SCORES[unitOf(before)]);
  if (penalty >= 0) weights[penalty] = fitLength(lists, weights, penalty, lengthRatio, SHARPNESS / 2);
  return named(weights, scale / (weightScale(named(weights, 1)) || scale));
}

/**
 * Finds one set of weights for all the folds, starting from the first fold's. Each round translates every sentence,
 * adds the translations to those of earlier rounds, and fits the weights to all of them. Nothing is random.
 */
export async function tuneWeights(
  folds: readonly TuningFold[],
  options: TuningOptions,
  executor: Executor,
): Promise<TuningResult> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Required<TuningOptions> = { ...DEFAULT_TUNING, ...Object.fromEntries(given) };
  const { rounds: roundCount, nBest, beamSize, lengthRatio, tolerance } = settings;
  const shards = shardsOf(folds);
  if (shards.length === 0) throw new InputError('there is no sentence to tune on.');
  if (!(roundCount >= 1)) throw new UsageError('Tuning needs at least one round.');
  let weights = weightsOf(folds[0].model);
  const names = Object.keys(weights);
  const unit = unitOf(weights);
  if (folds.some(({ model }) => Object.keys(weightsOf(model)).join() !== names.join())) {
    throw new UsageError('The models of all folds must have the same scores, in the same order.');
  }
  const scale = weightScale(weightsOf({ ...folds[0].model, weights: {} }));
  const lists = shards.flatMap(({ sentences }) => sentences.map(() => new CandidateList(names.length)));
  const rounds: TuningRound[] = [];
  let translations: (readonly string[])[] = [];

  const translate = async (trial: Weights, part: readonly SentenceShard[], size: number, detail: string) => {
    const models = folds.map(({ model }) => {
      const search = searchSettingsOf(model);
      return { ...model, weights: trial, search: { ...search, beamSize: Math.min(beamSize, search.beamSize) } };
    });
    const setup = { models, meanings: folds.map(({ meaning }) => meaning), nBest: size, unit };
    return (await collect(executor.map(decodingTask, setup, part, detail))).flat();
  };
  const sample = shardSpans(shards.length, Math.ceil(shards.length / SAMPLE_SHARDS)).map(({ start }) => shards[start]);
  weights = await withLength(weights, LENGTH_SCORES[unit], lengthRatio, async (trial) => {
    return summaryOf(await translate(trial, sample, 1, 'finding the length')).lengthRatio;
  });

  for (let round = 1; round <= roundCount; round++) {
    const detail = `round ${round} of ${tolerance > 0 ? 'at most ' : ''}${roundCount}`;
    const sentences = await translate(weights, shards, nBest, detail);
    for (const [index, sentence] of sentences.entries()) lists[index].add(sentence);
    translations = sentences.map(({ tokens }) => tokens);
    rounds.push({ weights, ...summaryOf(sentences) });
    const before = weights;
    weights = improved(lists, before, scale, settings);
    const change = names.reduce((sum, name) => sum + Math.abs(weights[name] - before[name]), 0);
    if (round > 1 && change < tolerance * scale) break;
  }
  const best = rounds.reduce((a, b) => (b.bleu > a.bleu ? b : a));
  const astray = rounds[rounds.length - 1].bleu < (1 - ASTRAY) * best.bleu;
  return { weights: astray ? best.weights : weights, rounds, translations };
}
