import type { ComponentChildren, VNode } from 'preact';
import type { Span } from '../../core/rows.js';
import { SIDES, type Sides } from '../../corpus/corpus.js';
import { detokenize } from '../../text/detokenizer.js';
import { languageTag } from '../../text/languages.js';
import { directionOf, writtenTokens } from '../wording.js';

interface SentenceProps {
  readonly tokens: readonly string[];
  readonly language: string;
  /** They may overlap. */
  readonly marked?: readonly Span[];
  /** Cuts a long sentence down to the words around its first mark. */
  readonly brief?: boolean;
  /** The tokens are text that was cut at its spaces. */
  readonly spaced?: boolean;
}

const BRIEF_LENGTH = 14;
const WORDS_BEFORE_MARK = 4;

function briefSpan(length: number, firstMark = 0): Span {
  const start = Math.max(0, Math.min(firstMark - WORDS_BEFORE_MARK, length - BRIEF_LENGTH));
  return { start, end: Math.min(length, start + BRIEF_LENGTH) };
}

/** Tokens as running text. */
export function Sentence({ tokens, language, marked = [], brief, spaced }: SentenceProps): VNode {
  const written = writtenTokens(tokens, spaced ? tokens.join(' ') : detokenize(tokens, language));
  const shown = brief ? briefSpan(tokens.length, marked[0]?.start) : { start: 0, end: tokens.length };
  const runs: { isMarked: boolean; text: string }[] = [];
  for (let position = shown.start; position < shown.end; position++) {
    const isMarked = marked.some(({ start, end }) => start <= position && position < end);
    if (runs.at(-1)?.isMarked !== isMarked) runs.push({ isMarked, text: '' });
    runs[runs.length - 1].text += written[position];
  }
  return (
    <span class="sentence" lang={languageTag(language)} dir={directionOf(tokens)}>
      {shown.start > 0 && '…'}
      {runs.map(({ isMarked, text }) => (isMarked ? [text.startsWith(' ') && ' ', <mark>{text.trim()}</mark>] : text))}
      {shown.end < tokens.length && ' …'}
    </span>
  );
}

interface SentencePairProps extends Pick<SentenceProps, 'brief'> {
  readonly tokens: Sides<readonly string[]>;
  readonly languages: Sides<string>;
  readonly marked?: Sides<Span | readonly Span[]>;
}

export function SentencePair({ tokens, languages, marked, brief }: SentencePairProps): ComponentChildren {
  return SIDES.map((side) => {
    const spans = marked && [marked[side]].flat();
    return <Sentence key={side} tokens={tokens[side]} language={languages[side]} marked={spans} brief={brief} />;
  });
}
