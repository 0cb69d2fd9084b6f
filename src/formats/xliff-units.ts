/** The structure of XLIFF 1.2 (also as Trados and memoQ write it) and XLIFF 2, as reading and filling both see it. */
import type { Sides } from '../corpus/corpus.js';
import { segmentText } from './inline-codes.js';
import { ancestor, childElements, descendants, type XmlElement } from './xml.js';

export const UNIT_NAMES: readonly string[] = ['trans-unit', 'unit'];

/** XLIFF 2's `subState` for a machine's draft. */
export const DRAFT_SUBSTATE = 'twinbank:needs-review';

/** A `trans-unit` of XLIFF 1.2, or a `segment` of XLIFF 2. */
export interface Holder {
  readonly element: XmlElement;
  /** `seg-source` where that has segments, else `source`. */
  readonly source: XmlElement;
  readonly target: XmlElement | undefined;
  /** The `mrk` segments of both, if they have any; else the two as a whole. */
  readonly segments: readonly { readonly source: XmlElement; readonly target: XmlElement | undefined }[];
}

function segmentMarks(element: XmlElement): XmlElement[] {
  return descendants(element, 'mrk').flatMap((mark) => (mark.attributes.mtype === 'seg' ? [mark] : segmentMarks(mark)));
}

function hasContent(element: XmlElement): boolean {
  return element.children.some((child) => typeof child !== 'string' || child.trim() !== '');
}

export function holdersOf(unit: XmlElement): Holder[] {
  return (unit.name === 'unit' ? childElements(unit, 'segment') : [unit]).flatMap((element): Holder[] => {
    const [[source], [segmented], [target]] = ['source', 'seg-source', 'target'].map((name) =>
      childElements(element, name).slice(0, 1),
    );
    if (!source) return [];
    const sourceMarks = segmented ? segmentMarks(segmented) : [];
    const targetMarks = new Map(target && segmentMarks(target).map((mark) => [mark.attributes.mid, mark]));
    if (sourceMarks.length === 0 || (target && targetMarks.size === 0 && hasContent(target))) {
      return [{ element, source, target, segments: [{ source, target }] }];
    }
    const segments = sourceMarks.map((mark) => ({ source: mark, target: targetMarks.get(mark.attributes.mid) }));
    return [{ element, source: segmented, target, segments }];
  });
}

/** Whether a target is empty, or is the copy of the source that many tools export in a unit that awaits translation. */
export function isUntranslated(holder: Holder, { source, target }: Holder['segments'][number]): boolean {
  const text = target ? segmentText(target) : '';
  const { state, subState } = holder.element.attributes;
  const isWaiting =
    /^(?:new|needs-translation)$/.test(holder.target?.attributes.state ?? '') || (state === 'initial' && !subState);
  return text === '' || (isWaiting && text === segmentText(source));
}

export function languagesOf({ element, source, target }: Holder): Partial<Sides<string>> {
  const [file, root] = [ancestor(element, 'file')?.attributes, ancestor(element, 'xliff')?.attributes];
  return {
    source: file?.['source-language'] || root?.srcLang || source.attributes['xml:lang'],
    target: file?.['target-language'] || root?.trgLang || target?.attributes['xml:lang'],
  };
}

/** An attribute's value on the element, or else on the nearest ancestor that has it. */
export function inherited(element: XmlElement | undefined, attribute: string): string | undefined {
  return element && (element.attributes[attribute] ?? inherited(element.parent, attribute));
}

/** Trados's record of one `mrk` segment. */
export function tradosRecord({ element }: Holder, segment: XmlElement): XmlElement | undefined {
  const records = childElements(element, 'seg-defs').flatMap((list) => childElements(list, 'seg'));
  return records.find((record) => record.attributes.id === segment.attributes.mid?.replaceAll('_x0020_', ' '));
}
