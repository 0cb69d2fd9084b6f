import type { LanguageModel } from '../../src/lm/language-model.js';

/** log10 of the probability of a whole sentence, with its end. */
export function scoreSentence(model: LanguageModel, words: Iterable<number>): number {
  let total = 0;
  let state = model.startState;
  for (const word of words) {
    total += model.score(state, word);
    state = model.nextState;
  }
  return total + model.score(state, model.sentenceEnd);
}
