import { InputError } from '../core/errors.js';
import { Random } from '../core/random.js';
import { selectRows } from '../core/rows.js';
import { mapSides, selectPairs } from '../corpus/corpus.js';
import { isCopied } from '../corpus/faults.js';
import { selectOrigins } from '../corpus/origins.js';
import type { PairStream, TextPair } from '../corpus/text-pair.js';
import { selectTrees } from '../syntax/trees.js';
import type { TrainingCorpus } from '../train/training-corpus.js';

/** The paper tests on a tenth of its corpus, and on 1,000 pairs at most. */
const TEST_SHARE = 0.1;
const MOST_TEST_PAIRS = 1000;
/** More than are needed, since the filters may reject some. */
const SAMPLE_SIZE = 4 * MOST_TEST_PAIRS;

/** Keeps a random sample of the raw pairs that pass, so that the corpus is read once (Vitter's algorithm R). */
export class PairSample {
  private readonly sample: { readonly index: number; readonly pair: TextPair }[] = [];
  private readonly random: Random;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  async *from(pairs: PairStream): PairStream {
    let index = 0;
    for await (const batch of pairs) {
      for (const pair of batch) {
        const place = index < SAMPLE_SIZE ? index : this.random.below(index + 1);
        if (place < SAMPLE_SIZE) this.sample[place] = { index, pair };
        index++;
      }
      yield batch;
    }
  }

  /**
   * `kept` gives the place in the whole corpus of each pair of `usable`. A pair whose target only copies its source is
   * no test of translation, so it stays in training.
   */
  splitOff(usable: TrainingCorpus, kept: Uint32Array): { training: TrainingCorpus; test: TextPair[] } {
    const isKept = new Uint8Array(kept[kept.length - 1] + 1);
    for (const index of kept) isKept[index] = 1;
    const chosen = Array.from(this.random.permutation(this.sample.length), (place) => this.sample[place])
      .filter(({ index, pair }) => isKept[index] && !isCopied(pair.source, pair.target))
      .slice(0, Math.min(MOST_TEST_PAIRS, Math.floor(TEST_SHARE * kept.length)))
      .sort((a, b) => a.index - b.index);
    if (chosen.length === 0) {
      throw new InputError(
        `${kept.length} usable pairs are too few to split off a test set, from which copied pairs are left out. Give one with --test.`,
      );
    }
    for (const { index } of chosen) isKept[index] = 0;
    const rest = kept.map((_, pair) => pair).filter((pair) => isKept[kept[pair]]);
    const training: TrainingCorpus = {
      ...usable,
      corpus: selectPairs(usable.corpus, rest),
      origins: selectOrigins(usable.origins, rest),
      givenTrees: usable.givenTrees && mapSides(usable.givenTrees, (trees) => trees && selectTrees(trees, rest)),
      givenLinks: usable.givenLinks && selectRows(usable.givenLinks, rest),
    };
    return { training, test: chosen.map(({ pair }) => pair) };
  }
}
