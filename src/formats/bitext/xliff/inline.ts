/** An XLIFF segment as a row of texts to translate and codes to carry over. */

import type { XmlElement } from '../../xml.js';
import { inlineKind } from '../inline-codes.js';
import { findProtectedText } from './translatable.js';
import type { XliffSegment } from './units.js';

export interface Code {
  /** Opening and closing codes nest properly. */
  readonly kind: 'opening' | 'closing' | 'alone';
  /** As the file has it. */
  readonly xml: string;
  /** Codes with the same number must keep their order. */
  readonly sequence?: number;
}

/** A tag, an element that holds only code, or else a protected text. */
interface Piece extends Code {
  /** The same in the two halves of a pair: the element whose tags they are, or else a name. */
  readonly pair?: XmlElement | string;
  readonly isProtectedText?: boolean;
}

const OPENERS: Readonly<Record<string, string>> = { ept: 'bpt', ex: 'bx', ec: 'sc', em: 'sm' };

/** XLIFF 1.2 lets each half have an id of its own, so halves with no `rid` pair off as brackets do. */
function pairName({ name, attributes }: XmlElement): string {
  const family = OPENERS[name] ?? name;
  const id = family === 'sc' || family === 'sm' ? (attributes.startRef ?? attributes.id) : attributes.rid;
  return `${family} ${id}`;
}

function flatten({ source, scope }: XliffSegment, document: string): (Piece | string)[] {
  const isProtected = findProtectedText(source, scope);
  let sequences = 0;
  const sequenceOf = ({ attributes: { canReorder } }: XmlElement): number | undefined =>
    canReorder === 'firstNo' ? ++sequences : canReorder === 'no' ? sequences : undefined;
  const piecesIn = (parent: XmlElement): (Piece | string)[] =>
    parent.children.flatMap((child, index): (Piece | string)[] => {
      if (typeof child === 'string') {
        if (!isProtected(parent, index)) return [child];
        const [before, after] = [parent.children[index - 1], parent.children[index + 1]] as (XmlElement | undefined)[];
        const xml = document.slice(before?.end ?? parent.contentStart, after?.start ?? parent.contentEnd);
        return [{ kind: 'alone', xml, isProtectedText: true }];
      }
      const [kind, sequence] = [inlineKind(child), sequenceOf(child)];
      const { start, contentStart, contentEnd, end } = child;
      if (kind !== 'wrapper') return [{ kind, xml: document.slice(start, end), sequence, pair: pairName(child) }];
      return [
        { kind: 'opening', xml: document.slice(start, contentStart), sequence, pair: child },
        ...piecesIn(child),
        { kind: 'closing', xml: document.slice(contentEnd, end), sequence, pair: child },
      ];
    });
  return piecesIn(source);
}

const isText = (part: Code | string): part is string => typeof part === 'string';

/** For each half of a pair that nests properly, the index of the other half. */
function findPartners(pieces: readonly (Piece | string)[]): Map<number, number> {
  const partners = new Map<number, number>();
  const unclosed: { at: number; pair: Piece['pair'] }[] = [];
  for (const [at, piece] of pieces.entries()) {
    if (isText(piece) || piece.kind === 'alone') continue;
    if (piece.kind === 'opening') unclosed.push({ at, pair: piece.pair });
    const depth = piece.kind === 'closing' ? unclosed.findLastIndex(({ pair }) => pair === piece.pair) : -1;
    // Halves that were opened since then are closed outside this pair, if at all.
    const [opening] = depth < 0 ? [] : unclosed.splice(depth);
    if (opening) partners.set(opening.at, at).set(at, opening.at);
  }
  return partners;
}

/** A pair with no text between its halves, such as a protected name, is one code. A half with no partner stands alone. */
export function inlineParts(segment: XliffSegment, document: string): (Code | string)[] {
  const pieces = flatten(segment, document);
  const partners = findPartners(pieces);
  // An element whose tags stand alone is well-formed only if nothing moves past them.
  let isFixed = pieces.some((piece, at) => !isText(piece) && typeof piece.pair === 'object' && !partners.has(at));
  const parts: (Code | string)[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at];
    const span = pieces.slice(at, (partners.get(at) ?? 0) + 1);
    if (isText(piece)) parts.push(piece);
    else if (span.length > 0 && !span.some(isText)) {
      const codes = span as Piece[];
      const sequence = codes.find((code) => code.sequence !== undefined)?.sequence;
      parts.push({ kind: 'alone', xml: codes.map(({ xml }) => xml).join(''), sequence });
      at += span.length - 1;
    } else {
      // Nor may anything move into or out of protected text that has no pair of its own round it.
      isFixed ||= piece.isProtectedText === true;
      parts.push(
        piece.kind === 'alone' || partners.has(at) ? piece : { ...piece, kind: 'alone', sequence: piece.sequence ?? 0 },
      );
    }
  }
  return isFixed ? parts.map((part) => (isText(part) ? part : { ...part, sequence: 0 })) : parts;
}
