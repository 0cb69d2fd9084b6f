/** Fills the empty targets of an XLIFF file by editing its text in place, so that all else stays byte for byte. */
import { collect } from '../core/executor.js';
import { writtenLanguage } from '../text/languages.js';
import { checkDirection, type PairOptions, type TranslateSegments, WARNING_AUTHOR } from './corpus-format.js';
import { segmentText } from './inline-codes.js';
import { applyEdits, type TextEdit } from './text-edits.js';
import { maskSegment } from './xliff-markup.js';
import {
  DRAFT_SUBSTATE,
  type Holder,
  holdersOf,
  inherited,
  isUntranslated,
  languagesOf,
  tradosRecord,
  UNIT_NAMES,
} from './xliff-units.js';
import { ancestor, childElements, escapeXml, parseXmlElements, textContent, type XmlElement } from './xml.js';

type Attributes = Readonly<Record<string, string>>;

const DRAFT_TARGET: Attributes = { state: 'needs-review-translation', 'state-qualifier': 'mt-suggestion' };
const DRAFT_SEGMENT: Attributes = { state: 'initial', subState: DRAFT_SUBSTATE };
const TRADOS_DRAFT: Attributes = { conf: 'Draft', origin: 'mt', 'origin-system': 'twinbank' };

function withAttributes(tag: string, attributes: Attributes): string {
  const missing = new Map(Object.entries(attributes));
  const changed = tag.replace(/([\w:.-]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (whole, name: string) => {
    const value = missing.get(name);
    missing.delete(name);
    return value === undefined ? whole : `${name}="${value}"`;
  });
  const added = [...missing].map(([name, value]) => ` ${name}="${value}"`).join('');
  return changed.replace(/\/?>$/, (end) => added + end);
}

const withContent = (tag: string, content: string): string =>
  `${tag.replace(/\/>$/, '>')}${content}</${/[^<\s/>]+/.exec(tag)?.[0]}>`;

/** Collects the changes to one file. */
class XliffEditor {
  readonly edits: TextEdit[] = [];

  constructor(private readonly text: string) {}

  setAttributes(element: XmlElement, attributes: Attributes): void {
    this.edits.push({
      start: element.start,
      end: element.contentStart,
      text: withAttributes(this.tagOf(element), attributes),
    });
  }

  /** `drafts` holds XML content for some of the holder's source segments. */
  fill(holder: Holder, drafts: ReadonlyMap<XmlElement, string>): void {
    const { element, source, target, segments } = holder;
    const marks = element.name === 'segment' ? {} : DRAFT_TARGET;
    const filled = segments.filter((segment) => drafts.has(segment.source));
    if (target && segments.some((segment) => segment.target && segment.target !== target)) {
      this.setAttributes(target, marks);
      for (const segment of filled) {
        const content = drafts.get(segment.source) ?? '';
        if (segment.target) this.edits.push(this.replacement(segment.target, content));
        else this.insert(target.contentEnd, this.replacement(segment.source, content).text);
      }
    } else {
      const inMarks = (): string =>
        applyEdits(
          this.text,
          segments.map((segment) => this.replacement(segment.source, drafts.get(segment.source) ?? '')),
          { start: source.contentStart, end: source.contentEnd },
        );
      const content = drafts.get(source) ?? inMarks();
      if (target) this.edits.push(this.replacement(target, content, marks));
      else this.addTarget(holder, content, marks);
    }
    for (const record of filled.map((segment) => tradosRecord(holder, segment.source))) {
      if (record) this.setAttributes(record, TRADOS_DRAFT);
    }
    this.setAttributes(element, {
      ...(element.name === 'segment' && DRAFT_SEGMENT),
      ...(element.attributes.approved === 'yes' && { approved: 'no' }),
      ...(element.attributes['mq:status'] && { 'mq:status': 'PreTranslated' }),
    });
  }

  /** Call it after `fill`, since a note may start where a new target does, and must follow it. */
  addNotes(unit: XmlElement, messages: readonly string[]): void {
    const prefix = this.prefixOf(unit);
    const children = childElements(unit);
    const list = children.find(({ name }) => name === 'notes');
    const present = childElements(list ?? unit, 'note').map(textContent);
    const tag = `<${prefix}note ${unit.name === 'unit' ? 'category' : 'from'}="${WARNING_AUTHOR}">`;
    const notes = messages
      .filter((message) => !present.includes(message))
      .map((text) => withContent(tag, escapeXml(text)));
    if (unit.name === 'unit' && !list) {
      // XLIFF 2 has a unit's notes after its modules and before all else.
      const next = children.find(({ name }) => /^(?:originalData|segment|ignorable)$/.test(name)) as XmlElement;
      this.insert(next.start, withContent(`<${prefix}notes>`, notes.join('')) + this.indentOf(next));
      return;
    }
    const last = childElements(list ?? unit).findLast(({ name }) => /^(?:(?:seg-)?source|target|note)$/.test(name));
    if (last) this.insert(last.end, notes.map((note) => this.indentOf(last) + note).join(''));
  }

  /** The line end and spaces before an element that starts its line. */
  private indentOf({ start }: XmlElement): string {
    return /\r?\n[ \t]*$/.exec(this.text.slice(Math.max(0, start - 200), start))?.[0] ?? '';
  }

  /** An element's namespace prefix, with its colon. */
  private prefixOf(element: XmlElement): string {
    return /^<([^\s:>]+:)?/.exec(this.tagOf(element))?.[1] ?? '';
  }

  private addTarget({ element, source }: Holder, content: string, marks: Attributes): void {
    const last = element.children.findLast(
      (child) => typeof child !== 'string' && /^(?:seg-)?source$/.test(child.name),
    ) as XmlElement;
    const [indent, prefix] = [this.indentOf(last), this.prefixOf(source)];
    const space = source.attributes['xml:space'] === 'preserve' ? ' xml:space="preserve"' : '';
    this.insert(last.end, indent + withContent(withAttributes(`<${prefix}target${space}>`, marks), content));
  }

  private insert(at: number, text: string): void {
    this.edits.push({ start: at, end: at, text });
  }

  private replacement(element: XmlElement, content: string, attributes: Attributes = {}): TextEdit {
    return {
      start: element.start,
      end: element.end,
      text: withContent(withAttributes(this.tagOf(element), attributes), content),
    };
  }

  private tagOf(element: XmlElement): string {
    return this.text.slice(element.start, element.contentStart);
  }
}

function openSegments(holder: Holder): XmlElement[] {
  const { element, segments } = holder;
  if (inherited(element, 'translate') === 'no' || element.attributes['mq:locked']) return [];
  return segments
    .filter((segment) => segmentText(segment.source) !== '' && isUntranslated(holder, segment))
    .filter(({ source }) => tradosRecord(holder, source)?.attributes.locked !== 'true')
    .map(({ source }) => source);
}

export async function fillTargets(
  text: string,
  file: string,
  { languages }: PairOptions,
  translate: TranslateSegments,
): Promise<string> {
  const holders = (await collect(parseXmlElements([text], UNIT_NAMES, file)))
    .flat()
    .flatMap(holdersOf)
    .filter((holder) => openSegments(holder).length > 0);
  for (const holder of holders) checkDirection(languagesOf(holder), languages, { file, line: holder.element.line });
  const sources = holders.flatMap(openSegments);
  const masked = sources.map((source) => maskSegment(source, text));
  const translations = await translate(masked.map(({ text }, at) => ({ text, line: sources[at].line })));
  const drafts = new Map(sources.map((source, at) => [source, masked[at].unmask(translations[at].translation)]));

  const editor = new XliffEditor(text);
  for (const holder of holders) editor.fill(holder, drafts);
  const warnings = new Map<XmlElement, Set<string>>();
  sources.forEach((source, at) => {
    const unit = (ancestor(source, 'unit') ?? ancestor(source, 'trans-unit')) as XmlElement;
    for (const { message } of translations[at].warnings)
      warnings.set(unit, (warnings.get(unit) ?? new Set<string>()).add(message));
  });
  for (const [unit, messages] of warnings) editor.addNotes(unit, [...messages]);
  // XLIFF 2 must name its target language once it has targets.
  const root = holders[0]?.element.name === 'segment' ? ancestor(holders[0].element, 'xliff') : undefined;
  if (root && !root.attributes.trgLang)
    editor.setAttributes(root, { trgLang: escapeXml(writtenLanguage(languages.target)) });
  return applyEdits(text, editor.edits);
}
