/** Finds the known words that are spelt most like a new one, at its start, its end or anywhere between. */
import { valueIn } from '../core/maps.js';
import { withoutAccents } from '../meaning/learn-names.js';
import { letterRuns } from '../text/letter-runs.js';

export interface Lookalike {
  /** Its place in the list of known words. */
  readonly index: number;
  /** Dice's coefficient of the two words' runs of letters, each weighted by its rarity. */
  readonly likeness: number;
  /** The share of its own weight that the new word has too. */
  readonly coverage: number;
}

const RUN_LENGTHS = [2, 3, 4];

function runsOf(word: string): Set<string> {
  const plain = withoutAccents(word);
  return new Set(RUN_LENGTHS.flatMap((length) => letterRuns(plain, length)));
}

export class Lookalikes {
  /** The words that have each run. */
  private readonly postings = new Map<string, number[]>();
  /** For each word, the weight of all its runs. */
  private readonly weights: Float64Array;

  constructor(words: readonly string[]) {
    for (const [index, word] of words.entries()) {
      for (const run of runsOf(word)) valueIn(this.postings, run, () => []).push(index);
    }
    this.weights = new Float64Array(words.length);
    for (const run of this.postings.keys()) this.addRun(run, this.weights);
  }

  /** The likest first. */
  find(word: string, leastLikeness: number): Lookalike[] {
    const { weights } = this;
    const shared = new Float64Array(weights.length);
    let weight = 0;
    for (const run of runsOf(word)) weight += this.addRun(run, shared);
    const found: Lookalike[] = [];
    for (let index = 0; index < shared.length; index++) {
      const likeness = (2 * shared[index]) / (weight + weights[index]);
      if (likeness >= leastLikeness) found.push({ index, likeness, coverage: shared[index] / weights[index] });
    }
    return found.sort((a, b) => b.likeness - a.likeness);
  }

  /** Adds the run's weight, its inverse document frequency, for each word that has it, and gives that weight. */
  private addRun(run: string, sums: Float64Array): number {
    const words = this.postings.get(run) ?? [];
    const weight = Math.log((1 + this.weights.length) / (0.5 + words.length));
    for (const index of words) sums[index] += weight;
    return weight;
  }
}
