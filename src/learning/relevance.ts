import { type Correction, SURE } from './corrections.js';
import type { AdaptedSentence, Example } from './example.js';
import { areForms } from './example-phrases.js';

/** From this overlap on, an example is a near match of the sentence. */
export const NEAR_OVERLAP = 0.4;

/**
 * Whether an example has anything to say about a sentence. Sharing function words is not enough, unless one of them
 * was corrected: a single pair with "the" in it would change every fifth translation.
 */
export function bearsOn(
  { words, lexicon }: AdaptedSentence,
  example: Example,
  corrections: readonly Correction[],
): boolean {
  const isShared = (word: string): boolean => words.some((own) => own === word || areForms(own, word));
  const isCorrected = (word: string): boolean =>
    corrections.some(({ position, certainty }) => certainty >= SURE && words[position] === word);
  const isTelling = (word: string): boolean =>
    isShared(word) && /[\p{L}\p{N}]/u.test(word) && (!lexicon.isCommon(word) || isCorrected(word));
  return example.overlap >= NEAR_OVERLAP || example.words.source.some(isTelling);
}
