/** The structure of XLIFF 1.2 (also as Trados and memoQ write it) and XLIFF 2, as reading and filling both see it. */
import type { Sides } from '../../../corpus/corpus.js';
import { ancestor, childElements, descendants, type XmlElement } from '../../xml.js';
import { segmentText } from '../inline-codes.js';
import { type Scope, scopesOf } from './translatable.js';

export const UNIT_NAMES: readonly string[] = ['trans-unit', 'unit'];

export interface XliffSegment {
  readonly source: XmlElement;
  readonly target: XmlElement | undefined;
  readonly scope: Scope;
}

/** A `trans-unit` of XLIFF 1.2, or a `segment` of XLIFF 2. */
export interface Holder {
  readonly element: XmlElement;
  /** `seg-source` where that has segments, else `source`. */
  readonly source: XmlElement;
  readonly target: XmlElement | undefined;
  /** The `mrk` segments of both, if they have any; else the two as a whole. */
  readonly segments: readonly XliffSegment[];
  /** Whether the target has a segment that answers to none of the source's. */
  readonly hasStraySegment?: boolean;
}

export function segmentMarks(element: XmlElement): XmlElement[] {
  return descendants(element, 'mrk').flatMap((mark) => (mark.attributes.mtype === 'seg' ? [mark] : segmentMarks(mark)));
}

/** The target's mark for each of the source's: by `mid` where each has its own, else by position. */
function matchMarks(sources: readonly XmlElement[], targets: readonly XmlElement[]): (XmlElement | undefined)[] {
  const byId = (marks: readonly XmlElement[]) => new Map(marks.map((mark) => [mark.attributes.mid, mark]));
  const [sourceIds, targetIds] = [byId(sources), byId(targets)];
  const haveIds = sourceIds.size === sources.length && targetIds.size === targets.length && !sourceIds.has(undefined);
  if (haveIds && [...targetIds.keys()].some((id) => sourceIds.has(id)))
    return sources.map((mark) => targetIds.get(mark.attributes.mid));
  return sources.length === targets.length ? [...targets] : [];
}

export function holdersOf(unit: XmlElement): Holder[] {
  const scopeOf = scopesOf(unit);
  return (unit.name === 'unit' ? childElements(unit, 'segment') : [unit]).flatMap((element): Holder[] => {
    const [[source], [segmented], [target]] = ['source', 'seg-source', 'target'].map((name) =>
      childElements(element, name).slice(0, 1),
    );
    if (!source) return [];
    const scope = scopeOf(source);
    const sourceMarks = segmented ? segmentMarks(segmented) : [];
    const targetMarks = target ? segmentMarks(target) : [];
    if (sourceMarks.length === 0 || (target && targetMarks.length === 0 && segmentText(target) !== '')) {
      return [{ element, source, target, segments: [{ source, target, scope }] }];
    }
    const matches = matchMarks(sourceMarks, targetMarks);
    const segments = sourceMarks.map((mark, at) => ({ source: mark, target: matches[at], scope }));
    return [
      {
        element,
        source: segmented,
        target,
        segments,
        hasStraySegment: matches.filter(Boolean).length < targetMarks.length,
      },
    ];
  });
}

export function languagesOf({ element, source, target }: Holder): Partial<Sides<string>> {
  const [file, root] = [ancestor(element, 'file')?.attributes, ancestor(element, 'xliff')?.attributes];
  return {
    source: file?.['source-language'] || root?.srcLang || source.attributes['xml:lang'],
    target: file?.['target-language'] || root?.trgLang || target?.attributes['xml:lang'],
  };
}
