/** Reads the numbers that lower-cased words spell. */
import type { Span } from '../core/rows.js';
import { languageTag } from '../text/languages.js';
import { numberSeeds } from './seeds.js';

/** A word that the corpus showed to translate a number: always, if it is `sure`, or else sometimes. */
export interface LearntNumber {
  readonly word: string;
  readonly value: number;
  readonly sure: boolean;
}

export interface Amount extends Span {
  readonly value: number;
  /** Otherwise the words may be a number, as `one` and `both` may, and nothing is lost if they are put another way. */
  readonly sure: boolean;
}

type Reading = Omit<LearntNumber, 'word'>;

const LONGEST_NUMBER_WORD = 60;

/** "Million" and "billion" as `Intl` spells them out, in each form that it has. */
export function scaleWords(language: string): LearntNumber[] {
  const [tag] = Intl.NumberFormat.supportedLocalesOf(languageTag(language));
  if (tag === undefined) return [];
  const format = new Intl.NumberFormat(tag, { notation: 'compact', compactDisplay: 'long' });
  return [1e6, 1e9].flatMap((value) =>
    [1, 2, 5].flatMap((times) => {
      const parts = format.formatToParts(times * value);
      const word = parts.findLast(({ type }) => type === 'compact')?.value.toLowerCase() ?? '';
      return parts[0].value === String(times) && /^\p{L}{5,}$/u.test(word) ? [{ word, value, sure: true }] : [];
    }),
  );
}

/** The number so far with one more part: `zwei` `hundert` multiplies, and `hundert` `zwei` adds. */
function withPart(total: number, part: number): number {
  if (part >= 1000) return (total || 1) * part;
  const hundreds = total % 1000;
  return part === 100 ? total - hundreds + (hundreds || 1) * 100 : total + part;
}

/** Whether a word carries a number on, as in `thirty two`, rather than starting another, as in `two three`. */
function carriesOn(total: number, next: number, isJoined: boolean): boolean {
  // Spanish says a thousand millions for a billion.
  if (total === 1000 && next === 1e6) return !isJoined;
  if (total === 0 || next === 0 || total >= 1e6 || next >= 1e6) return false;
  if (next === 100 || next === 1000)
    return !isJoined && (next === 1000 ? total < 1000 : total % 1000 < 20 && total % 1000 > 0);
  const room = [1000, 100, 10].find((power) => total % power === 0 && total > 10) ?? 0;
  // French counts on from sixty and eighty to nineteen.
  return next < ([60, 80].includes(total % 100) ? 20 : room);
}

export class NumberWords {
  private readonly readings = new Map<string, Reading | undefined>();
  private readonly seeds: ReturnType<typeof numberSeeds>;
  private readonly part: RegExp | undefined;
  private readonly whole: RegExp | undefined;

  /** `learnt` includes the scale words, since asking `Intl` for them slows the first translation. */
  constructor(language: string, learnt: readonly LearntNumber[] = scaleWords(language)) {
    this.seeds = numberSeeds(language);
    for (const { word, ...reading } of learnt) this.readings.set(word, reading);
    if (!this.seeds) return;
    const parts = [...this.seeds.parts.keys()].sort((first, second) => second.length - first.length).join('|');
    this.part = new RegExp(`(${parts})(?:${this.seeds.joints.join('|')})??(?=${parts}|$)`, 'gy');
    this.whole = new RegExp(`^(?:${parts})(?:(?:${this.seeds.joints.join('|')})?(?:${parts}))*$`);
  }

  /** Whether the language's number words are known, so that a word that is not among them is none. */
  get isSeeded(): boolean {
    return this.seeds !== undefined;
  }

  readingOf(word: string): Reading | undefined {
    const { seeds, part, whole } = this;
    if (!seeds || !part || word.length > LONGEST_NUMBER_WORD || !whole?.test(word)) return this.readings.get(word);
    const value = [...word.matchAll(part)].reduce((total, [, form]) => withPart(total, seeds.parts.get(form) ?? 0), 0);
    // In most languages the word for 1 is also an article or a pronoun.
    return { value, sure: value !== 1 && !seeds.ambiguous.has(word) };
  }

  /** Each run of words that spells one number. */
  amountsIn(words: readonly string[]): Amount[] {
    const amounts: Amount[] = [];
    for (const [at, word] of words.entries()) {
      const reading = this.readingOf(word);
      if (!reading) continue;
      const last = amounts.at(-1);
      const isJoined = last?.end === at - 1 && this.seeds?.joints.includes(words[at - 1]) === true;
      if (last && (last.end === at || isJoined) && carriesOn(last.value, reading.value, isJoined)) {
        amounts[amounts.length - 1] = {
          start: last.start,
          end: at + 1,
          value: withPart(last.value, reading.value),
          sure: true,
        };
      } else amounts.push({ start: at, end: at + 1, ...reading });
    }
    return amounts;
  }
}

/** The numbers that a token writes in digits, as it writes them. `letters` may name digits that are none. */
export function digitsIn(token: string, letters = ''): string[] {
  if (/\d/.test(letters) && /\p{L}/u.test(token)) return [];
  return token.match(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu) ?? [];
}
