/**
 * One paragraph of WordprocessingML (ECMA-376, part 1, section 17). Word cuts text into runs at will, so the runs are
 * joined: the commonest formatting is the paragraph's own, and each stretch of another becomes a pair.
 */
import type { Span } from '../../core/rows.js';
import { childElements, descendants, escapeXml, textContent, type XmlElement } from '../xml.js';
import { type CodePair, type Inline, isPair, type Markup, mark, pairTags, type Tag, visibleText } from './inline.js';
import type { Passage } from './passages.js';

/** Elements that hold runs. */
const CONTAINERS = /^(?:hyperlink|smartTag|customXml|ins|moveTo|dir|bdo|sdt|sdtContent)$/;
/** Word works these out again. */
const TRANSIENT = /^(?:proofErr|lastRenderedPageBreak|softHyphen)$/;
const BREAKS: ReadonlyMap<string, string> = new Map([
  ['br', '\n'],
  ['cr', '\n'],
  ['tab', '\t'],
  ['ptab', '\t'],
]);
const WORDS = /^(?:oMath|oMathPara|sym|ruby|fldSimple)$/;
/** Differences that a reader cannot see: the language for spelling, and a hint at the font. */
const UNSEEN_PROPERTIES =
  /<\w+:(?:lang|noProof)\b[^>]*\/>|<\w+:rFonts \w+:hint="\w+"\s*\/>| \w+:hint="\w+"|<\/?\w+:rPr\s*\/?>|(?<=>)\s+/g;

const attribute = (element: XmlElement, name: string): string =>
  Object.entries(element.attributes).find(([key]) => key.endsWith(`:${name}`))?.[1] ?? '';
const spanOf = ({ start, end }: Span): Span => ({ start, end });
const shownText = (element: XmlElement): string => descendants(element, 't').map(textContent).join('');

/** A pair with this name, followed by the XML of a run's properties, gives those to the text that it holds. */
const FORMAT = 'format ';
const formatOf = (inline: Inline): string | undefined =>
  isPair(inline) && inline.name.startsWith(FORMAT) ? inline.name.slice(FORMAT.length) : undefined;
const formatted = (format: string, content: readonly Inline[]): CodePair => ({
  kind: 'pair',
  name: FORMAT + format,
  opening: [],
  closing: [],
  content,
});
const lookOf = (format: string): string => format.replace(UNSEEN_PROPERTIES, '');

function runTokens(run: XmlElement, xml: string, prefix: string): (Inline | Tag)[] {
  const [properties] = childElements(run, 'rPr');
  const format = properties ? xml.slice(properties.start, properties.end) : '';
  return childElements(run).flatMap((child): (Inline | Tag)[] => {
    const { name } = child;
    const markup = [`<${prefix}r>${format}`, spanOf(child), `</${prefix}r>`];
    if (child === properties || TRANSIENT.test(name)) return [];
    if (name === 't' || name === 'noBreakHyphen') {
      const text = name === 't' ? textContent(child).replace(/[\r\n]/g, ' ') : '\u2011';
      // Underlined spaces are a blank to be filled in.
      if (/^\s{2,}$/.test(text) && /:u\b/.test(format)) return [{ kind: 'word', markup, text }];
      return text === '' ? [] : [formatted(format, [text])];
    }
    const text = BREAKS.get(name);
    if (text) return [{ kind: 'break', markup, text }];
    const fieldPart = name === 'fldChar' ? attribute(child, 'fldCharType') : '';
    if (fieldPart === 'begin' || fieldPart === 'end')
      return [{ kind: fieldPart === 'begin' ? 'opening' : 'closing', name: 'field', markup }];
    return [WORDS.test(name) ? { kind: 'word', markup, text: shownText(child) } : mark(...markup)];
  });
}

function tokensOf(element: XmlElement, xml: string, prefix: string): (Inline | Tag)[] {
  const { name } = element;
  const markup = [spanOf(element)];
  if (name === 'r') return runTokens(element, xml, prefix);
  if (TRANSIENT.test(name)) return [];
  const [, range, side] = /^(bookmark|commentRange)(Start|End)$/.exec(name) ?? [];
  if (range)
    return [{ kind: side === 'Start' ? 'opening' : 'closing', name: range + attribute(element, 'id'), markup }];
  const isLink = name === 'fldSimple' && /^\s*HYPERLINK/.test(attribute(element, 'instr'));
  if (!CONTAINERS.test(name) && !isLink)
    return [WORDS.test(name) ? { kind: 'word', markup, text: shownText(element) } : mark(...markup)];
  // An element's properties must stay first in it, and a content control's text lies one level down.
  const holder = childElements(element, 'sdtContent')[0] ?? element;
  const children = childElements(holder).filter((child) => !child.name.endsWith('Pr'));
  if (children.length === 0) return [mark(...markup)];
  const opening = [{ start: element.start, end: children[0].start }];
  const closing = [{ start: holder.contentEnd, end: element.end }];
  return [
    {
      kind: 'pair',
      name,
      opening,
      closing,
      content: pairTags(children.flatMap((child) => tokensOf(child, xml, prefix))),
    },
  ];
}

function writeRuns(content: readonly Inline[], format: string, prefix: string): Markup {
  return content.flatMap((inline) => {
    if (isPair(inline))
      return [...inline.opening, ...writeRuns(inline.content, formatOf(inline) ?? format, prefix), ...inline.closing];
    if (typeof inline !== 'string') return inline.markup;
    const text = escapeXml(inline.replace(/[\t\r\n]/g, ' '));
    return [`<${prefix}r>${format}<${prefix}t xml:space="preserve">${text}</${prefix}t></${prefix}r>`];
  });
}

/** Of a field's result, only a link's is the author's text. Word writes the others, such as a page number, again. */
function readField(field: CodePair, xml: string, prefix: string): Inline {
  const resultStart = field.content.findIndex((inline) => typeof inline === 'string' || inline.kind !== 'mark');
  const instruction = writeRuns(field.content.slice(0, Math.max(0, resultStart)), '', prefix);
  const isLink = instruction.some(
    (piece) => typeof piece !== 'string' && /HYPERLINK/.test(xml.slice(piece.start, piece.end)),
  );
  if (isLink)
    return {
      ...field,
      name: 'link',
      opening: [...field.opening, ...instruction],
      content: field.content.slice(resultStart),
    };
  return {
    kind: resultStart < 0 ? 'mark' : 'word',
    markup: writeRuns([field], '', prefix),
    text: visibleText([field]),
  };
}

/** The formatting of words that a translation adds: none if some text has none, or else the commonest. */
function mainFormat(runs: readonly Inline[]): string {
  const lengths = new Map<string, { format: string; length: number }>();
  for (const run of runs) {
    const [format, { length }] = [formatOf(run), visibleText([run]).trim()];
    if (format === undefined) continue;
    const known = lengths.get(lookOf(format)) ?? { format, length: 0 };
    lengths.set(lookOf(format), { ...known, length: known.length + length });
  }
  const plain = lengths.get('');
  const [commonest] = [...lengths.values()].sort((first, second) => second.length - first.length);
  return (plain?.length ? plain : commonest)?.format ?? '';
}

/** Joins the runs that look alike. Gives the content as a pair that has its main format. */
function joinRuns(runs: readonly Inline[], xml: string, prefix: string): CodePair {
  const main = mainFormat(runs);
  const anchors: Inline[] = [];
  const content: Inline[] = [];
  let [text, format] = ['', main];
  const endStretch = (): void => {
    if (text !== '') content.push(lookOf(format) === lookOf(main) ? text : formatted(format, [text]));
    [text, format] = ['', main];
  };
  for (const run of runs) {
    const [own, added] = [formatOf(run), visibleText([run])];
    if (own !== undefined) {
      // Spaces look the same in bold, so they part no stretch.
      if (added.trim() !== '' && lookOf(own) !== lookOf(format)) {
        endStretch();
        format = own;
      }
      text += added;
    } else if (isPair(run) && run.name.startsWith('bookmark') && run.content.length === 0) {
      // Word leaves one where the cursor last was, even inside a word.
      anchors.push(run);
    } else {
      endStretch();
      const code = isPair(run) && run.name === 'field' ? readField(run, xml, prefix) : run;
      content.push(
        isPair(code) ? { ...joinRuns(code.content, xml, prefix), opening: code.opening, closing: code.closing } : code,
      );
    }
  }
  endStretch();
  return formatted(main, [...anchors, ...content]);
}

/** `prefix` is that of Word's namespace, with its colon. */
export function paragraphPassage(paragraph: XmlElement, xml: string, prefix: string): Passage {
  const children = childElements(paragraph).filter(({ name }) => name !== 'pPr');
  const runs = pairTags(children.flatMap((child) => tokensOf(child, xml, prefix)));
  return {
    start: children[0]?.start ?? paragraph.contentEnd,
    end: paragraph.contentEnd,
    content: [joinRuns(runs, xml, prefix)],
    write: (content) => writeRuns(content, '', prefix),
  };
}
