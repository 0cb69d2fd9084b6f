/** The inline elements of TMX and XLIFF, which stand for the original document's formatting. */

import type { TextPair } from '../../corpus/text-pair.js';
import { FORBIDDEN_CHARACTERS, textContent, type XmlElement } from '../xml.js';
import { oneLine } from './corpus-format.js';

/** `wrapper` holds text; the others hold code, or nothing. */
export type InlineKind = 'opening' | 'closing' | 'alone' | 'wrapper';

export function inlineKind({ name, attributes }: XmlElement): InlineKind {
  if (/^(?:bpt|bx|sc|sm)$/.test(name) || /^(?:begin|open)$/.test(attributes.pos ?? '')) return 'opening';
  if (/^(?:ept|ex|ec|em|it)$/.test(name)) return 'closing';
  return /^(?:ph|x|ut|cp)$/.test(name) || attributes.mtype === 'x-sdl-deleted' ? 'alone' : 'wrapper';
}

/** Mark where a code stood, alone or as one of a pair. XML forbids these characters. */
const GAP = '\ufffe';
const CODE = '\uffff';
const CODES = /( ?)([\ufffe\uffff]+)(?=(.?))/gsu;

function withGaps(element: XmlElement): string {
  const pieces = element.children.map((child) => {
    if (typeof child === 'string') return child.replace(FORBIDDEN_CHARACTERS, ' ');
    if (inlineKind(child) === 'wrapper') return withGaps(child);
    return /^(?:ph|x|cp)$/.test(child.name) ? GAP : CODE;
  });
  return pieces.join('');
}

/** A segment's text as one line, without its codes. A lone code between words may be a line break, so it parts them. */
export function segmentText(segment: XmlElement): string {
  const text = withGaps(segment).replace(CODES, (_, space: string, codes: string, next: string) => {
    if (space) return next === ' ' ? '' : ' ';
    return codes.includes(GAP) && /[\p{L}\p{N}]/u.test(next) ? ' ' : '';
  });
  return oneLine(text);
}

/** Two segments as a pair. */
export function segmentPair(source: XmlElement, target: XmlElement): Pick<TextPair, 'source' | 'target' | 'repair'> {
  return { source: segmentText(source), target: segmentText(target), repair: describeRepair(source, target) };
}

/** For a pair's `repair`: the character, if any, that `segmentText` reads as a space in these segments. */
export function describeRepair(...segments: readonly XmlElement[]): string | undefined {
  const [character] = segments.map(textContent).join(' ').match(FORBIDDEN_CHARACTERS) ?? [];
  const code = character?.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return code && `U+${code}, which XML forbids, was read as a space`;
}
