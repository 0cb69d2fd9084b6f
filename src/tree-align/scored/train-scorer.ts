/**
 * Fits the scorer to a person's links, by logistic regression with Newton steps. The weights are pulled towards the
 * defaults, so a few corrected pairs move them a little and many move them freely.
 */
import { InputError } from '../../core/errors.js';
import { row } from '../../core/rows.js';
import type { ParallelCorpus, Sides } from '../../corpus/corpus.js';
import { evenSample } from '../../corpus/corpus.js';
import { type Links, linkSource, linkTarget, packLink } from '../../corpus/links.js';
import type { Trees } from '../../syntax/trees.js';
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
const NEWTON_STEPS = 6;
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

/** Solves a positive definite system by Gauss-Jordan elimination. Each row ends in its right-hand side. */
function solve(rows: Float64Array[]): number[] {
  for (const [pivot, pivotRow] of rows.entries()) {
    for (const other of rows) {
      const factor = other === pivotRow ? 0 : other[pivot] / pivotRow[pivot];
      for (let k = pivot; k < other.length; k++) other[k] -= factor * pivotRow[k];
    }
  }
  return rows.map((equation, index) => equation[rows.length] / equation[index]);
}

class Regression {
  private readonly prior = weightVector(DEFAULT_SCORER);
  readonly weights = this.prior.slice();
  readonly labelWeights = new Map<number, number>();

  stepWeights(examples: readonly Example[]): void {
    const { weights, prior } = this;
    const system = Array.from(weights, (weight, k) => {
      const equation = new Float64Array(FEATURE_COUNT + 1);
      equation[k] = WEIGHT_PULL;
      equation[FEATURE_COUNT] = WEIGHT_PULL * (prior[k] - weight);
      return equation;
    });
    for (const example of examples) {
      const { features, linked } = example;
      const probability = this.probability(example);
      for (let k = 0; k < FEATURE_COUNT; k++) {
        if (features[k] === 0) continue;
        const equation = system[k];
        const curvature = probability * (1 - probability) * features[k];
        for (let other = 0; other < FEATURE_COUNT; other++) equation[other] += curvature * features[other];
        equation[FEATURE_COUNT] += (linked - probability) * features[k];
      }
    }
    // A full step can overshoot when the links are far from what the defaults expect.
    const step = solve(system);
    const damping = Math.max(1, ...step.map(Math.abs));
    for (let k = 0; k < FEATURE_COUNT; k++) weights[k] += step[k] / damping;
  }

  stepLabelWeights(examples: readonly Example[]): void {
    const sums = new Map<number, { error: number; curvature: number }>();
    for (const example of examples) {
      const probability = this.probability(example);
      const sum = sums.get(example.labels) ?? { error: 0, curvature: LABEL_PULL };
      sum.error += example.linked - probability;
      sum.curvature += probability * (1 - probability);
      sums.set(example.labels, sum);
    }
    for (const [labels, { error, curvature }] of sums) {
      const weight = this.labelWeights.get(labels) ?? 0;
      this.labelWeights.set(labels, weight + Math.max(-1, Math.min(1, (error - LABEL_PULL * weight) / curvature)));
    }
  }

  private probability({ features, labels }: Example): number {
    let logOdds = this.labelWeights.get(labels) ?? 0;
    for (let k = 0; k < FEATURE_COUNT; k++) logOdds += this.weights[k] * features[k];
    return logistic(logOdds);
  }
}

export function trainScorer(data: ScorerTrainingData): LinkScorer {
  const { corpus, trees } = data;
  const run = wholeRun(corpus, trees, data.posteriors);
  const rounded = (weight: number): number => Number(weight.toFixed(DECIMALS));
  const regression = new Regression();
  let scorer = DEFAULT_SCORER;
  for (let round = 0; round < ROUNDS; round++) {
    const examples = drawExamples(fitScoring(corpus, trees, run, scorer), run, data);
    if (!examples.some((example) => example.linked)) {
      throw new InputError('there is no link between two phrases to learn from. Link or correct some pairs first.');
    }
    for (let step = 0; step < NEWTON_STEPS; step++) {
      regression.stepWeights(examples);
      regression.stepLabelWeights(examples);
    }
    scorer = {
      weights: Object.fromEntries(FEATURES.map((feature, k) => [feature, rounded(regression.weights[k])])),
      labelPairs: Array.from(regression.labelWeights, ([labels, weight]) => [
        trees.source.labels[linkSource(labels)],
        trees.target.labels[linkTarget(labels)],
        rounded(weight),
      ]),
    };
  }
  return scorer;
}
