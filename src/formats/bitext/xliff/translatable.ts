/** Which text of an XLIFF unit is to be translated. The innermost `translate` attribute decides. */

import { childElements, inherited, type XmlElement } from '../../xml.js';
import { inlineKind } from '../inline-codes.js';

/** What holds at one point of a unit. */
export interface Scope {
  /** Whether the unit itself is to be translated. */
  readonly inUnit: boolean;
  /** The `mrk` and `sm` elements with a say that are open there, the innermost last. */
  readonly marks: readonly XmlElement[];
}

const hasSay = ({ attributes }: XmlElement): boolean =>
  attributes.translate !== undefined || attributes.mtype === 'protected';

function isTranslatable({ inUnit, marks }: Scope): boolean {
  return marks.length > 0 ? marks.at(-1)?.attributes.translate === 'yes' : inUnit;
}

/** Gives the scope at an element's end. `visit` hears of each text inside it, by its parent and index there. */
function walk(
  element: XmlElement,
  start: Scope,
  visit?: (parent: XmlElement, index: number, scope: Scope) => void,
): Scope {
  let scope = start;
  const close = (isClosed: (mark: XmlElement) => boolean): void => {
    if (scope.marks.length > 0) scope = { ...scope, marks: scope.marks.filter((mark) => !isClosed(mark)) };
  };
  for (const [index, child] of element.children.entries()) {
    if (typeof child === 'string') {
      visit?.(element, index, scope);
      continue;
    }
    if (hasSay(child)) scope = { ...scope, marks: [...scope.marks, child] };
    if (inlineKind(child) === 'wrapper') scope = walk(child, scope, visit);
    if (child.name === 'em') close((mark) => mark.attributes.id === child.attributes.startRef);
    else if (child.name !== 'sm') close((mark) => mark === child);
  }
  return scope;
}

/** Gives the scope at the start of each of a unit's sources. In XLIFF 2, an `sm` may reach into later segments. */
export function scopesOf(unit: XmlElement): (source: XmlElement) => Scope {
  // A PO file's header may travel as a unit.
  const inUnit = inherited(unit, 'translate') !== 'no' && unit.attributes.restype !== 'x-gettext-domain-header';
  const first: Scope = { inUnit, marks: [] };
  const scopes = new Map<XmlElement, Scope>();
  const parts = childElements(unit).filter(({ name }) => name === 'segment' || name === 'ignorable');
  let scope = first;
  for (const source of parts.flatMap((part) => childElements(part, 'source'))) {
    scopes.set(source, scope);
    scope = walk(source, scope);
  }
  return (source) => scopes.get(source) ?? first;
}

/** Gives a test of whether a text inside a source or target, named by its parent and its index there, must stay as it is. */
export function findProtectedText(side: XmlElement, start: Scope): (parent: XmlElement, index: number) => boolean {
  const found = new Set<string>();
  walk(side, start, (parent, index, scope) => {
    if (!isTranslatable(scope)) found.add(`${parent.start} ${index}`);
  });
  return (parent, index) => found.size > 0 && found.has(`${parent.start} ${index}`);
}

/** A copy of a source or target with a space for each text that is not to be translated. */
export function withoutProtectedText(side: XmlElement, scope: Scope): XmlElement {
  const isProtected = findProtectedText(side, scope);
  const copy = (element: XmlElement): XmlElement => ({
    ...element,
    children: element.children.map((child, index) => {
      if (typeof child !== 'string') return copy(child);
      return isProtected(element, index) ? ' ' : child;
    }),
  });
  return copy(side);
}
