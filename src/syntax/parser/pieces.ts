import type { Span } from '../../core/rows.js';
import { MAX_PIECE_TOKENS } from './model.js';

const SENTENCE_END = /^[.!?…。！？]$/;
/** Before a full stop, anything else may be an abbreviation or an ordinal number. */
const PLAIN_WORD = /^(?:\p{Ll}{3,}|\p{L}{6,})$/u;
const SENTENCE_START = /^[\p{Lu}\p{Lo}¿¡]/u;
/** Where an overlong sentence is cut, best first. */
const PAUSES = [SENTENCE_END, /^[;:]$/, /^[,，、]$/];

function endsSentence(tokens: readonly string[], at: number): boolean {
  if (tokens[at].length > 1 || !SENTENCE_END.test(tokens[at])) return false;
  return (tokens[at] !== '.' || PLAIN_WORD.test(tokens[at - 1])) && SENTENCE_START.test(tokens[at + 1]);
}

function lastPause(tokens: readonly string[], start: number): number {
  const from = start + MAX_PIECE_TOKENS / 2;
  const candidates = tokens.slice(from, start + MAX_PIECE_TOKENS);
  const places = PAUSES.map((pause) => candidates.findLastIndex((token) => pause.test(token)));
  return from + 1 + (places.find((place) => place >= 0) ?? candidates.length - 1);
}

/** Cuts a line into its sentences, and those into pieces of at most `MAX_PIECE_TOKENS`, so parsing takes linear time. */
export function piecesOf(tokens: readonly string[]): Span[] {
  const pieces: Span[] = [];
  let start = 0;
  for (let at = 1; at < tokens.length; at++) {
    const overlong = at - start === MAX_PIECE_TOKENS;
    if (!overlong && !(at > 1 && endsSentence(tokens, at - 1))) continue;
    const end = overlong ? lastPause(tokens, start) : at;
    pieces.push({ start, end });
    start = end;
  }
  if (tokens.length > 0) pieces.push({ start, end: tokens.length });
  return pieces;
}
