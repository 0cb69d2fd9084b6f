/** Carries a segment's inline elements through translation, as short tags that the tokeniser protects. */

import { groupBy } from '../../../core/maps.js';
import type { Warning } from '../../../meaning/warnings.js';
import { escapeXml, inherited, textContent } from '../../xml.js';
import { type Code, inlineParts } from './inline.js';
import type { XliffSegment } from './units.js';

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

/** The tags to write in the places of those found. Lost, crossed or wrongly ordered ones would break the file. */
function allowedTags(found: readonly string[], codes: ReadonlyMap<string, Code>): string[] {
  const wanted = [...codes.keys()];
  if (found.toSorted().join() !== wanted.toSorted().join()) return wanted;
  const sequences = groupBy(wanted, (tag) => codes.get(tag)?.sequence);
  const ordered = found.map((tag) => sequences.get(codes.get(tag)?.sequence ?? -1)?.shift() ?? tag);
  return isWellNested(ordered, wanted) ? ordered : wanted;
}

/** The XML of a translation's pieces. */
function withCodes(pieces: readonly string[], codes: ReadonlyMap<string, Code>, lineEnd: string): string {
  const found = tagsOf(pieces);
  const tags = allowedTags(found, codes);
  const content = pieces.map((piece, at) =>
    at % 2 === 1 ? (codes.get(tags[at >> 1])?.xml ?? '') : escapeXml(piece).replaceAll('\n', lineEnd),
  );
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
  return {
    text,
    check(translation) {
      const found = tagsOf(translation.split(tagPattern));
      return allowedTags(found, codes).join() === found.join() ? [] : [MOVED_CODES];
    },
    unmask: (translation) => withCodes(translation.split(tagPattern), codes, lineEnd),
  };
}
