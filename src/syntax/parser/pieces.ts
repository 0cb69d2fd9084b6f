import type { Span } from '../../core/rows.js';
import { splitSentences } from '../../text/sentences.js';
import { MAX_PIECE_TOKENS } from './model.js';

/** Text that was tokenised elsewhere may have "Dr ." and "1 . Mai", so a full stop counts only after such a word. */
const PLAIN_WORD = /^(?:\p{Ll}{3,}|\p{L}{6,})$/u;
/** Where an overlong sentence is cut, best first. */
const PAUSES = [/^[.;:]$/, /^[,，、]$/];

/** The end of the piece that starts at `start`. It fills at least half of the limit. */
function lastPause(tokens: readonly string[], start: number): number {
  const from = start + MAX_PIECE_TOKENS / 2;
  const candidates = tokens.slice(from, start + MAX_PIECE_TOKENS);
  const places = PAUSES.map((pause) => candidates.findLastIndex((token) => pause.test(token)));
  return from + 1 + (places.find((place) => place >= 0) ?? candidates.length - 1);
}

/** Cuts a line into its sentences, and those into pieces of at most `MAX_PIECE_TOKENS`, so parsing takes linear time. */
export function piecesOf(tokens: readonly string[]): Span[] {
  const ends: number[] = [];
  for (const { end } of splitSentences(tokens)) {
    if (end < tokens.length && tokens[end - 1] === '.' && !PLAIN_WORD.test(tokens[end - 2] ?? '')) continue;
    while (end - (ends.at(-1) ?? 0) > MAX_PIECE_TOKENS) ends.push(lastPause(tokens, ends.at(-1) ?? 0));
    ends.push(end);
  }
  return ends.map((end, at) => ({ start: at > 0 ? ends[at - 1] : 0, end }));
}
