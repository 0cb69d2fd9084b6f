/**
 * Fits the scorer to a person's links, by logistic regression. The weights are pulled towards the
 * defaults, so a few corrected pairs move them a little and many move them freely.
 */
import { InputError } from '../../core/errors.js';
import { row } from '../../core/rows.js';
import type { ParallelCorpus, Sides } from '../../corpus/corpus.js';
import { evenSample } from '../../corpus/corpus.js';
import { type Links, linkSource, linkTarget, packLink } from '../../corpus/links.js';
import type { Trees } from '../../syntax/trees.js';
import { minimize, type Objective } from '../../tune/lbfgs.js';
import type { LinkPosteriors } from '../../word-align/alignment.js';
import { wholeRun } from '../link-trees.js';
import type { PairRun } from '../pair-linker.js';
import { Candidates, FEATURE_COUNT, logistic } from './candidates.js';
import { fitScoring, type Scoring, weightVector } from './fit-scoring.js';
import { DEFAULT_SCORER, FEATURES, type LinkScorer } from './scorer.js';

export interface ScorerTrainingData {
  readonly corpus: ParallelCorpus;
  readonly trees: Sides<Trees>;
  readonly posteriors: LinkPosteriors;
  readonly gold: Links;
  /** The pairs to learn from. In them, phrases that `gold` does not link count as wrong. */
  readonly pairs: readonly number[];
}

interface Example {
  readonly features: Float32Array;
  readonly labels: number;
  readonly linked: number;
}

/** Context features depend on the weights, so examples are drawn afresh this many times. */
const ROUNDS = 3;
const EVALUATIONS = 100;
const TOLERANCE = 1e-4;
/** Precisions of the Gaussian priors. */
const WEIGHT_PULL = 2;
const LABEL_PULL = 3;
/** A few dozen weights gain nothing from more. */
const MOST_PAIRS = 5000;
const DECIMALS = 4;

function drawExamples(scoring: Scoring, run: PairRun, { gold, pairs }: ScorerTrainingData): Example[] {
  const candidates = new Candidates(scoring);
  const examples: Example[] = [];
  for (const index of evenSample(pairs.length, MOST_PAIRS)) {
    candidates.load(run, pairs[index]);
    const wanted = new Set(row(gold, pairs[index]));
    const features = candidates.features.slice(0, candidates.count * FEATURE_COUNT);
    for (let c = 0; c < candidates.count; c++) {
      examples.push({
        features: features.subarray(c * FEATURE_COUNT, (c + 1) * FEATURE_COUNT),
        labels: candidates.labels(c),
        linked: Number(wanted.has(packLink(candidates.source[c], candidates.target[c]))),
      });
    }
  }
  return examples;
}

/** The features' weights, and after them one for each of `labelPairs`, at which the penalised log loss is least. */
function fitWeights(examples: readonly Example[], labelPairs: readonly number[]): Float64Array {
  const prior = new Float64Array(FEATURE_COUNT + labelPairs.length);
  prior.set(weightVector(DEFAULT_SCORER));
  const placeOf = new Map(labelPairs.map((labels, index) => [labels, FEATURE_COUNT + index]));
  const loss: Objective = (weights, gradient) => {
    let value = 0;
    for (const [k, weight] of weights.entries()) {
      gradient[k] = (k < FEATURE_COUNT ? WEIGHT_PULL : LABEL_PULL) * (weight - prior[k]);
      value += (gradient[k] * (weight - prior[k])) / 2;
    }
    for (const { features, labels, linked } of examples) {
      const place = placeOf.get(labels) as number;
      let logOdds = weights[place];
      for (let k = 0; k < FEATURE_COUNT; k++) logOdds += weights[k] * features[k];
      value -= Math.log(logistic(linked ? logOdds : -logOdds));
      const error = logistic(logOdds) - linked;
      gradient[place] += error;
      for (let k = 0; k < FEATURE_COUNT; k++) gradient[k] += error * features[k];
    }
    return value;
  };
  return minimize(loss, prior, EVALUATIONS, TOLERANCE);
}

export function trainScorer(data: ScorerTrainingData): LinkScorer {
  const { corpus, trees } = data;
  const run = wholeRun(corpus, trees, data.posteriors);
  const rounded = (weight: number): number => Number(weight.toFixed(DECIMALS));
  let scorer = DEFAULT_SCORER;
  for (let round = 0; round < ROUNDS; round++) {
    const examples = drawExamples(fitScoring(corpus, trees, run, scorer), run, data);
    if (!examples.some((example) => example.linked)) {
      throw new InputError('there is no link between two phrases to learn from. Link or correct some pairs first.');
    }
    const labelPairs = [...new Set(examples.map(({ labels }) => labels))];
    const weights = fitWeights(examples, labelPairs);
    scorer = {
      weights: Object.fromEntries(FEATURES.map((feature, k) => [feature, rounded(weights[k])])),
      labelPairs: labelPairs.map((labels, index) => [
        trees.source.labels[linkSource(labels)],
        trees.target.labels[linkTarget(labels)],
        rounded(weights[FEATURE_COUNT + index]),
      ]),
    };
  }
  return scorer;
}
