/** The access key of a menu item or button: `_Open`, `E&xit`, or `開く(_O)` where the script has no such letter. */
import { mapCodes } from '../text/codes.js';
import { UNSPACED_LETTERS } from '../text/scripts.js';
import type { KnowsWord } from './soft-features.js';

export type KeyManner = 'inline' | 'appended';

export interface AccessKey {
  /** `_` or `&`. */
  readonly marker: string;
  readonly letter: string;
  readonly manner: KeyManner;
}

export interface KeyedText {
  /** Without the key. */
  readonly text: string;
  readonly key?: AccessKey;
}

const { raw } = String;
const APPENDED_KEY = / ?[(（]([_&])([A-Za-z\d])[)）]/;
/** A doubled marker stands for the character itself. */
const MARKER = /(?<![_&])[_&](?=[\p{L}\p{N}])/gu;
const WORD_START = /[\p{L}\p{M}\p{N}_&]{0,100}$/u;
const WORD_END = /^[\p{L}\p{M}\p{N}_&]{0,100}/u;
/** A letter that a keyboard gives in one stroke. */
const TYPEABLE = new RegExp(raw`(?![${UNSPACED_LETTERS}\p{sc=Hangul}])\p{L}(?!\p{M})`, 'gu');
const END_MARKS = /(?:\s*(?:[.:?!…。：？！]|<\/[^<>]*>))*\s*$/;

/** The text with each code blanked, but for a file name, which may hold a key. */
const withoutCodes = (text: string): string =>
  mapCodes(text, (code) => (/^_[^_]*$/.test(code) ? code : ' '.repeat(code.length)));

/** Inside a word, a marker may belong to a name, as in `file_name` and `R&D`. */
function isKeyInWord(before: string, after: string, knows: KnowsWord | undefined): boolean {
  const word = before + after;
  if (/[_&]/.test(word) || /^\p{Lu}{1,3}$/u.test(word)) return false;
  return knows?.(word) || /^\p{Lu}\p{Ll}+$/u.test(word) || /^\p{Ll}$/u.test(before);
}

/** Takes a message's one access key out. A message with several markers has none. */
export function takeAccessKey(text: string, knows?: KnowsWord): KeyedText {
  if (!/[_&]/.test(text)) return { text };
  const prose = withoutCodes(text);
  const appended = APPENDED_KEY.exec(prose);
  if (appended) {
    const { 0: whole, 1: marker, 2: letter, index } = appended;
    const start = text[index] === whole[0] ? index : index + 1;
    return {
      text: text.slice(0, start) + text.slice(index + whole.length),
      key: { marker, letter, manner: 'appended' },
    };
  }
  const keys = [...prose.matchAll(MARKER)].filter(({ index }) => {
    const before = WORD_START.exec(prose.slice(Math.max(0, index - 100), index))?.[0] ?? '';
    const after = WORD_END.exec(prose.slice(index + 1, index + 101))?.[0] ?? '';
    return before === '' ? !/[_&]/.test(after) : isKeyInWord(before, after, knows);
  });
  // A closing `_` shows that this is Markdown's emphasis.
  if (keys.length !== 1 || (keys[0][0] === '_' && /[^\s_]_(?![\p{L}\p{N}_])/u.test(prose))) return { text };
  const [{ 0: marker, index }] = keys;
  const [letter] = text.slice(index + 1, index + 3);
  return { text: text.slice(0, index) + text.slice(index + 1), key: { marker, letter, manner: 'inline' } };
}

/** The same letter, best at the start of a word; else the first letter that has no accent. */
function placeOfKey(text: string, letter: string): number | undefined {
  const prose = withoutCodes(text);
  const letters = [...prose.matchAll(TYPEABLE)].filter(({ index }) => !/[_&]/.test(prose[index - 1] ?? ''));
  const same = letters.filter(([found]) => found.toLowerCase() === letter.toLowerCase());
  const place =
    same.find(({ index }) => !/[\p{L}\p{M}]/u.test(prose[index - 1] ?? '')) ??
    same[0] ??
    letters.find(([found]) => found.normalize('NFD') === found) ??
    letters[0];
  return place?.index;
}

/** Gives a text one key. Without a `manner`, it is appended where the text is in a script that cannot hold it. */
export function putAccessKey(text: string, key: AccessKey, manner?: KeyManner): string {
  const { marker, letter } = key;
  // What follows a tab is the item's shortcut.
  const tab = text.search(/(?<=\S)\t/);
  if (tab >= 0) return putAccessKey(text.slice(0, tab), key, manner) + text.slice(tab);
  const appends = manner
    ? manner === 'appended'
    : /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text);
  const place = appends ? undefined : placeOfKey(text, letter);
  if (place !== undefined) return text.slice(0, place) + marker + text.slice(place);
  // The marks are looked for in the last few characters alone, since the pattern could start anywhere.
  const end = text.length - (END_MARKS.exec(text.slice(-100))?.[0].length ?? 0);
  return `${text.slice(0, end)}(${marker}${letter.toUpperCase()})${text.slice(end)}`;
}
