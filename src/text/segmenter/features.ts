/** What the segmenter sees of each character in a run of a script that has no spaces. */
import { dictionaryWords, isDictionaryWord } from './dictionary.js';

/** A character's place in its word (Xue 2003). */
export const BEGIN = 0;
export const MIDDLE = 1;
export const END = 2;
export const SINGLE = 3;
export const PLACES = 4;

/** Letters that follow each other with no space or mark between them. */
export interface Run {
  /** In NFC, each with its combining marks. */
  readonly characters: readonly string[];
  /** A counter such as 年 is a word of its own after a digit. */
  readonly followsDigit: boolean;
  readonly precedesDigit: boolean;
}

const CHARACTER = /.[\p{M}\u200b-\u200d]*/gsu;
const DIGIT = /\p{Nd}/u;
const NUMERAL = /^[〇零一二三四五六七八九十百千萬万億亿兩两]/;
const SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan'].map((name) => ({
  name,
  pattern: new RegExp(`^\\p{scx=${name}}`, 'u'),
}));
/** In characters. Longer words are not looked up, and have their lengths counted as this. */
const LONGEST_WORD = 4;

export function charactersOf(text: string): string[] {
  return text.match(CHARACTER) ?? [];
}

export function scriptOf(character: string): string {
  return SCRIPTS.find(({ pattern }) => pattern.test(character))?.name ?? '';
}

export function runAt(line: string, start: number, end: number): Run {
  return {
    characters: charactersOf(line.slice(start, end)).map((character) => character.normalize()),
    followsDigit: DIGIT.test(line.charAt(start - 1)),
    precedesDigit: DIGIT.test(line.charAt(end)),
  };
}

/** Each character's place, given where words end in the characters' joined text. */
export function placesOf(characters: readonly string[], wordEnds: ReadonlySet<number>): number[] {
  let offset = 0;
  return characters.map((character, at) => {
    const begins = at === 0 || wordEnds.has(offset);
    offset += character.length;
    const ends = at === characters.length - 1 || wordEnds.has(offset);
    if (begins) return ends ? SINGLE : BEGIN;
    return ends ? END : MIDDLE;
  });
}

export const endsWord = (place: number): boolean => place === END || place === SINGLE;

/** The characters of each word. */
export function wordsOf(characters: readonly string[], places: readonly number[]): string[][] {
  const words: string[][] = [[]];
  for (const [at, character] of characters.entries()) {
    words[words.length - 1].push(character);
    if (endsWord(places[at])) words.push([]);
  }
  return words.slice(0, -1);
}

function dictionaryPlaces(characters: readonly string[]): number[] {
  let offset = 0;
  const ends = dictionaryWords(characters.join('')).map((word) => (offset += word.length));
  return placesOf(characters, new Set(ends));
}

/** For each character, the length of every word that covers it and the character's offset there, as `21`. */
function coveringWords(characters: readonly string[], shortest: number, isWord: (text: string) => boolean): string[][] {
  const covers = characters.map((): string[] => []);
  for (let length = shortest; length <= LONGEST_WORD; length++) {
    for (let start = 0; start + length <= characters.length; start++) {
      if (!isWord(characters.slice(start, start + length).join(''))) continue;
      for (let offset = 0; offset < length; offset++) covers[start + offset].push(`${length}${offset}`);
    }
  }
  return covers;
}

/** The feature that holds the dictionary's own choice. */
export const dictionaryFeature = (place: number): string => `d${place}`;

/** The names of each character's features. A name's first letter says which feature it is. */
export function featureNames(run: Run, isTreebankWord: (text: string) => boolean): string[][] {
  const { characters } = run;
  const padded = [run.followsDigit ? '0' : '<', ...characters, run.precedesDigit ? '0' : '>'];
  const kinds = padded.map((character) => (NUMERAL.test(character) ? '#' : scriptOf(character) || character));
  const places = dictionaryPlaces(characters);
  const words = wordsOf(characters, places);
  const lengths = words.map(({ length }) => Math.min(length, LONGEST_WORD));
  const wordNumbers = words.flatMap((word, number) => word.map(() => number));
  const inTreebank = coveringWords(characters, 1, isTreebankWord);
  const inDictionary = coveringWords(characters, 2, isDictionaryWord);

  return characters.map((own, at) => {
    const [previous, next] = [padded[at], padded[at + 2]];
    const [placeBefore = '<', place, placeAfter = '>'] = [places[at - 1], places[at], places[at + 1]];
    const word = wordNumbers[at];
    const choice = `${place}${lengths[word]}`;
    const coverFeatures = (letter: string, covers: readonly string[]): string[] => [
      `${letter}=${place}${covers.join('')}`,
      ...covers.flatMap((cover) => [`${letter}${cover}`, `${letter}${cover}${choice}`]),
    ];
    return [
      'bias',
      `c${own}`,
      `p${previous}`,
      `n${next}`,
      `P${previous}${own}`,
      `N${own}${next}`,
      `A${previous}${next}`,
      `k${kinds[at]} ${kinds[at + 1]} ${kinds[at + 2]}`,
      `r${own === previous} ${own === next}`,
      dictionaryFeature(place),
      `e${placeBefore}${place}${placeAfter}`,
      `l${choice}`,
      `L${choice}${lengths[word - 1] ?? 0}${lengths[word + 1] ?? 0}`,
      `w${place}${words[word].join('')}`,
      `x${place}${own}`,
      `y${place}${placeBefore}${previous}`,
      `z${place}${placeAfter}${next}`,
      ...coverFeatures('T', inTreebank[at]),
      ...coverFeatures('D', inDictionary[at]),
    ];
  });
}
