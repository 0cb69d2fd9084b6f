/** The phrase pairs that one example gives for the words of a sentence (Callison-Burch, Bannard and Schroeder 2005). */
import type { Span } from '../core/rows.js';
import { slotOf } from '../meaning/guard.js';
import type { LinkedSentence } from './example.js';
import type { WordLink } from './link-pair.js';

/** A sentence as the decoder sees it, with each word's place as it was written. */
export interface OrderedWords {
  readonly words: readonly string[];
  readonly places: readonly number[];
}

/** Words of the sentence that the example has too. */
export interface SharedRun extends Span {
  /** For each word of the span, its position in the example. */
  readonly positions: readonly number[];
  /** At how many of its two ends the next word is the same in both, or both end. */
  readonly sameNeighbours: number;
  /** It is one word, which the example has in another form. */
  readonly isInflected: boolean;
}

export interface ExamplePhrase {
  /** In the example. */
  readonly target: Span;
  /** Their positions count from the start of the run and of `target`. */
  readonly links: readonly WordLink[];
  /** The target's words that are linked to nothing and stand at its ends. */
  readonly looseWords: number;
}

const LONGEST_RUN = 20;
/** Of one span in one example. It bounds the work on a text that says one word over and over. */
const MOST_REPEATS = 8;
const MOST_LOOSE_WORDS = 2;
const SHORTEST_STEM = 4;
const LONGEST_ENDING = 3;

export const inWrittenOrder = ({ places }: Pick<OrderedWords, 'places'>): number[] =>
  [...places.keys()].sort((first, second) => places[first] - places[second]);

export function areForms(first: string, second: string): boolean {
  const stem = Math.max(SHORTEST_STEM, Math.max(first.length, second.length) - LONGEST_ENDING);
  return first.length >= stem && second.startsWith(first.slice(0, stem)) && /^[\p{L}\p{M}]+$/u.test(first + second);
}

/** The two may have been reordered differently, so they are compared both as written and as the decoder sees them. */
export function sharedRuns(sentence: OrderedWords, example: LinkedSentence): SharedRun[] {
  const runs = new Map<string, SharedRun>();
  const orders = [
    [inWrittenOrder(sentence), inWrittenOrder(example)],
    [[...sentence.words.keys()], [...example.places.keys()]],
  ];
  const repeats = new Map<string, number>();
  for (const [own, other] of orders) {
    const [ownWords, otherWords] = [own.map((at) => sentence.words[at]), other.map((at) => example.words.source[at])];
    const add = (from: number, to: number, length: number, isInflected: boolean): void => {
      const covered = own.slice(from, from + length);
      const start = Math.min(...covered);
      if (Math.max(...covered) - start >= length) return;
      const seen = repeats.get(`${start} ${length}`) ?? 0;
      if (seen >= MOST_REPEATS) return;
      repeats.set(`${start} ${length}`, seen + 1);
      const positions: number[] = [];
      for (const [at, position] of covered.entries()) positions[position - start] = other[to + at];
      const sameNeighbours =
        Number(ownWords[from - 1] === otherWords[to - 1]) + Number(ownWords[from + length] === otherWords[to + length]);
      const key = `${start} ${positions}`;
      if (!runs.has(key)) runs.set(key, { start, end: start + length, positions, sameNeighbours, isInflected });
    };
    for (const [from, word] of ownWords.entries()) {
      for (const [to, otherWord] of otherWords.entries()) {
        if (word !== otherWord && word[0] === otherWord[0] && areForms(word, otherWord)) add(from, to, 1, true);
        const longest = Math.min(LONGEST_RUN, ownWords.length - from);
        for (let length = 1; length <= longest && ownWords[from + length - 1] === otherWords[to + length - 1]; length++)
          add(from, to, length, false);
      }
    }
  }
  return [...runs.values()];
}

/** The target spans that hold all of the run's links and no others, with and without the unlinked words beside them. */
export function phrasesOf({ positions }: SharedRun, { words, links }: LinkedSentence): ExamplePhrase[] {
  const inner = links.filter(({ source }) => positions.includes(source));
  const phraseOver = (target: Span, looseWords: number): ExamplePhrase => ({
    target,
    looseWords,
    links: inner
      .map((link) => ({ ...link, source: positions.indexOf(link.source), target: link.target - target.start }))
      .sort((first, second) => first.source - second.source || first.target - second.target),
  });
  if (positions.length === words.source.length) return [phraseOver({ start: 0, end: words.target.length }, 0)];
  if (inner.length === 0) return [];
  const start = Math.min(...inner.map(({ target }) => target));
  const end = Math.max(...inner.map(({ target }) => target)) + 1;
  if (links.some((link) => link.target >= start && link.target < end && !inner.includes(link))) return [];
  const isLoose = (at: number): boolean =>
    at >= 0 && at < words.target.length && !links.some(({ target }) => target === at) && !slotOf(words.target[at]);
  const phrases: ExamplePhrase[] = [];
  for (let before = 0; before <= MOST_LOOSE_WORDS && (before === 0 || isLoose(start - before)); before++) {
    for (let after = 0; before + after <= MOST_LOOSE_WORDS && (after === 0 || isLoose(end + after - 1)); after++)
      phrases.push(phraseOver({ start: start - before, end: end + after }, before + after));
  }
  return phrases;
}
