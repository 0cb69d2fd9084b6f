/** A format finds the passages of a file. This translates them, and copies all else. */

import { partitionPoint } from '../../core/binary-search.js';
import type { Span } from '../../core/rows.js';
import type { Warning } from '../../meaning/warnings.js';
import { isBlank } from '../../text/whitespace.js';
import type { Draft } from '../../translate/segment.js';
import { oneLine, type PlacedSegment, type TranslateSegments } from '../bitext/corpus-format.js';
import { type Inline, type Markup, textsOf, visibleText } from './inline.js';
import { tagText } from './tagged-text.js';

/** A paragraph, cell, cue or string. One may lie in a code of another, as a text box does in a paragraph. */
export interface Passage extends Span {
  readonly content: readonly Inline[];
  /** Whether a run of spaces and line ends is read as one space. */
  readonly foldsSpaces?: boolean;
  /** For a plural form: a number that it serves. */
  readonly count?: number;
  /** Default: the line at which it starts. */
  readonly line?: number;
  /** Set on a second copy of some text, which no reader sees. */
  readonly isCopy?: boolean;
  /** Why the format cannot take a translation, if so. The source's text then stays. */
  reject?(translation: string): string | undefined;
  /** What takes its place, for a translation of its content. */
  write(content: readonly Inline[]): Markup;
}

interface Replacement extends Span {
  readonly markup: Markup;
}

/** A text whose passages wait for their drafts. */
export interface OpenText {
  readonly segments: readonly PlacedSegment[];
  /** Takes one draft for each segment. A passage whose text is unchanged keeps its bytes. */
  fill(drafts: readonly Draft[]): string;
}

const MENDED_CODES: Warning = {
  kind: 'markup',
  message: 'Some inline codes were lost, repeated or crossed. Check that each stands with the right words.',
};

/** Gives the line of each offset, from 1, for offsets that never decrease. */
export function lineCounter(text: string): (offset: number) => number {
  const lineEnds = text.matchAll(/\r\n?|\n/g);
  let [next, line] = [lineEnds.next(), 1];
  return (offset) => {
    for (; !next.done && next.value.index < offset; next = lineEnds.next()) line++;
    return line;
  };
}

/** `replacements` are in order. One that lies in another takes effect where that one copies its span. */
function replaceNested(text: string, replacements: readonly Replacement[]): string {
  const firstFrom = (offset: number, least: number): number =>
    partitionPoint(replacements.length, (at) => at < least || replacements[at].start < offset);
  const copy = ({ start, end }: Span, least: number): string => {
    let [result, done] = ['', start];
    for (let at = firstFrom(start, least); replacements[at]?.end <= end; at = firstFrom(done, at + 1)) {
      const replacement = replacements[at];
      result += text.slice(done, replacement.start);
      for (const piece of replacement.markup) result += typeof piece === 'string' ? piece : copy(piece, at + 1);
      done = replacement.end;
    }
    return result + text.slice(done, end);
  };
  return copy({ start: 0, end: text.length }, 0);
}

export const hasText = ({ content }: Pick<Passage, 'content'>): boolean => !textsOf(content).every(isBlank);

export function openPassages(text: string, found: readonly Passage[]): OpenText {
  const passages = found.filter(hasText).sort((first, second) => first.start - second.start || second.end - first.end);
  const tagged = passages.map(({ content, foldsSpaces = false }) => tagText(content, foldsSpaces));
  const lineAt = lineCounter(text);
  const segments = passages.map(
    (passage, at): PlacedSegment => ({
      text: tagged[at].text,
      count: passage.count,
      line: passage.line ?? lineAt(passage.start),
      prose: passage.isCopy ? '' : oneLine(visibleText(passage.content)).replace(/[ \t\r]+/g, ' '),
      check(translation) {
        const reason = passage.reject?.(translation);
        if (reason) return [{ kind: 'markup', message: `${reason}, so the source's text was kept.` }];
        return tagged[at].restore(translation).isMended ? [MENDED_CODES] : [];
      },
    }),
  );
  const fill = (drafts: readonly Draft[]): string => {
    const replacements = passages.flatMap((passage, at) => {
      const { translation } = drafts[at];
      if (translation === tagged[at].text || isBlank(translation) || passage.reject?.(translation)) return [];
      return [
        { start: passage.start, end: passage.end, markup: passage.write(tagged[at].restore(translation).content) },
      ];
    });
    return replaceNested(text, replacements);
  };
  return { segments, fill };
}

export async function translatePassages(
  text: string,
  passages: readonly Passage[],
  translate: TranslateSegments,
): Promise<string> {
  const { segments, fill } = openPassages(text, passages);
  return fill(await translate(segments));
}
