import type { Span } from '../../core/rows.js';
import type { LineTranslation, TracedPhrase } from '../../translate/line-translation.js';
import { writtenTokens } from '../wording.js';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The letters of these scripts join into words, so a phrase cannot start or end between two of them. */
const JOINING = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}\p{N}]`;

/** Where a phrase of the draft stands in the row's text, which may have been edited and may have an access key in it. */
export function findPhrase(text: string, line: LineTranslation, { target }: TracedPhrase): Span | undefined {
  const pieces = writtenTokens(line.targetTokens, line.translation);
  const words = pieces.slice(target.start, target.end).join('').trim();
  if (words === '') return undefined;
  const letters = [...words].map((letter) => (letter === ' ' ? '\\s+' : escaped(letter))).join('[_&]?');
  const found = [...text.matchAll(new RegExp(`(?<!${JOINING})${letters}(?!${JOINING})`, 'giu'))];
  const expected = pieces.slice(0, target.start).join('').length;
  const [nearest] = found.sort((first, second) => Math.abs(first.index - expected) - Math.abs(second.index - expected));
  return nearest && { start: nearest.index, end: nearest.index + nearest[0].length };
}

/** Puts words in the place of a span, with its opening capital and its access key, or between the words at a caret. */
export function putWords(text: string, { start, end }: Span, words: string, language: string): string {
  const [before, old, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const isCapital = /^\p{Lu}/u.test(old) || text === '';
  const cased = isCapital ? words.replace(/^./u, (first) => first.toLocaleUpperCase(language)) : words;
  const key = /^[^_&]*([_&])\p{L}[^_&]*$/u.exec(old)?.[1] ?? '';
  const spaceBefore = !old && new RegExp(`(?:${JOINING}|[,.:;!?])$`, 'u').test(before) ? ' ' : '';
  const spaceAfter = !old && new RegExp(`^${JOINING}`, 'u').test(after) ? ' ' : '';
  return before + spaceBefore + key + cased + spaceAfter + after;
}
