/** Trains the segmenter by AdaGrad, a run at a time. */
import { sharedCopy } from '../../core/arrays.js';
import { commonest, countItems, normalized } from '../../core/counts.js';
import { Random } from '../../core/random.js';
import type { Reporter } from '../../core/reporter.js';
import { hearSignals } from '../../core/stop-signals.js';
import { UNSPACED_RUN } from '../scripts.js';
import { UNKNOWN_WORD, VocabularyBuilder } from '../vocabulary.js';
import {
  BEGIN,
  dictionaryFeature,
  END,
  featureNames,
  MIDDLE,
  PLACES,
  placesOf,
  type Run,
  runAt,
  SINGLE,
  scriptOf,
  wordsOf,
} from './features.js';
import { placeScores, type SegmenterData } from './segmenter.js';

/** A sentence as it is written, in NFC, and the offsets at which its words end. */
export interface SegmentedText {
  readonly text: string;
  readonly wordEnds: readonly number[];
}

interface LabelledRun extends Run {
  readonly places: readonly number[];
}

interface Example {
  /** The ids for each character. */
  readonly features: readonly Int32Array[];
  readonly places: readonly number[];
}

const EPOCHS = 10;
const RATE = 0.2;
/** The dictionary's choice starts with this weight, so that it stands wherever a small treebank says nothing. */
const DICTIONARY_PRIOR = 1;
/** A script with a smaller share of the treebank's text is only quoted there, and is not learnt. */
const LEAST_SCRIPT_SHARE = 0.02;
/** About 10 MB. */
const MAX_FEATURES = 250_000;

function labelledRuns({ text, wordEnds }: SegmentedText): LabelledRun[] {
  return Array.from(text.matchAll(new RegExp(UNSPACED_RUN, 'gu')), ({ 0: { length }, index }) => {
    const run = runAt(text, index, index + length);
    return { ...run, places: placesOf(run.characters, new Set(wordEnds.map((end) => end - index))) };
  });
}

function countWords(runs: readonly LabelledRun[]): Map<string, number> {
  return countItems(runs.map(({ characters, places }) => wordsOf(characters, places).map((word) => word.join(''))));
}

/** Each character's probability of each place, over all ways to cut the run (forward-backward). */
export function placeProbabilities(scores: readonly (readonly number[])[]): number[][] {
  const factors = scores.map((score) => score.map((value) => Math.exp(value - Math.max(...score))));
  // The mass of the paths that stop between two words, and inside a word.
  const forward = [[1, 0]];
  for (const [at, factor] of factors.entries()) {
    const [between, inside] = forward[at];
    forward.push(
      normalized([between * factor[SINGLE] + inside * factor[END], between * factor[BEGIN] + inside * factor[MIDDLE]]),
    );
  }
  const probabilities: number[][] = [];
  let [closed, open] = [1, 0];
  for (let at = factors.length - 1; at >= 0; at--) {
    const [between, inside] = forward[at];
    const onward = factors[at].map((factor, place) => factor * (place === END || place === SINGLE ? closed : open));
    probabilities.push(
      normalized(onward.map((mass, place) => mass * (place === BEGIN || place === SINGLE ? between : inside))),
    );
    [closed, open] = normalized([onward[SINGLE] + onward[BEGIN], onward[END] + onward[MIDDLE]]);
  }
  return probabilities.reverse();
}

/** One step down the gradient of the run's negative log-likelihood. `squares` sums each weight's squared gradients. */
function learn({ features, places }: Example, weights: Float32Array, squares: Float32Array): void {
  const probabilities = placeProbabilities(features.map((ids) => placeScores(weights, ids)));
  for (const [at, ids] of features.entries()) {
    for (let place = 0; place < PLACES; place++) {
      const gradient = probabilities[at][place] - Number(place === places[at]);
      for (const id of ids) {
        const weight = id * PLACES + place;
        squares[weight] += gradient ** 2;
        weights[weight] -= (RATE * gradient) / Math.sqrt(squares[weight]);
      }
    }
  }
}

/** The examples, over the commonest features. */
function makeExamples(
  sentences: readonly (readonly LabelledRun[])[],
  wordCounts: ReadonlyMap<string, number>,
): { examples: Example[]; features: VocabularyBuilder } {
  const all = new VocabularyBuilder();
  const unpruned = sentences.flatMap((runs) => {
    // A word counts as known only if another sentence has it, as will be so for new text.
    const own = countWords(runs);
    const isKnown = (word: string): boolean => (wordCounts.get(word) ?? 0) > (own.get(word) ?? 0);
    return runs.map((run) => ({
      features: featureNames(run, isKnown).map((names) => Int32Array.from(names, (name) => all.add(name))),
      places: run.places,
    }));
  });
  const features = new VocabularyBuilder();
  const newIds = new Int32Array(all.size).fill(UNKNOWN_WORD);
  for (const id of commonest(countItems(unpruned.flatMap((example) => example.features)), 1, MAX_FEATURES)) {
    newIds[id] = features.add(all.wordOf(id));
  }
  const prune = (ids: Int32Array): Int32Array => ids.map((id) => newIds[id]).filter((id) => id !== UNKNOWN_WORD);
  return { examples: unpruned.map((example) => ({ ...example, features: example.features.map(prune) })), features };
}

/** Undefined for a treebank whose script has spaces. */
export async function trainSegmenter(
  texts: readonly SegmentedText[],
  { seed, reporter }: { seed: number; reporter: Reporter },
): Promise<SegmenterData | undefined> {
  const sentences = texts.map(labelledRuns);
  const scriptCounts = countItems<string>(sentences.flat().map(({ characters }) => characters.map(scriptOf)));
  const textLength = texts.reduce((sum, { text }) => sum + text.length, 0);
  const scripts = commonest(scriptCounts, LEAST_SCRIPT_SHARE * textLength, scriptCounts.size);
  if (scripts.length === 0) return undefined;

  const wordCounts = countWords(sentences.flat());
  const { examples, features } = makeExamples(sentences, wordCounts);
  const priors = Array.from({ length: PLACES }, (_, place) => features.add(dictionaryFeature(place)) * PLACES + place);
  const weights = new Float32Array(features.size * PLACES);
  for (const weight of priors) weights[weight] = DICTIONARY_PRIOR;
  const squares = new Float32Array(weights.length).fill(1);
  const random = new Random(seed);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const index of random.permutation(examples.length)) learn(examples[index], weights, squares);
    reporter.progress('Learning word boundaries', epoch, EPOCHS);
    await hearSignals();
  }
  const words = new VocabularyBuilder();
  for (const word of wordCounts.keys()) words.add(word);
  return { scripts, words: words.build(), features: features.build(), weights: sharedCopy(weights) };
}
