// Improves the weights in src/learning/weights.ts and of the cache model, and prints them:
// node bench/learning-weights.js DATA MODELS LANGUAGE...
// It replays each set with n-best lists, and climbs their expected character F-score. Copy the result in, and repeat.
import { weightsOf } from '../dist/decode/model.js';
import { Translator } from '../dist/index.js';
import { withExampleFeatures } from '../dist/learning/weights.js';
import { chrf } from '../dist/metrics/chrf.js';
import { openSet, statisticsOf } from './replay-sets.js';

const N_BEST = 24;
const STEPS = 110;
const STEP_SIZE = 0.04;
/** Of the softmax over a list. */
const SHARPNESS = 2;
/** The pull towards the weights that made the lists. */
const REGULARISATION = 0.12;
/** chrF favours recall, and would pay the cache model to pad. This makes a needless character cost as in F1. */
const LENGTH_COST = 2.5;
const ORDERS = 6;

const dot = (first, second) => first.reduce((sum, value, at) => sum + value * second[at], 0);

/** Each candidate has the trained model's score, the values of the added features, and its chrF statistics. */
function listsOf({ model, replayed }, names) {
  const translator = new Translator(model);
  const trained = Object.values(weightsOf(model.decoder));
  return replayed.flatMap((pair) => {
    const { source, target, ...options } = pair;
    const { nBest, match } = translator.translate(source, { ...options, nBest: N_BEST, distinct: true });
    translator.learn(pair);
    const statistics = statisticsOf(nBest.map(({ translation }) => [translation, target]));
    const list = nBest.map(({ values }, at) => ({
      score: dot(trained, values),
      values: names.map((_, feature) => values[trained.length + feature] ?? 0),
      statistics: statistics[at],
    }));
    return match?.similarity === 100 ? [] : [list];
  });
}

function probabilitiesOf(list, weights) {
  const scores = list.map(({ score, values }) => SHARPNESS * (score + dot(weights, values)));
  const odds = scores.map((score) => Math.exp(score - Math.max(...scores)));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

/** What one more of each statistic adds. The translations' own lengths are the ones that cost least. */
function slopesAt(totals) {
  const slopes = totals.map((count, at) => chrf.score(totals.with(at, count + 1)) - chrf.score(totals));
  const costs = [...slopes.keys()].filter((at) => slopes[at] < 0).sort((a, b) => slopes[b] - slopes[a]);
  for (const at of costs.slice(0, ORDERS)) slopes[at] *= LENGTH_COST;
  return slopes;
}

function gradientOf(lists, weights) {
  const probabilities = lists.map((list) => probabilitiesOf(list, weights));
  const totals = new Array(chrf.width).fill(0);
  for (const [index, list] of lists.entries()) {
    for (const [rank, { statistics }] of list.entries())
      for (const [at, count] of statistics.entries()) totals[at] += probabilities[index][rank] * count;
  }
  const slopes = slopesAt(totals);
  const gradient = weights.map(() => 0);
  for (const [index, list] of lists.entries()) {
    const gains = list.map(({ statistics }) => dot(slopes, statistics));
    const expected = dot(probabilities[index], gains);
    for (const [rank, { values }] of list.entries()) {
      const pull = SHARPNESS * probabilities[index][rank] * (gains[rank] - expected);
      for (const [at, value] of values.entries()) gradient[at] += pull * value;
    }
  }
  return gradient;
}

/** By Adam. */
function climb(sets, start) {
  const [weights, means, squares] = [[...start], start.map(() => 0), start.map(() => 0)];
  for (let step = 1; step <= STEPS; step++) {
    const gradients = sets.map((lists) => gradientOf(lists, weights));
    for (const at of weights.keys()) {
      const slope =
        gradients.reduce((sum, own) => sum + own[at], 0) / sets.length - REGULARISATION * (weights[at] - start[at]);
      means[at] = 0.8 * means[at] + 0.2 * slope;
      squares[at] = 0.95 * squares[at] + 0.05 * slope ** 2;
      weights[at] += (STEP_SIZE * means[at]) / Math.sqrt(squares[at] / (1 - 0.95 ** step) + 1e-9);
    }
  }
  return weights;
}

const [data, models, ...languages] = process.argv.slice(2);
if (languages.length === 0) throw new Error('Usage: node bench/learning-weights.js DATA MODELS LANGUAGE...');
const start = weightsOf(withExampleFeatures({ table: undefined, features: [], weights: {} }));
const names = Object.keys(start);
const sets = [];
for (const language of languages) sets.push(listsOf(await openSet(data, models, language), names));
for (const [at, weight] of climb(sets, Object.values(start)).entries())
  console.log(`${names[at]}: ${weight.toFixed(2)},`);
