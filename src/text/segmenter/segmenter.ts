/** Learnt word boundaries: a conditional random field over each character's place in its word (Peng, Feng and McCallum 2004). */
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../vocabulary.js';
import { dictionaryWords } from './dictionary.js';
import {
  BEGIN,
  charactersOf,
  END,
  featureNames,
  MIDDLE,
  PLACES,
  runAt,
  SINGLE,
  scriptOf,
  wordsOf,
} from './features.js';

export interface SegmenterData {
  /** Those that it was trained on. Runs in any other are left to the dictionary. */
  readonly scripts: readonly string[];
  /** The treebank's words. */
  readonly words: VocabularyData;
  readonly features: VocabularyData;
  /** `PLACES` weights for each feature. */
  readonly weights: Float32Array;
}

/** One character's score for each place. */
export function placeScores(weights: Float32Array, features: Iterable<number>): number[] {
  const scores = new Array<number>(PLACES).fill(0);
  for (const feature of features) {
    if (feature === UNKNOWN_WORD) continue;
    for (let place = 0; place < PLACES; place++) scores[place] += weights[feature * PLACES + place];
  }
  return scores;
}

/** The places with the highest sum of scores, among those that spell whole words (Viterbi). */
export function bestPlaces(scores: readonly (readonly number[])[]): number[] {
  // The best paths that stop between two words, and inside a word.
  let [between, inside] = [0, Number.NEGATIVE_INFINITY];
  const choices = scores.map((score) => {
    const [single, end] = [between + score[SINGLE], inside + score[END]];
    const [begin, middle] = [between + score[BEGIN], inside + score[MIDDLE]];
    [between, inside] = [Math.max(single, end), Math.max(begin, middle)];
    return { closing: single >= end ? SINGLE : END, continuing: begin >= middle ? BEGIN : MIDDLE };
  });
  let next = BEGIN;
  const backwards = choices.reverse().map(({ closing, continuing }) => {
    next = next === BEGIN || next === SINGLE ? closing : continuing;
    return next;
  });
  return backwards.reverse();
}

/** Cuts the run `line[start .. end)` into words, which join to give it back. */
export function segmentRun(line: string, start: number, end: number, model?: SegmenterData): string[] {
  const text = line.slice(start, end);
  if (!model) return dictionaryWords(text);
  const run = runAt(line, start, end);
  if (!run.characters.some((character) => model.scripts.includes(scriptOf(character)))) return dictionaryWords(text);
  const [words, features] = [new Vocabulary(model.words), new Vocabulary(model.features)];
  const scores = featureNames(run, (word) => words.idOf(word) !== UNKNOWN_WORD).map((names) =>
    placeScores(
      model.weights,
      names.map((name) => features.idOf(name)),
    ),
  );
  return wordsOf(charactersOf(text), bestPlaces(scores)).map((word) => word.join(''));
}
