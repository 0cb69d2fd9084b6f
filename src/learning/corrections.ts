/**
 * A person who translates a word in a way that the table would not has corrected the model. The table's own scores speak
 * against such a wording, so the options that follow it get a score of their own.
 */
import type { ExtraOption } from '../decode/translation.js';
import type { Example } from './example.js';
import { areForms } from './example-phrases.js';

export interface Correction {
  readonly position: number;
  readonly target: readonly string[];
  /** From 0 to 1. */
  readonly certainty: number;
}

export const SURE = 0.45;

/** Only the newest learnt example that has a word has a say, so that a correction can be corrected in turn. */
export function correctionsOf(words: readonly string[], examples: readonly Example[]): Correction[] {
  return words.flatMap((word, position) => {
    const newest = examples.find((example) => example.age !== undefined && example.words.source.includes(word));
    const links = newest?.links.filter(({ source, novelty }) => newest.words.source[source] === word && novelty > 0);
    if (!newest || !links?.length) return [];
    const certainty = Math.max(...links.map(({ novelty }) => novelty));
    const surest = links.filter(({ novelty }) => novelty > certainty / 2);
    return { position, target: surest.map(({ target }) => newest.words.target[target]), certainty };
  });
}

/** Whether an example translates a word in a way that has surely been corrected since. */
export function isOutdated(
  { words }: Example,
  sentence: readonly string[],
  corrections: readonly Correction[],
): boolean {
  const hasForm = (word: string): boolean => words.target.some((other) => other === word || areForms(other, word));
  return corrections.some(
    ({ position, target, certainty }) =>
      certainty >= SURE && words.source.includes(sentence[position]) && !target.every(hasForm),
  );
}

export function withCorrectionScore(option: ExtraOption, corrections: readonly Correction[]): ExtraOption {
  const followed = corrections.filter(
    ({ position, target }) =>
      position >= option.start && position < option.end && target.every((word) => option.target.includes(word)),
  );
  const correctedWords = followed.reduce((sum, { certainty }) => sum + certainty, 0);
  return { ...option, scores: { ...option.scores, correctedWords } };
}
