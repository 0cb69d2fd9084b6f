/** What hides a word without being part of it: soft hyphens, direction marks, entities for letters, tags inside it. */
import { decodeHTMLStrict } from 'entities/decode';
import type { Span } from '../core/rows.js';
import { WHOLE_CODE } from '../text/codes.js';
import { UNSPACED_LETTERS } from '../text/scripts.js';

export type KnowsWord = (word: string) => boolean;

export interface PlainText {
  readonly text: string;
  /** Where a span of `text` was written. */
  writtenSpan(span: Span): Span;
}

const { raw } = String;
/** Joiners are left alone, since they spell. A zero-width space parts the words of a script that has no spaces. */
const INVISIBLE = raw`[\u00ad\u200e\u200f\u2060\u061c\u202a-\u202e\u2066-\u2069]|(?<![${UNSPACED_LETTERS}]\p{M}*)\u200b|<wbr ?/?>`;
const ENTITY = raw`&#?\w{2,10};`;
const LETTER = raw`(?:(?![${UNSPACED_LETTERS}])[\p{L}\p{M}])`;
/** The tags of line breaks and blocks part words, and so does a footnote's. */
const INLINE_TAG = raw`</?(?:[abius]|em|strong|span|font|mark|small|big|ins|del|g|x|t+\d+)(?:\s[^<>]{0,500})?/?>`;
const TAGGED_WORD = raw`(?<!${LETTER})${LETTER}{1,60}(?:(?:${INLINE_TAG}){1,5}${LETTER}{1,60}){1,20}`;
/** Codes are matched too, so that nothing inside them is touched. */
const SOFT_FEATURE = new RegExp(`(${INVISIBLE}|${ENTITY})|(${TAGGED_WORD})|${WHOLE_CODE}`, 'gu');
const HAS_SOFT_FEATURE = new RegExp(raw`${INVISIBLE}|&#?\w{2,10};|\p{L}<[^<>]{1,500}>[\p{L}<]`, 'u');
const IS_INVISIBLE = new RegExp(`^(?:${INVISIBLE})$`, 'u');

/** Nothing for what is invisible, and the letter for an entity that is one. `&amp;` and `&nbsp;` remain codes. */
function visibleForm(written: string, isInWord: boolean): string {
  const character = decodeHTMLStrict(written);
  if (IS_INVISIBLE.test(character)) return '';
  const isLetter = /^[\p{L}\p{M}¿¡]$/u.test(character) || (isInWord && /^['’]$/.test(character));
  return isLetter ? character : written;
}

/** A word's opening tags, its letters and its other tags, so that a pair of tags comes to hold the whole word. */
function withTagsOutside(written: string, knows: KnowsWord | undefined): [string, string, string] | undefined {
  const parts = written.split(/(<[^<>]*>)/);
  const [letters, tags] = [0, 1].map((parity) => parts.filter((part, at) => at % 2 === parity && part !== ''));
  const word = letters.join('');
  // A lone tag may stand for a line break, and `<b>a</b><i>b</i>` may be two words.
  const isOneWord = tags.some((tag) => tag.endsWith('/>'))
    ? knows?.(word)
    : !knows || knows(word) || !letters.every((part) => part.length > 1 && knows(part));
  if (!isOneWord) return undefined;
  const firstOpening = tags.findIndex((tag) => !/^<\/|\/>$/.test(tag));
  const firstClosing = tags.findIndex((tag) => tag.startsWith('</'));
  // The tags keep their order, so those before the first closing one go in front.
  const cut = firstOpening < 0 ? 0 : firstClosing < 0 ? tags.length : firstClosing;
  return [tags.slice(0, cut).join(''), word, tags.slice(cut).join('')];
}

/** The text with its words whole. */
export function plainText(written: string, { knows }: { readonly knows?: KnowsWord } = {}): PlainText {
  if (!HAS_SOFT_FEATURE.test(written)) return { text: written, writtenSpan: ({ start, end }) => ({ start, end }) };
  let text = '';
  /** For each unit of `text`, what it was written as. */
  const starts: number[] = [];
  const ends: number[] = [];
  const replace = (added: string, start: number, end: number): void => {
    text += added;
    for (let unit = 0; unit < added.length; unit++) {
      starts.push(start);
      ends.push(end);
    }
  };
  let done = 0;
  const copyUpTo = (end: number): void => {
    for (; done < end; done++) replace(written[done], done, done + 1);
  };
  for (const { 0: whole, 1: hidden, 2: tagged, index: start } of written.matchAll(SOFT_FEATURE)) {
    const end = start + whole.length;
    const parts = tagged ? withTagsOutside(tagged, knows) : undefined;
    const visible = hidden ? visibleForm(hidden, /^\p{L}{2}$/u.test(written[start - 1] + written[end])) : whole;
    if (!parts && visible === whole) continue;
    copyUpTo(start);
    // A tag that was moved takes no room where it now stands.
    replace(parts?.[0] ?? '', start, start);
    replace(parts?.[1] ?? visible, start, end);
    replace(parts?.[2] ?? '', end, end);
    done = end;
  }
  copyUpTo(written.length);
  return { text, writtenSpan: ({ start, end }) => ({ start: starts[start], end: ends[end - 1] }) };
}
