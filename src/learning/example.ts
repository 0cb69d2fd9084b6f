/** An example is a stored sentence pair that the decoder may take words from. */
import type { Sides } from '../corpus/corpus.js';
import type { Demand } from '../decode/translation.js';
import type { Guard } from '../meaning/guard.js';
import { diceOf } from '../translate/spelling.js';
import type { TableLexicon } from './lexicon.js';
import type { WordLink } from './link-pair.js';

/** Its source is in the order in which the decoder would see it. */
export interface LinkedSentence {
  readonly words: Sides<readonly string[]>;
  /** Beside `words`, the tokens as they were written. */
  readonly written: Sides<readonly string[]>;
  /** For each source word, its place as it was written. */
  readonly places: readonly number[];
  readonly links: readonly WordLink[];
}

export interface StoredSentence extends LinkedSentence {
  /** How many pairs were learnt after it. Absent for a pair of the training corpus. */
  readonly age?: number;
}

export interface Example extends StoredSentence {
  /** Dice's coefficient of its source words and those of the sentence that is being translated. */
  readonly overlap: number;
}

/** The sentence that is being translated, in the decoder's order, with what judges its options. */
export interface AdaptedSentence {
  readonly words: readonly string[];
  readonly written: readonly string[];
  readonly places: readonly number[];
  readonly demands: readonly Demand[];
  readonly lexicon: TableLexicon;
  readonly guard?: Guard;
}

/** The age, in pairs, at which an example counts as half recent. */
const HALF_RECENT_AGE = 20;

export const recencyOf = ({ age }: StoredSentence): number => (age === undefined ? 0 : 1 / (1 + age / HALF_RECENT_AGE));
export const labelOf = ({ age }: StoredSentence): string => (age === undefined ? 'memory' : 'learnt');

export function overlapOf(first: readonly string[], second: readonly string[]): number {
  const [own, other] = [first, second].map((words) => new Set(words.filter((word) => /[\p{L}\p{N}]/u.test(word))));
  return diceOf(own, other);
}
