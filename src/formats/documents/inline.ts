/** The content of a paragraph, in any format: its text, and the codes that must come through translation. */
import type { Span } from '../../core/rows.js';

/** What is written into a file: new text, and spans of the file that are copied. */
export type Markup = readonly (string | Span)[];

/** A code that holds no text to translate. */
export interface LoneCode {
  /** A `word`, such as a code span, moves like any word. A `break` is a line break or tab. A `mark` is all else. */
  readonly kind: 'word' | 'break' | 'mark';
  readonly markup: Markup;
  /** What a reader sees of it. */
  readonly text: string;
}

/** Two codes round some words, as for bold or a link. */
export interface CodePair {
  readonly kind: 'pair';
  /** What its format calls it. */
  readonly name: string;
  readonly opening: Markup;
  readonly closing: Markup;
  readonly content: readonly Inline[];
}

/** A string is plain text, with none of its format's escapes. */
export type Inline = string | LoneCode | CodePair;

/** One end of a pair, as a flat format has it. The other end may be missing. */
export interface Tag {
  readonly kind: 'opening' | 'closing';
  readonly name: string;
  readonly markup: Markup;
}

/** How many unclosed tags a closing one looks past, and how deep pairs are nested at most. */
const MOST_OPEN_TAGS = 50;

export const mark = (...markup: Markup): LoneCode => ({ kind: 'mark', markup, text: '' });

export const isPair = (inline: Inline): inline is CodePair => typeof inline !== 'string' && inline.kind === 'pair';

const isTag = (token: Inline | Tag): token is Tag =>
  typeof token !== 'string' && (token.kind === 'opening' || token.kind === 'closing');

/** Makes pairs of the tags that match and are properly nested, and marks of the others. */
export function pairTags(tokens: readonly (Inline | Tag)[]): Inline[] {
  const content: Inline[] = [];
  const open: { tag: Tag; at: number }[] = [];
  for (const token of tokens) {
    if (!isTag(token)) {
      content.push(token);
      continue;
    }
    const depth = token.kind === 'closing' ? open.findLastIndex(({ tag }) => tag.name === token.name) : -1;
    if (depth < 0) {
      if (token.kind === 'opening' && open.length < MOST_OPEN_TAGS) open.push({ tag: token, at: content.length });
      content.push(mark(...token.markup));
      continue;
    }
    const [{ tag, at }] = open.splice(depth);
    const inner = content.splice(at).slice(1);
    content.push({ kind: 'pair', name: tag.name, opening: tag.markup, closing: token.markup, content: inner });
  }
  return content;
}

/** The same content, with no empty string and no two strings in a row. */
export function joinTexts(content: readonly Inline[]): Inline[] {
  const joined: Inline[] = [];
  for (const inline of content) {
    if (typeof inline === 'string' && typeof joined.at(-1) === 'string') joined[joined.length - 1] += inline;
    else if (inline !== '') joined.push(inline);
  }
  return joined;
}

/** What a reader sees. */
export function visibleText(content: readonly Inline[]): string {
  const textOf = (inline: Inline): string =>
    typeof inline === 'string' ? inline : isPair(inline) ? visibleText(inline.content) : inline.text;
  return content.map(textOf).join('');
}

/** The strings alone, which are what is translated. */
export function textsOf(content: readonly Inline[]): string[] {
  return content.flatMap((inline) =>
    typeof inline === 'string' ? [inline] : isPair(inline) ? textsOf(inline.content) : [],
  );
}

export function writeInlines(content: readonly Inline[], escapeText: (text: string) => string): Markup {
  return content.flatMap((inline) => {
    if (typeof inline === 'string') return [escapeText(inline)];
    return isPair(inline)
      ? [...inline.opening, ...writeInlines(inline.content, escapeText), ...inline.closing]
      : inline.markup;
  });
}
