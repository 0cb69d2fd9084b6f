/** Carries a segment's inline elements through translation, as short tags that the tokeniser protects. */
import { inlineKind } from './inline-codes.js';
import { inherited } from './xliff-units.js';
import { escapeXml, textContent, type XmlElement } from './xml.js';

interface Code {
  /** What the translator sees: `<t1>`, `</t1>` or `<t2/>`. */
  readonly tag: string;
  /** What the file has. */
  readonly xml: string;
}

export interface MaskedSegment {
  readonly text: string;
  /** XML content for a translation of `text`. It has each of the source's codes once, properly nested. */
  unmask(translation: string): string;
}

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

/** `document` is the text that the segment was parsed from. */
export function maskSegment(segment: XmlElement, document: string): MaskedSegment {
  const plain = textContent(segment);
  let name = 't';
  while (new RegExp(`</?${name}\\d`).test(plain)) name += 't';
  const codes: Code[] = [];
  const unclosed: number[] = [];
  let count = 0;
  const code = (tag: string, start: number, end: number): string => {
    codes.push({ tag, xml: document.slice(start, end) });
    return tag;
  };
  const mask = (node: XmlElement | string): string => {
    if (typeof node === 'string') return node;
    const kind = inlineKind(node);
    if (kind === 'closing') return code(`</${name}${unclosed.pop() ?? ++count}>`, node.start, node.end);
    const number = ++count;
    if (kind === 'opening') unclosed.push(number);
    if (kind === 'opening') return code(`<${name}${number}>`, node.start, node.end);
    if (
      kind === 'alone' ||
      node.children.length === 0 ||
      node.attributes.translate === 'no' ||
      node.attributes.mtype === 'protected'
    ) {
      return code(`<${name}${number}/>`, node.start, node.end);
    }
    const opening = code(`<${name}${number}>`, node.start, node.contentStart);
    const inside = node.children.map(mask).join('');
    return opening + inside + code(`</${name}${number}>`, node.contentEnd, node.end);
  };
  const masked = segment.children.map(mask).join('');
  const keepsLines = inherited(segment, 'xml:space') === 'preserve';
  return {
    text: keepsLines
      ? masked
      : masked
          .split('\n')
          .map((line, at) => (at > 0 ? line.trimStart() : line))
          .join(' '),
    unmask(translation) {
      const pieces = translation.split(new RegExp(`(</?${name}\\d+/?>)`));
      const tags = pieces.filter((_, at) => at % 2 === 1);
      const sourceTags = codes.map(({ tag }) => tag);
      const isWhole = tags.toSorted().join() === sourceTags.toSorted().join() && isWellNested(tags, sourceTags);
      // Tags that were lost or crossed would break the file, so the source's codes then take their places in order.
      const xmlOf = new Map(codes.map(({ tag, xml }) => [tag, xml]));
      const placed = (isWhole ? tags : sourceTags).map((tag) => xmlOf.get(tag));
      const content = pieces.map((piece, at) => (at % 2 === 0 ? escapeXml(piece) : (placed[at >> 1] ?? '')));
      return [...content, ...placed.slice(tags.length)].join('');
    },
  };
}
