/** What the states of XLIFF, Trados and memoQ say of a target: whether it is one to learn from, or one to fill. */

import { childElements, type XmlElement } from '../../xml.js';
import { segmentText } from '../inline-codes.js';
import { withoutProtectedText } from './translatable.js';
import type { Holder, XliffSegment } from './units.js';

/** XLIFF 2's `subState` for a machine's draft. */
export const DRAFT_SUBSTATE = 'twinbank:needs-review';

/** Each but the first follows a count in a note, as in "3 rejected". */
type Standing = 'accepted' | 'rejected' | 'awaiting review' | 'awaiting translation';

/** Trados's record of one `mrk` segment. */
export function tradosRecord({ element }: Holder, segment: XmlElement): XmlElement | undefined {
  const records = childElements(element, 'seg-defs').flatMap((list) => childElements(list, 'seg'));
  return records.find((record) => record.attributes.id === segment.attributes.mid?.replaceAll('_x0020_', ' '));
}

function tradosStanding({ attributes: { conf, origin } }: XmlElement): Standing {
  if (conf?.startsWith('Rejected')) return 'rejected';
  if (conf !== undefined && conf !== 'Draft') return 'accepted';
  if (origin === 'source') return 'awaiting translation';
  return origin === undefined || origin === 'interactive' ? 'accepted' : 'awaiting review';
}

function memoQStanding(status: string): Standing | undefined {
  if (status === 'Rejected') return 'rejected';
  if (/^(?:PreTranslated|MachineTranslated|AssembledFromFragments)$/.test(status)) return 'awaiting review';
  return /Confirmed$|^Proofread$/.test(status) ? 'accepted' : undefined;
}

/** A qualifier says where a target came from, and often stays when a translator has confirmed it. */
function standingInVersion1({ element, target }: Holder): Standing {
  const { state = '', 'state-qualifier': qualifier = '' } = target?.attributes ?? {};
  if (qualifier.startsWith('rejected-')) return 'rejected';
  if (element.attributes.approved === 'yes' || /^(?:translated|signed-off|final)$/.test(state)) return 'accepted';
  if (/^(?:new|needs-translation|needs-l10n)$/.test(state)) return 'awaiting translation';
  return /^(?:fuzzy-match|leveraged-mt|mt-suggestion|tm-suggestion)$/.test(qualifier) ? 'awaiting review' : 'accepted';
}

function standingOf(holder: Holder, { source }: XliffSegment): Standing {
  const { state, subState, 'mq:status': status } = holder.element.attributes;
  if (holder.element.name === 'segment') {
    if (state !== 'initial') return 'accepted';
    return subState === DRAFT_SUBSTATE ? 'awaiting review' : 'awaiting translation';
  }
  const record = tradosRecord(holder, source);
  if (record && (record.attributes.conf || record.attributes.origin)) return tradosStanding(record);
  return memoQStanding(status ?? '') ?? standingInVersion1(holder);
}

export function hasTextToTranslate({ source, scope }: XliffSegment): boolean {
  return segmentText(withoutProtectedText(source, scope)) !== '';
}

/** Whether a target is empty, or is the copy of the source that many tools export in a unit that awaits translation. */
function isUntranslated(holder: Holder, segment: XliffSegment): boolean {
  const text = segment.target ? segmentText(segment.target) : '';
  return (
    text === '' || (standingOf(holder, segment) === 'awaiting translation' && text === segmentText(segment.source))
  );
}

/** Whether a segment's target may be written. */
export function isOpen(holder: Holder, segment: XliffSegment): boolean {
  const { 'mq:locked': locked = 'false' } = holder.element.attributes;
  const isLocked = locked !== 'false' || tradosRecord(holder, segment.source)?.attributes.locked === 'true';
  return !isLocked && isUntranslated(holder, segment);
}

/** Why a segment is no pair to learn from, if it is not. */
export function reasonToSkip(holder: Holder, segment: XliffSegment): string | undefined {
  const { scope } = segment;
  if ((!scope.inUnit || scope.marks.length > 0) && !hasTextToTranslate(segment)) return 'not to be translated';
  if (!segment.target && holder.hasStraySegment) return 'with segments that do not match';
  if (isUntranslated(holder, segment)) return 'untranslated';
  if (holder.target?.attributes['equiv-trans'] === 'no') return 'not a direct translation';
  const standing = standingOf(holder, segment);
  return standing === 'accepted' ? undefined : standing;
}
