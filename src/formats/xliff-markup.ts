/** Carries a segment's inline elements through translation, as short tags that the tokeniser protects. */
import { inlineKind } from './inline-codes.js';
import { inherited } from './xliff-units.js';
import { escapeXml, textContent, type XmlElement } from './xml.js';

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

/** The XML of a translation's pieces. */
function withCodes(
  pieces: readonly string[],
  sourcePieces: readonly string[],
  codes: ReadonlyMap<string, string>,
): string {
  const [found, wanted] = [tagsOf(pieces), tagsOf(sourcePieces)];
  const isWhole = found.toSorted().join() === wanted.toSorted().join() && isWellNested(found, wanted);
  // Tags that were lost or crossed would break the file, so the source's codes then take their places in order.
  const tags = isWhole ? found : wanted;
  // Detokenising sets a lone tag off with spaces, which the source may not have had.
  const places = new Map(sourcePieces.map((piece, at) => [piece, at]));
  const touchedText = (tag: string | undefined, side: 1 | -1): boolean =>
    tag?.endsWith('/>') === true && /\S/.test(sourcePieces[(places.get(tag) ?? 0) + side].at(side > 0 ? 0 : -1) ?? '');
  const content = pieces.map((piece, at) => {
    if (at % 2 === 1) return codes.get(tags[at >> 1]) ?? '';
    const trimmed = touchedText(tags[at / 2 - 1], 1) ? piece.trimStart() : piece;
    return escapeXml(touchedText(tags[at / 2], -1) ? trimmed.trimEnd() : trimmed);
  });
  return [...content, ...tags.slice(found.length).map((tag) => codes.get(tag))].join('');
}

/** `document` is the text that the segment was parsed from. */
export function maskSegment(segment: XmlElement, document: string): MaskedSegment {
  const plain = textContent(segment);
  let name = 't';
  while (new RegExp(`</?${name}\\d`).test(plain)) name += 't';
  /** From what the translator sees (`<t1>`, `</t1>`, `<t2/>`) to what the file has. */
  const codes = new Map<string, string>();
  const unclosed: number[] = [];
  let count = 0;
  const code = (tag: string, start: number, end: number): string => {
    codes.set(tag, document.slice(start, end));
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
  const text = inherited(segment, 'xml:space') === 'preserve' ? masked : masked.replace(/\n\s*/g, ' ');
  const tagPattern = new RegExp(`(</?${name}\\d+/?>)`);
  const pieces = text.split(tagPattern);
  const edges = countEdgeTags(pieces);
  const [start, end] = [2 * edges.before, pieces.length - 2 * edges.after];
  return {
    text: pieces.slice(start, end).join(''),
    unmask(translation) {
      const whole = pieces.slice(0, start).join('') + translation + pieces.slice(end).join('');
      return withCodes(whole.split(tagPattern), pieces, codes);
    },
  };
}
