import type { Span } from '../core/rows.js';

/** What a token does to the start of a sentence. */
export type SentenceRole = 'word' | 'end' | 'mark';

export function sentenceRole(token: string): SentenceRole {
  if (/^(?:\.|(?!\.)\p{Sentence_Terminal}+)$/u.test(token)) return 'end';
  return /^[^<].*[\p{L}\p{N}]|^[\p{L}\p{N}]/u.test(token) ? 'word' : 'mark';
}

/** Whether the next word starts a sentence, given whether it would have before a token with this role. */
export function awaitsSentence(waiting: boolean, role: SentenceRole): boolean {
  return role === 'end' || (waiting && role === 'mark');
}

/** For each token, whether it is the first word of a sentence. A line may hold several. */
export function sentenceStarts(roles: readonly SentenceRole[]): boolean[] {
  let waiting = true;
  return roles.map((role) => {
    const starts = waiting && role === 'word';
    waiting = awaitsSentence(waiting, role);
    return starts;
  });
}

const CLOSER = /^(?:[\p{Pe}\p{Pf}␣]|<\/.*)$/u;
const TWO_WAY_QUOTE = /^["“]$/;

/** Cuts the cased tokens of a line into sentences, which cover it. A small letter after a stop continues one. */
export function splitSentences(tokens: readonly string[]): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  let quoted = false;
  let ending = false;
  tokens.forEach((token, at) => {
    const isEnd = sentenceRole(token) === 'end';
    const closes = CLOSER.test(token) || (quoted && TWO_WAY_QUOTE.test(token));
    if (ending && !isEnd && !closes && !/^[\p{Ll},;:]/u.test(token)) {
      sentences.push({ start, end: at });
      start = at;
    }
    if (/^["“”„]$/.test(token)) quoted = !closes;
    ending = isEnd || (ending && closes);
  });
  if (start < tokens.length) sentences.push({ start, end: tokens.length });
  return sentences;
}
