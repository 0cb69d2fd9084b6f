/** Chooses the slices of a corpus that a recipe tunes itself on. */
import { Random } from '../core/random.js';
import { row, rowLength } from '../core/rows.js';
import { type ParallelCorpus, pairCount } from '../corpus/corpus.js';
import { GROUPS, groupOf, runLength } from '../corpus/runs.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Recipe } from './recipes.js';

export interface Slice {
  /** All of its pairs are in this group of `PreorderModels`. */
  readonly group: number;
  readonly heldOut: readonly number[];
  /** The pairs that its model learns from. */
  readonly training: Uint32Array;
}

/** Tuning on more sentences than this gains little. */
const WANTED_SENTENCES = 1500;
/** A model that lacks more than a tenth of the corpus is too unlike the final one. */
const LARGEST_SHARE = 0.1;
/** With fewer, the recipe's own weights are the better guess. */
const SMALLEST_SLICE = 20;
/** Weights that suit a model of this many pairs suit a larger one too. */
const MOST_TRAINING_PAIRS = 60_000;
const LONGEST_SENTENCE = 60;

/** Every pair, in whole runs that are in random order. */
function inShuffledRuns(pairs: number, random: Random): Uint32Array {
  const length = runLength(pairs);
  const runs = random.permutation(Math.ceil(pairs / length));
  return new Uint32Array(runs.length * length)
    .map((_, at) => runs[Math.floor(at / length)] * length + (at % length))
    .filter((pair) => pair < pairs);
}

/** As many slices as it takes to add up, with the pairs in `dev`, to enough. */
export function chooseSlices(
  { corpus }: LoadedCorpus,
  dev: ParallelCorpus | undefined,
  recipe: Recipe,
  { seed }: Runtime,
): Slice[] {
  if (!recipe.tunesItself) return [];
  const given = dev ? pairCount(dev) : 0;
  const { sentences } = corpus.source;
  const pairs = pairCount(corpus);
  const shuffled = inShuffledRuns(pairs, new Random(seed));
  const size = Math.min(WANTED_SENTENCES, Math.floor(LARGEST_SHARE * pairs));
  const sample = shuffled.slice(0, MOST_TRAINING_PAIRS).sort();
  const textOf = (pair: number): string => row(sentences, pair).join();
  const slices: Slice[] = [];
  // A slice costs a model of its own, so none is made for the sake of a few more sentences.
  for (let total = given, group = 0; total < 0.6 * WANTED_SENTENCES && group < GROUPS; group++) {
    const suits = (pair: number): boolean =>
      groupOf(pair, pairs) === group && rowLength(sentences, pair) <= LONGEST_SENTENCE;
    const heldOut = Array.from(shuffled.filter(suits).subarray(0, size));
    // A repeat of a held-out sentence would make long phrases look better than they are.
    const texts = new Set(heldOut.map(textOf));
    const training = sample.filter((pair) => !texts.has(textOf(pair)));
    if (heldOut.length < SMALLEST_SLICE || training.length < heldOut.length) break;
    slices.push({ group, heldOut, training });
    total += heldOut.length;
  }
  return slices;
}
