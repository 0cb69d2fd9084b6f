import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { isCode } from '../text/codes.js';
import type { Meaning } from './meaning.js';
import { digitsIn } from './numbers.js';

/** A number of one side that the other lacks. */
export interface NumberChange {
  readonly side: Side;
  /** As that side writes it. */
  readonly text: string;
  /** The position of its first word. */
  readonly position: number;
  readonly inDigits: boolean;
}

interface Mention extends Omit<NumberChange, 'side'> {
  /** Digits as they are written, or a word's value in digits. */
  readonly value: string;
  readonly sure: boolean;
}

/** Digits must stay as they are. A number in words may become the same number, in words or in digits. */
export function numberChanges(words: Sides<readonly string[]>, meaning: Meaning): NumberChange[] {
  const { source, target } = mapSides(words, (own, side): Mention[] => [
    ...own.flatMap((word, position) =>
      /\p{Nd}/u.test(word) && !isCode(word)
        ? digitsIn(word, meaning.setup.letters?.[side]).map((value) => ({
            value,
            text: value,
            position,
            inDigits: true,
            sure: true,
          }))
        : [],
    ),
    ...meaning.numbers[side].amountsIn(own).map(({ start, end, value, sure }) => ({
      value: String(value),
      text: own.slice(start, end).join(' '),
      position: start,
      inDigits: false,
      sure: sure && meaning.seesNumbers(side),
    })),
  ]);
  const lost = source
    .toSorted((first, second) => Number(second.sure) - Number(first.sure))
    .filter((mention) => {
      const matches = (other: Mention): boolean =>
        (other.value === mention.value && (other.inDigits || !mention.inDigits)) || other.text === mention.text;
      const sure = target.findIndex((other) => other.sure && matches(other));
      const found = sure >= 0 ? sure : target.findIndex(matches);
      if (found >= 0) target.splice(found, 1);
      // A number word that was copied is untranslated, but not lost.
      return found < 0 && !(!mention.inDigits && words.target.includes(mention.text));
    });
  const changes = (side: Side, mentions: Mention[]): NumberChange[] =>
    mentions.filter(({ sure }) => sure).map(({ text, position, inDigits }) => ({ side, text, position, inDigits }));
  return [...changes('source', lost), ...changes('target', target)];
}
