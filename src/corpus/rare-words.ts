import { Vocabulary } from '../text/vocabulary.js';
import { countWords, type EncodedText } from './corpus.js';

/** The share of the running words that occur once: Good and Turing's estimate of the unknown words in new text. */
export function rareWordShare(lowerCased: EncodedText): number {
  const words = new Vocabulary(lowerCased.vocabulary);
  const counts = countWords(lowerCased).filter((_, id) => /\p{L}/u.test(words.wordOf(id)));
  return counts.filter((count) => count === 1).length / counts.reduce((sum, count) => sum + count, 1);
}
