/** Text as HTML and WebVTT write it. */
import { decodeHTML } from 'entities/decode';
import { ESCAPES } from '../xml.js';

const ENTITY = /&#?\w{1,32};/g;

/** Escapes the `reserved` characters, and spells any other as `source` did, such as `&nbsp;`. */
export function htmlEscaper(source: string, reserved = '&<>'): (text: string) => string {
  const spellings = new Map([...reserved].map((character) => [character, ESCAPES[character]]));
  for (const entity of source.match(ENTITY) ?? []) {
    const character = decodeHTML(entity);
    if (!source.includes(character) && /[^\w \t\r\n]/.test(character)) spellings.set(character, entity);
  }
  return (text) => Array.from(text, (character) => spellings.get(character) ?? character).join('');
}
