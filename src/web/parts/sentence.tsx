import type { VNode } from 'preact';
import type { Span } from '../../core/rows.js';
import { directionOf } from '../wording.js';

interface SentenceProps {
  readonly tokens: readonly string[];
  readonly language: string;
  /** They may overlap. */
  readonly marked?: readonly Span[];
  /** Cuts a long sentence down to the words around its first mark. */
  readonly brief?: boolean;
}

const BRIEF_LENGTH = 14;
const WORDS_BEFORE_MARK = 4;

export function Sentence({ tokens, language, marked = [], brief }: SentenceProps): VNode {
  const runs: { isMarked: boolean; words: string[] }[] = [];
  const from = brief
    ? Math.max(0, Math.min((marked[0]?.start ?? 0) - WORDS_BEFORE_MARK, tokens.length - BRIEF_LENGTH))
    : 0;
  const to = brief ? Math.min(tokens.length, from + BRIEF_LENGTH) : tokens.length;
  for (let position = from; position < to; position++) {
    const isMarked = marked.some(({ start, end }) => start <= position && position < end);
    if (runs.at(-1)?.isMarked !== isMarked) runs.push({ isMarked, words: [] });
    runs[runs.length - 1].words.push(tokens[position]);
  }
  return (
    <span class="sentence" lang={language} dir={directionOf(tokens)}>
      {from > 0 && '… '}
      {runs.map(({ isMarked, words }) => [isMarked ? <mark>{words.join(' ')}</mark> : words.join(' '), ' '])}
      {to < tokens.length && '…'}
    </span>
  );
}
