/** Carries a segment's inline elements through translation, as short tags that the tokeniser protects. */
import type { Warning } from '../translate/segment.js';
import { type Code, inlineParts } from './xliff-inline.js';
import type { XliffSegment } from './xliff-units.js';
import { escapeXml, inherited, textContent } from './xml.js';

export interface MaskedSegment {
  readonly text: string;
  /** Warns if a translation's tags cannot stay where it put them. */
  check(translation: string): Warning[];
  /** XML content for a translation of `text`. It has each of the source's codes once, properly nested. */
  unmask(translation: string): string;
}

const MOVED_CODES: Warning = {
  kind: 'markup',
  message: "The inline codes were put in the source's order. Check that each stands with the right words.",
};

function isWellNested(tags: readonly string[], source: readonly string[]): boolean {
  const known = new Set(source);
  const open: string[] = [];
  for (const tag of tags) {
    if (tag.startsWith('</')) {
      const opener = tag.replace('/', '');
      if (known.has(opener) && open.pop() !== opener) return false;
    } else if (known.has(tag.replace('<', '</'))) open.push(tag);
  }
  return true;
}

/** In `pieces`, text and tags take turns, with text at both ends. */
const tagsOf = (pieces: readonly string[]): string[] => pieces.filter((_, at) => at % 2 === 1);

/** The tags at a segment's ends that must stay there: those that stand alone, and pairs round the whole of it. */
function countEdgeTags(pieces: readonly string[]): { before: number; after: number } {
  let [first, last] = [1, pieces.length - 2];
  while (first <= last) {
    const opening = pieces[first - 1].trim() === '' ? pieces[first] : '';
    const closing = pieces[last + 1].trim() === '' ? pieces[last] : '';
    const arePair = opening !== '' && closing === opening.replace('<', '</');
    if (arePair) [first, last] = [first + 2, last - 2];
    else if (opening.endsWith('/>')) first += 2;
    else if (closing.endsWith('/>')) last -= 2;
    else break;
  }
  return { before: (first - 1) / 2, after: (pieces.length - 2 - last) / 2 };
}

/** The tags to write in the places of those found. Lost, crossed or wrongly ordered ones would break the file. */
function allowedTags(found: readonly string[], codes: ReadonlyMap<string, Code>): string[] {
  const wanted = [...codes.keys()];
  if (found.toSorted().join() !== wanted.toSorted().join()) return wanted;
  const sequences = new Map<number, string[]>();
  for (const [tag, { sequence }] of codes) {
    if (sequence !== undefined) sequences.set(sequence, [...(sequences.get(sequence) ?? []), tag]);
  }
  const ordered = found.map((tag) => sequences.get(codes.get(tag)?.sequence ?? -1)?.shift() ?? tag);
  return isWellNested(ordered, wanted) ? ordered : wanted;
}

/** The XML of a translation's pieces. */
function withCodes(
  pieces: readonly string[],
  sourcePieces: readonly string[],
  codes: ReadonlyMap<string, Code>,
  lineEnd: string,
): string {
  const found = tagsOf(pieces);
  const tags = allowedTags(found, codes);
  // Detokenising sets a lone tag off with spaces, which the source may not have had.
  const places = new Map(sourcePieces.map((piece, at) => [piece, at]));
  const touchedText = (tag: string | undefined, side: 1 | -1): boolean =>
    tag?.endsWith('/>') === true && /\S/.test(sourcePieces[(places.get(tag) ?? 0) + side].at(side > 0 ? 0 : -1) ?? '');
  const content = pieces.map((piece, at) => {
    if (at % 2 === 1) return codes.get(tags[at >> 1])?.xml ?? '';
    const trimmed = touchedText(tags[at / 2 - 1], 1) ? piece.trimStart() : piece;
    return escapeXml(touchedText(tags[at / 2], -1) ? trimmed.trimEnd() : trimmed).replaceAll('\n', lineEnd);
  });
  return [...content, ...tags.slice(found.length).map((tag) => codes.get(tag)?.xml)].join('');
}

/** `document` is the text that the segment was parsed from. */
export function maskSegment(segment: XliffSegment, document: string, lineEnd: string): MaskedSegment {
  const plain = textContent(segment.source);
  let name = 't';
  while (new RegExp(`</?${name}\\d`).test(plain)) name += 't';
  /** From what the translator sees (`<t1>`, `</t1>`, `<t2/>`) to what the file has, in the source's order. */
  const codes = new Map<string, Code>();
  const unclosed: number[] = [];
  let count = 0;
  const mask = (part: Code | string): string => {
    if (typeof part === 'string') return part;
    if (part.kind === 'opening') unclosed.push(count + 1);
    const tag =
      part.kind === 'closing'
        ? `</${name}${unclosed.pop()}>`
        : `<${name}${++count}${part.kind === 'alone' ? '/' : ''}>`;
    codes.set(tag, part);
    return tag;
  };
  const masked = inlineParts(segment, document).map(mask).join('');
  const text = inherited(segment.source, 'xml:space') === 'preserve' ? masked : masked.replace(/\n\s*/g, ' ');
  const tagPattern = new RegExp(`(</?${name}\\d+/?>)`);
  const pieces = text.split(tagPattern);
  const edges = countEdgeTags(pieces);
  const [start, end] = [2 * edges.before, pieces.length - 2 * edges.after];
  const piecesOf = (translation: string): string[] =>
    (pieces.slice(0, start).join('') + translation + pieces.slice(end).join('')).split(tagPattern);
  return {
    text: pieces.slice(start, end).join(''),
    check(translation) {
      const found = tagsOf(piecesOf(translation));
      return allowedTags(found, codes).join() === found.join() ? [] : [MOVED_CODES];
    },
    unmask: (translation) => withCodes(piecesOf(translation), pieces, codes, lineEnd),
  };
}
