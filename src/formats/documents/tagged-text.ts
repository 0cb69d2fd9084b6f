/**
 * Shows a paragraph to a translator as one string, and reads the answer. A pair is `<t1>…</t1>`, a mark `<t2/>`, a code
 * that stands for a word `{t3}`, and a break is its own character.
 */

import { valueIn } from '../../core/maps.js';
import {
  type CodePair,
  type Inline,
  isPair,
  joinTexts,
  type LoneCode,
  type Markup,
  textsOf,
  visibleText,
} from './inline.js';

export interface TaggedText {
  readonly text: string;
  /** The paragraph with a translation in place of `text`. It has each code once, and `isMended` if that took mending. */
  restore(translation: string): { content: Inline[]; isMended: boolean };
}

/** A code, with the pairs that hold it in the source. */
interface PlacedCode {
  readonly code: LoneCode | CodePair;
  readonly ancestors: readonly CodePair[];
}

/** Where a paragraph's text lies, between what is copied at its ends. */
interface Core {
  readonly content: readonly Inline[];
  surround(content: Inline[]): Inline[];
}

/** The translator keeps placeholders like these in order, so it must see them as they are. */
const UNNUMBERED_PLACEHOLDER = /^%[\d.]*[a-z]$/;

/** A pair with no text inside is one code. */
function asLoneCode({ opening, content, closing }: CodePair): LoneCode {
  const codes = content as readonly LoneCode[];
  const kind = codes.find((code) => code.kind === 'word')?.kind ?? 'mark';
  return { kind, markup: [...opening, ...codes.flatMap(({ markup }) => markup), ...closing], text: visibleText(codes) };
}

/** Marks in a row are one, so that no word can come between them. */
function joinMarks(content: readonly Inline[]): Inline[] {
  const isMark = (inline: Inline | undefined): inline is LoneCode =>
    typeof inline === 'object' && inline.kind === 'mark';
  const joined: Inline[] = [];
  let markup: Markup[number][] = [];
  for (const inline of content) {
    if (!isMark(inline)) joined.push(inline);
    else {
      if (!isMark(joined.at(-1))) {
        markup = [];
        joined.push({ ...inline, markup });
      }
      for (const piece of inline.markup) markup.push(piece);
    }
  }
  return joined;
}

/** Moves the spaces at the ends of each pair out of it, since they stay behind when its words move. */
function tidy(content: readonly Inline[]): Inline[] {
  const tidyPair = (pair: CodePair): Inline[] => {
    const inner = tidy(pair.content);
    if (textsOf(inner).length === 0) return [asLoneCode({ ...pair, content: inner })];
    if (visibleText(inner).trim() === '') return [{ ...pair, content: inner }];
    const [first, last] = [inner[0], inner[inner.length - 1]];
    const before = typeof first === 'string' ? first.slice(0, first.length - first.trimStart().length) : '';
    const after = typeof last === 'string' ? last.slice(last.trimEnd().length) : '';
    const trimmed = inner.map((inline, at) => {
      if (typeof inline !== 'string') return inline;
      return inline.slice(at === 0 ? before.length : 0, inline.length - (at === inner.length - 1 ? after.length : 0));
    });
    return [before, { ...pair, content: joinTexts(trimmed) }, after];
  };
  return joinMarks(joinTexts(content.flatMap((inline) => (isPair(inline) ? tidyPair(inline) : [inline]))));
}

/** Leaves out the spaces, marks and breaks at the ends, and the pairs round the whole. */
function coreOf(content: readonly Inline[]): Core {
  const pieces = content.flatMap((inline): Inline[] => {
    if (typeof inline !== 'string') return [inline];
    const start = inline.length - inline.trimStart().length;
    return [inline.slice(0, start), inline.trim(), inline.slice(start + inline.trim().length)];
  });
  const isSeen = (inline: Inline): boolean =>
    typeof inline !== 'string' && inline.kind === 'word' ? true : visibleText([inline]).trim() !== '';
  const [start, end] = [pieces.findIndex(isSeen), pieces.findLastIndex(isSeen) + 1];
  const surround = (inner: Inline[]): Inline[] =>
    joinTexts([...pieces.slice(0, start), ...inner, ...pieces.slice(end)]);
  const only = end - start === 1 ? pieces[start] : '';
  if (!isPair(only)) return { content: joinTexts(pieces.slice(start, end)), surround };
  const core = coreOf(only.content);
  return { content: core.content, surround: (inner) => surround([{ ...only, content: core.surround(inner) }]) };
}

/** Gives each pair the words between its tags. Tags that are repeated or unknown go, and lost codes come last. */
function readTags(pieces: readonly string[], labelled: ReadonlyMap<string, readonly PlacedCode[]>) {
  const unused = new Map([...labelled].map(([label, codes]) => [label, codes.toReversed()]));
  const content: Inline[] = [];
  const open: { pair: CodePair; closingTag: string; content: Inline[] }[] = [];
  const add = (inline: Inline): unknown => (open.at(-1)?.content ?? content).push(inline);
  const closeDownTo = (depth: number): void => {
    while (open.length > depth) {
      const [{ pair, content: inner }] = open.splice(-1);
      add({ ...pair, content: joinTexts(inner) });
    }
  };
  let isMended = false;
  for (const [at, piece] of pieces.entries()) {
    const label = piece.toLowerCase();
    const placed = at % 2 === 1 ? unused.get(label)?.pop() : undefined;
    if (placed?.code.kind === 'pair') {
      // A link inside another link would break the file, so a pair lies only in those that held it before.
      const stranger = open.findIndex(({ pair }) => !placed.ancestors.includes(pair));
      if (stranger >= 0) closeDownTo(stranger);
      isMended ||= stranger >= 0;
      open.push({ pair: placed.code, closingTag: label.replace('<', '</'), content: [] });
    } else if (placed) add(placed.code);
    else if (at % 2 === 0 || !/^[<{]/.test(piece)) add(piece);
    else {
      const depth = open.findIndex(({ closingTag }) => closingTag === label);
      isMended ||= depth < 0 || depth < open.length - 1;
      if (depth >= 0) closeDownTo(depth);
    }
  }
  const lost = [...unused.values()].flatMap((codes) => codes.toReversed().map(({ code }) => code));
  isMended ||= open.length > 0 || lost.some(({ kind }) => kind !== 'break');
  closeDownTo(0);
  for (const code of lost) add(isPair(code) ? { ...code, content: [] } : code);
  return { content, isMended };
}

/** `foldsSpaces` is for a format in which a run of spaces and line ends is read as one space. */
export function tagText(content: readonly Inline[], foldsSpaces: boolean): TaggedText {
  const core = coreOf(tidy(content));
  const plain = textsOf(core.content).join('');
  let name = 't';
  while (new RegExp(String.raw`[<{/]${name}\d`, 'i').test(plain)) name += 't';
  const labelled = new Map<string, PlacedCode[]>();
  let count = 0;
  const labelOf = (code: LoneCode | CodePair): string => {
    if (code.kind === 'pair') return `<${name}${++count}>`;
    if (code.kind === 'break' || (code.kind === 'word' && UNNUMBERED_PLACEHOLDER.test(code.text))) return code.text;
    return code.kind === 'word' ? `{${name}${++count}}` : `<${name}${++count}/>`;
  };
  const show = (inlines: readonly Inline[], ancestors: readonly CodePair[]): string => {
    const shown = inlines.map((code) => {
      if (typeof code === 'string') return foldsSpaces ? code.replace(/[ \t\r\n\f]+/g, ' ') : code;
      const label = labelOf(code);
      valueIn(labelled, label, () => []).push({ code, ancestors });
      return isPair(code) ? label + show(code.content, [...ancestors, code]) + label.replace('<', '</') : label;
    });
    return shown.join('');
  };
  const text = show(core.content, []);
  const ownLabels = [...labelled.keys()]
    .filter((label) => !/^[<{]/.test(label))
    .map((label) => label.replaceAll('.', '\\.'));
  const anyLabel = new RegExp(`(${[String.raw`</?${name}\d+/?>|\{${name}\d+\}`, ...ownLabels].join('|')})`, 'i');
  return {
    text,
    restore(translation) {
      const { content, isMended } = readTags(labelled.size > 0 ? translation.split(anyLabel) : [translation], labelled);
      return { content: core.surround(tidy(content)), isMended };
    },
  };
}
