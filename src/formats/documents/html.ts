/** HTML pages and fragments. A passage is the text between two block tags, or an attribute that a reader sees. */
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Parser } from 'htmlparser2';
import type { Span } from '../../core/rows.js';
import type { FillTargets } from '../bitext/corpus-format.js';
import { htmlEscaper } from './html-text.js';
import { type Inline, mark, pairTags, type Tag, writeInlines } from './inline.js';
import { type Passage, translatePassages } from './passages.js';

export { characterReference as escapeCharacter } from '../xml.js';

export const declaration: RegExp = /(?<=<meta\s[^<>]{0,200}charset\s?=\s?["']?)[\w.:-]+/i;

const namesOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** A sentence goes on through these, and ends at any other element. */
const INLINE =
  namesOf(`a abbr acronym b bdi bdo big br cite code data del dfn em font i img input ins kbd mark math nobr
  q ruby s samp small span strike strong sub sup svg time tt u var wbr`);
const NO_PROSE = namesOf(
  'code iframe kbd listing math noembed noframes plaintext pre rp rt samp script style svg textarea tt var xmp',
);
const SEEN_ATTRIBUTES = namesOf('alt title placeholder label aria-label aria-description aria-placeholder');
const SEEN_META = /^(?:(?:og|twitter):)?(?:title|description)$/i;

type Attributes = Readonly<Record<string, string | undefined>>;

/** Whether an element's content is prose, if it says so itself. */
export function holdsProse(name: string, attributes: Attributes): boolean | undefined {
  const translate = attributes.translate?.toLowerCase();
  if (NO_PROSE.has(name) || translate === 'no' || /(?:^|\s)notranslate(?:\s|$)/.test(attributes.class ?? ''))
    return false;
  return translate === undefined ? undefined : true;
}

function isSeen(attribute: string, element: string, attributes: Attributes): boolean {
  if (element === 'meta')
    return attribute === 'content' && SEEN_META.test(attributes.name ?? attributes.property ?? '');
  // A form sends the value of a button that has a name.
  if (attribute === 'value')
    return element === 'input' && /^(?:button|reset|submit)$/i.test(attributes.type ?? '') && !attributes.name;
  return SEEN_ATTRIBUTES.has(attribute) && element !== 'link' && element !== 'style';
}

/** `span` is the value with its quotation marks, if it has any. */
function attributePassage(span: Span, value: string, givenQuote: string | null | undefined): Passage {
  const quote = givenQuote ?? '"';
  return {
    ...span,
    content: [decodeHTMLAttribute(value)],
    foldsSpaces: true,
    write: (content) => [quote, ...writeInlines(content, htmlEscaper(value, `&<>${quote}`)), quote],
  };
}

/** The passages of one span of a text. */
export function htmlPassages(text: string, whole: Span = { start: 0, end: text.length }): Passage[] {
  const passages: Passage[] = [];
  /** For each open element. `isWall` says that it parts sentences. */
  const open: { isProse: boolean; isWall: boolean }[] = [];
  let tokens: (Inline | Tag)[] = [];
  let values = new Map<string, Passage>();
  let [start, done] = [whole.start, whole.start];

  const isProse = (): boolean => open.at(-1)?.isProse ?? true;
  /** What the parser passes over, such as a comment or a stray end tag, is kept as a mark. */
  const take = (from: number, end: number): Span => {
    if (from > done) tokens.push(mark({ start: done, end: from }));
    done = end;
    return { start: from, end };
  };
  const takeTag = (): Span => {
    const end = text.indexOf('>', whole.start + parser.endIndex) + 1;
    return take(text.indexOf('<', Math.max(done, whole.start + parser.startIndex)), end);
  };
  const endPassage = (end: number): void => {
    const source = text.slice(start, end);
    const write: Passage['write'] = (content) => writeInlines(content, htmlEscaper(source));
    passages.push({ start, end, content: pairTags(tokens), foldsSpaces: true, write });
    [tokens, start] = [[], done];
  };

  const parser: Parser = new Parser(
    {
      onattribute(name, value, quote) {
        const end = whole.start + parser.endIndex;
        const span = { start: end - value.length - (quote ? 2 : 0), end };
        if (!values.has(name)) values.set(name, attributePassage(span, value, quote));
      },
      onopentag(name, attributes, isImplied) {
        const hasProse = holdsProse(name, attributes) ?? isProse();
        for (const [attribute, passage] of values) {
          if ((hasProse || (name === 'textarea' && isProse())) && isSeen(attribute, name, attributes))
            passages.push(passage);
        }
        values = new Map();
        const isWall = !INLINE.has(name) && name !== 'rt' && name !== 'rp' && !isInsideInlineCode();
        open.push({ isProse: hasProse, isWall });
        if (isImplied && name !== 'br') return;
        const tag = takeTag();
        if (isWall) endPassage(tag.start);
        else if (name === 'br') tokens.push({ kind: 'break', markup: [tag], text: '\n' });
        else tokens.push(/^(?:img|input|wbr)$/.test(name) ? mark(tag) : { kind: 'opening', name, markup: [tag] });
      },
      onclosetag(name, isImplied) {
        const isWall = open.pop()?.isWall;
        if (isImplied) {
          if (isWall) endPassage(done);
          return;
        }
        const tag = takeTag();
        if (isWall) endPassage(tag.start);
        else tokens.push({ kind: 'closing', name, markup: [tag] });
      },
      ontext(written) {
        const end = whole.start + parser.endIndex + 1;
        const span = take(end - written.length, end);
        tokens.push(isProse() ? decodeHTML(written) : { kind: 'word', markup: [span], text: decodeHTML(written) });
      },
    },
    { decodeEntities: false },
  );
  /** The elements of a formula or an icon do not end the sentence round it. */
  const isInsideInlineCode = (): boolean => !isProse() && open.at(-1)?.isWall === false;
  parser.end(text.slice(whole.start, whole.end));
  endPassage(done);
  return passages;
}

export const fillTargets: FillTargets = (text, _file, _options, translate) =>
  translatePassages(text, htmlPassages(text), translate);
