/** Fills the empty targets of an XLIFF file by editing its text in place, so that all else stays byte for byte. */
import { collect } from '../../../core/executor.js';
import { writtenLanguage } from '../../../text/languages.js';
import { applyEdits, lineEndOf } from '../../text-edits.js';
import { ancestor, childElements, escapeXml, parseXmlElements, textContent, type XmlElement } from '../../xml.js';
import { type Attributes, withAttributes, withContent, XmlEditor } from '../../xml-editor.js';
import { checkDirection, type FillTargets, WARNING_AUTHOR } from '../corpus-format.js';
import { segmentText } from '../inline-codes.js';
import { maskSegment } from './markup.js';
import { DRAFT_SUBSTATE, hasTextToTranslate, isOpen, tradosRecord } from './states.js';
import { type Holder, holdersOf, languagesOf, segmentMarks, UNIT_NAMES, type XliffSegment } from './units.js';

/** XML content for the targets of some segments. */
type Contents = ReadonlyMap<XliffSegment, string>;

/** How each dialect says what a new target is worth. */
interface Marks {
  readonly target: Attributes;
  readonly segment: Attributes;
  readonly trados: Attributes;
  readonly memoQ: string;
}

const DRAFT: Marks = {
  target: { state: 'needs-review-translation', 'state-qualifier': 'mt-suggestion' },
  segment: { state: 'initial', subState: DRAFT_SUBSTATE },
  trados: { conf: 'Draft', origin: 'mt', 'origin-system': 'twinbank' },
  memoQ: 'PreTranslated',
};

const CONFIRMED: Marks = {
  target: { state: 'translated' },
  segment: { state: 'translated' },
  trados: { conf: 'Translated', origin: 'interactive' },
  memoQ: 'ManuallyConfirmed',
};

/** A target that lacks some segments is laid out anew, which would lose whatever else someone has written in it. */
function canAddSegments({ target, segments, hasStraySegment }: Holder): boolean {
  const marks = new Set(segments.map((segment) => segment.target));
  const hasLooseText = (node: XmlElement | string): boolean =>
    typeof node === 'string'
      ? node.trim() !== ''
      : !marks.has(node) && segmentText(node) !== '' && node.children.some(hasLooseText);
  return !hasStraySegment && !(target && hasLooseText(target));
}

function openSegments(holder: Holder): XliffSegment[] {
  const canAdd = canAddSegments(holder);
  return holder.segments.filter((segment) => (segment.target || canAdd) && isOpen(holder, segment));
}

/** The content of `seg-source`, with the target's segments in their own order and the source's for those it lacks. */
function segmentedContent(editor: XmlEditor, { source, target, segments }: Holder, contents: Contents): string {
  const byTarget = new Map(segments.map((segment) => [segment.target, segment]));
  const present = (target ? segmentMarks(target) : []).map((mark) => byTarget.get(mark));
  const edits = segments.map((place) => {
    const segment = (place.target && present.shift()) ?? place;
    const mark = segment.target ?? segment.source;
    const content = contents.get(segment) ?? (segment.target ? editor.contentOf(mark) : '');
    return { start: place.source.start, end: place.source.end, text: withContent(editor.tagOf(mark), content) };
  });
  return applyEdits(editor.text, edits, { start: source.contentStart, end: source.contentEnd });
}

function writeTarget(editor: XmlEditor, holder: Holder, contents: Contents, marks: Marks): void {
  const { element, source, target, segments } = holder;
  const space = source.attributes['xml:space'];
  const attributes = {
    ...(space === 'preserve' && { 'xml:space': space }),
    ...(element.name !== 'segment' && marks.target),
  };
  const isSegmented = source.name === 'seg-source';
  if (target && isSegmented && segments.every((segment) => segment.target || !contents.has(segment))) {
    editor.setAttributes(target, attributes);
    for (const segment of segments) {
      const content = contents.get(segment);
      if (segment.target && content !== undefined) editor.setContent(segment.target, content);
    }
    return;
  }
  const content = isSegmented ? segmentedContent(editor, holder, contents) : (contents.get(segments[0]) ?? '');
  if (target) {
    editor.setContent(target, content, attributes);
    return;
  }
  const last = childElements(element, 'seg-source')[0] ?? source;
  const tag = withAttributes(`<${editor.prefixOf(source)}target>`, attributes);
  editor.insert(last.end, editor.indentOf(last) + withContent(tag, content));
}

function markState(editor: XmlEditor, holder: Holder, contents: Contents, marks: Marks): void {
  const { element, segments } = holder;
  for (const segment of segments) {
    const record = contents.has(segment) && tradosRecord(holder, segment.source);
    if (record) editor.setAttributes(record, marks.trados);
  }
  editor.setAttributes(element, {
    ...(element.name === 'segment' && marks.segment),
    ...(element.attributes.approved === 'yes' && { approved: 'no' }),
    ...(element.attributes['mq:status'] && { 'mq:status': marks.memoQ }),
  });
}

/** A note may start where a new target does, and must follow it, so targets are written first. */
function addNotes(editor: XmlEditor, unit: XmlElement, messages: readonly string[]): void {
  const prefix = editor.prefixOf(unit);
  const [list] = childElements(unit, 'notes');
  const present = childElements(list ?? unit, 'note').map(textContent);
  const tag = `<${prefix}note ${unit.name === 'unit' ? 'category' : 'from'}="${WARNING_AUTHOR}">`;
  const notes = [...new Set(messages)]
    .filter((message) => !present.includes(message))
    .map((message) => withContent(tag, escapeXml(message)));
  if (notes.length === 0) return;
  const siblings = childElements(list ?? unit);
  const last = siblings.findLast(({ name }) => /^(?:source|seg-source|target|note)$/.test(name));
  // XLIFF 2 has a unit's notes after its modules and before all else.
  const next = siblings.find(({ name }) => /^(?:originalData|segment|ignorable)$/.test(name));
  if (last) editor.insert(last.end, notes.map((note) => editor.indentOf(last) + note).join(''));
  else if (next) editor.insert(next.start, withContent(`<${prefix}notes>`, notes.join('')) + editor.indentOf(next));
  else editor.setContent(list, notes.join(''));
}

export const fillTargets: FillTargets = async (text, file, { languages }, translate) => {
  const units = (await collect(parseXmlElements([text], UNIT_NAMES, file)))
    .flat()
    .map((element) => {
      const holders = holdersOf(element);
      const open = holders.flatMap(openSegments);
      return { element, holders, open, gaps: open.filter(hasTextToTranslate) };
    })
    .filter(({ gaps }) => gaps.length > 0);
  for (const holder of units.flatMap(({ holders }) => holders))
    checkDirection(languagesOf(holder), languages, { file, line: holder.element.line });
  const gaps = units.flatMap((unit) => unit.gaps);
  const lineEnd = lineEndOf(text);
  const masked = gaps.map((gap) => maskSegment(gap, text, lineEnd));
  const drafts = await translate(masked.map(({ text, check }, at) => ({ text, check, line: gaps[at].source.line })));
  const contents = new Map(gaps.map((gap, at) => [gap, masked[at].unmask(drafts[at].translation)]));
  const messages = new Map(gaps.map((gap, at) => [gap, drafts[at].warnings.map(({ message }) => message)]));
  const confirmed = new Set(gaps.filter((_, at) => drafts[at].confirmed));

  const editor = new XmlEditor(text);
  for (const { element, holders, open } of units) {
    // A segment with nothing to translate still has codes, which the unit's target must not lack.
    for (const segment of open) {
      const isEmpty = !segment.target || editor.contentOf(segment.target).trim() === '';
      if (isEmpty && !contents.has(segment)) contents.set(segment, editor.contentOf(segment.source));
    }
    for (const holder of holders.filter(({ segments }) => segments.some((segment) => contents.has(segment)))) {
      const drafted = holder.segments.filter((segment) => messages.has(segment));
      const marks = drafted.length > 0 && drafted.every((segment) => confirmed.has(segment)) ? CONFIRMED : DRAFT;
      writeTarget(editor, holder, contents, marks);
      markState(editor, holder, contents, marks);
    }
    addNotes(
      editor,
      element,
      open.flatMap((segment) => messages.get(segment) ?? []),
    );
  }
  // XLIFF 2 must name its target language once it has targets.
  const root = units[0]?.element.name === 'unit' ? ancestor(units[0].element, 'xliff') : undefined;
  if (root && !root.attributes.trgLang)
    editor.setAttributes(root, { trgLang: escapeXml(writtenLanguage(languages.target)) });
  return editor.result();
};
