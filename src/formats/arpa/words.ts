/** ARPA reserves three words. The same text in a sentence is written with one more backslash in front: `\<s>`. */
import type { Markers } from '../../lm/language-model.js';

export const MARKER_SPELLINGS: Readonly<Record<keyof Markers, string>> = {
  sentenceStart: '<s>',
  sentenceEnd: '</s>',
  unknown: '<unk>',
};

const RESERVED = /^\\*<(s|\/s|unk|UNK)>$/;

export function markerSpelled(text: string): keyof Markers | undefined {
  if (text === '<UNK>') return 'unknown';
  return (Object.keys(MARKER_SPELLINGS) as (keyof Markers)[]).find((marker) => MARKER_SPELLINGS[marker] === text);
}

export function escapeArpaWord(word: string): string {
  return RESERVED.test(word) ? `\\${word}` : word;
}

export function unescapeArpaWord(text: string): string {
  return RESERVED.test(text) ? text.slice(1) : text;
}
