/** From a translation's tokens to its text: marks take the target's form, and codes the source's spacing. */
import { VISIBLE_SPACE } from '../text/codes.js';
import { gluesOf, LEFT, RIGHT } from '../text/detokenizer.js';
import { rulesFor } from '../text/language-rules.js';
import { isUnspaced } from '../text/scripts.js';
import type { Habits } from './habits.js';
import { withLineBreaks } from './line-breaks.js';
import type { MarkPair } from './marks.js';
import type { Sentence } from './message.js';
import { isEndMark, modelMark, QUOTE } from './model-words.js';

export interface DraftToken {
  readonly text: string;
  /** The position of the source piece that it is a copy of, if it is one. */
  readonly piece?: number;
  /** Set where a person wrote it, so that it stays as it is. */
  readonly isTyped?: boolean;
}

export interface WritingOptions {
  readonly language: string;
  readonly habits?: Habits;
  readonly tokenized?: boolean;
}

const INVERTED: Readonly<Record<string, string>> = { '?': '¿', '!': '¡' };
/** Signs whose spacing is no matter of language, as in `a=b`, `a / b` and `Ctrl+X`. */
const SIGN = /^(?:(?!°)[\p{Sm}\p{So}\p{Sk}*#@&/\\_-]\p{M}*)+$/u;

class SentenceWriter {
  private readonly pairAt: ReadonlyMap<number | undefined, MarkPair>;
  private readonly habits: Habits;

  constructor(
    private readonly sentence: Sentence,
    private readonly options: WritingOptions,
  ) {
    this.pairAt = new Map(sentence.pairs.flatMap((pair) => [pair.opening, pair.closing].map((at) => [at, pair])));
    this.habits = options.habits ?? {};
  }

  withTargetMarks<T extends DraftToken>(tokens: readonly T[]): T[] {
    let depth = 0;
    return tokens.map((token) => {
      const { piece } = token;
      const pair = this.pairAt.get(piece);
      const written = piece === undefined ? token.text : this.sentence.pieces[piece].text;
      if (pair?.kind !== 'quote') {
        const mark = modelMark(written);
        const isMark = isEndMark(mark) || /^[()]$/.test(mark);
        return isMark && !token.isTyped
          ? { ...token, text: this.habits.marks?.[mark] ?? (isUnspaced(written) ? mark : written) }
          : token;
      }
      const opens = piece === pair.opening;
      // A quotation inside another keeps its own marks, which differ from the outer ones.
      const isOuter = (opens ? depth++ : --depth) === 0;
      return token.isTyped ? token : { ...token, text: (isOuter && this.habits.quotes?.[opens ? 0 : 1]) || written };
    });
  }

  /** The decoder chose each word before it knew the next. A copied word, such as the `A` of `plan A`, is left alone. */
  withFittedForms<T extends DraftToken>(tokens: readonly T[]): readonly T[] {
    const { formBefore } = rulesFor(this.options.language);
    if (!formBefore) return tokens;
    return tokens.map((token, at) =>
      token.piece !== undefined || token.isTyped
        ? token
        : { ...token, text: formBefore(token.text, tokens[at + 1]?.text ?? '') },
    );
  }

  /** Each question and exclamation gets one opening mark, where the target has them, and nothing else gets any. */
  withInvertedMarks<T extends DraftToken>(tokens: readonly T[]): T[] {
    const { invertsMarks = rulesFor(this.options.language).invertsMarks } = this.habits;
    const result: T[] = [];
    /** Where the present sentence, and each that encloses it, began. */
    const starts = [0];
    const unclosed = new Set<T>();
    for (const token of tokens) {
      const pair = this.pairAt.get(token.piece);
      const inverted = invertsMarks ? INVERTED[token.text[0]] : undefined;
      if (/^[¿¡]$/.test(token.text) && !token.isTyped) unclosed.add(token);
      if (inverted && token.piece !== undefined && isEndMark(token.text)) {
        const start = starts[starts.length - 1];
        const opening = result.slice(start).find(({ text }) => text === inverted);
        if (opening) unclosed.delete(opening);
        else if (start < result.length && !result[start].isTyped)
          result.splice(start, 0, { ...result[start], text: inverted, piece: undefined });
      }
      result.push(token);
      if (pair && pair.kind !== 'style' && token.piece === pair.opening) starts.push(result.length);
      else if (pair && pair.kind !== 'style') starts.splice(Math.max(1, starts.length - 1));
      else if (isEndMark(token.text)) starts[starts.length - 1] = result.length;
    }
    return result.filter((token) => !unclosed.has(token));
  }

  /** The decoder treats the spaces of a script that has few as words, and may put one where none can be. */
  withoutStraySpaces<T extends DraftToken>(tokens: readonly T[]): T[] {
    const isOpening = ({ piece }: DraftToken): boolean =>
      piece !== undefined && this.pairAt.get(piece)?.opening === piece;
    const isClosing = (token: DraftToken): boolean =>
      (this.pairAt.has(token.piece) && !isOpening(token)) || isEndMark(modelMark(token.text));
    return tokens.filter((token, at) => {
      if (token.text !== VISIBLE_SPACE || token.isTyped) return true;
      const [before, after] = [tokens.slice(0, at).findLast(({ text }) => text !== VISIBLE_SPACE), tokens[at + 1]];
      return before && after && after.text !== VISIBLE_SPACE && !isOpening(before) && !isClosing(after);
    });
  }

  join(tokens: readonly DraftToken[]): string {
    const { language } = this.options;
    const glues = gluesOf(
      tokens.map(({ text }) => text),
      language,
    );
    for (const [at, token] of tokens.entries()) glues[at] = this.glueOf(token, glues[at]);
    const written = tokens.map((token, at) => {
      const isGlued = at === 0 || glues[at - 1] & RIGHT || glues[at] & LEFT;
      const space = (at > 0 ? this.sourceSpace(tokens[at - 1], token) : '') ?? (isGlued ? '' : ' ');
      return space + (token.text === VISIBLE_SPACE ? ' ' : token.text);
    });
    return written.join('');
  }

  private glueOf({ text, piece }: DraftToken, usual: number): number {
    if (piece === undefined) return usual;
    const pair = this.pairAt.get(piece);
    const keepsUsual = isUnspaced(text) || rulesFor(this.options.language).spacedMarks?.has(text);
    if (pair) return keepsUsual ? usual : piece === pair.opening ? RIGHT : LEFT;
    if (!this.keepsItsSpacing(piece)) return usual;
    const { pieces } = this.sentence;
    // Only a word that it touched says anything about the words that it will now touch.
    const touches = (other: number, space: string | undefined): boolean =>
      space === '' && /^[\p{L}\p{N}]/u.test(pieces[other]?.text ?? '') && !isUnspaced(pieces[other].text);
    const [left, right] = [touches(piece - 1, pieces[piece].space), touches(piece + 1, pieces[piece + 1]?.space)];
    // A dash that touches one word opens or closes an aside, which each language spaces in its own way.
    if (left !== right && text === '-') return usual;
    return (left ? LEFT : 0) | (right ? RIGHT : 0);
  }

  private keepsItsSpacing(piece: number): boolean {
    const { code, text } = this.sentence.pieces[piece];
    return !this.pairAt.has(piece) && (code !== undefined || SIGN.test(text) || modelMark(text) === QUOTE);
  }

  /** Between two copies that were neighbours, the source's spacing holds, unless the language has a say in it. */
  private sourceSpace(before: DraftToken, { piece, text }: DraftToken): string | undefined {
    if (piece === undefined || before.piece !== piece - 1) return undefined;
    const isPunctuation = (token: string): boolean => /^[,;%]$/.test(token) || isEndMark(modelMark(token));
    if (isPunctuation(text) || isUnspaced(text) || isUnspaced(before.text)) return undefined;
    const { pieces } = this.sentence;
    const { space } = pieces[piece];
    if (space === '') return isUnspaced(pieces[piece - 1].text) || isUnspaced(pieces[piece].text) ? undefined : '';
    const [first, second] = [this.pairAt.get(piece - 1), this.pairAt.get(piece)];
    if (first?.opening === piece - 1 || second?.closing === piece) return undefined;
    return this.keepsItsSpacing(piece - 1) || this.keepsItsSpacing(piece) ? space.replace(/\s*\n\s*/, ' ') : undefined;
  }
}

/** The text of a sentence's translation, and its tokens as that text has them. */
export function writeSentence<T extends DraftToken>(
  sentence: Sentence,
  draft: readonly T[],
  options: WritingOptions,
): { text: string; tokens: readonly T[] } {
  const { pieces } = sentence;
  const isUnchanged =
    draft.length === pieces.length && draft.every(({ text }, at) => text === (pieces[at].code ?? pieces[at].text));
  if (isUnchanged && !options.tokenized) return { text: sentence.written, tokens: draft };
  const writer = new SentenceWriter(sentence, options);
  const tokens = writer.withoutStraySpaces(
    writer.withInvertedMarks(writer.withTargetMarks(writer.withFittedForms(draft))),
  );
  if (options.tokenized) return { text: tokens.map(({ text }) => text).join(' '), tokens };
  return { text: withLineBreaks(writer.join(tokens), sentence.written), tokens };
}
