/**
 * The one XML reader. It streams, and builds only the elements that are asked for. It reads no DTD and expands no
 * declared entity, so nothing outside the file is ever opened. It forgives a bare `&`, which translation tools write.
 */
import type { Tag } from 'sax';
import { InputError } from '../core/errors.js';
import { MAX_LINE_LENGTH, MAX_XML_DEPTH } from '../core/limits.js';
import { declaredEncoding, XML_DECLARATION } from '../io/declared-encoding.js';
import { inputName, readTextChunks, type TextOptions } from '../io/text-input.js';

export interface XmlElement {
  /** Without a namespace prefix. */
  readonly name: string;
  /** By their names as written: `xml:lang`. */
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** Empty for an element that was not asked for and lies in none that was. */
  readonly children: (XmlElement | string)[];
  readonly parent: XmlElement | undefined;
  readonly line: number;
  /** Offsets in the decoded text: `start` <tag> `contentStart` content `contentEnd` </tag> `end`. */
  readonly start: number;
  readonly contentStart: number;
  contentEnd: number;
  end: number;
}

const BARE_AMPERSAND = /&(?!#?\w{1,32};)/g;
const UNFINISHED_ENTITY = /&#?\w{0,32}$/;
/** Hides a bare `&` from the parser without moving any offset. XML forbids this character. */
const HIDDEN_AMPERSAND = '\uffff';

/** Keeps `&#13;` apart from the carriage returns that end lines, which are not text. */
const HIDDEN_RETURN = '\ufffe';
const SUBSTITUTE = '\x1a';

function revealed(text: string): string {
  if (!/[\r\ufffe\uffff]/.test(text)) return text;
  return text.replace(/\r\n?/g, '\n').replaceAll(HIDDEN_RETURN, '\r').replaceAll(HIDDEN_AMPERSAND, '&');
}

/** What a reference such as `#x1F` stands for. Tools write control characters and halves of surrogate pairs so. */
function referencedCharacter(name: string): string | undefined {
  if (!/^#(?:x[\da-f]+|\d+)$/i.test(name)) return undefined;
  const code = Number(name.replace('#', '0'));
  if (code === 0x0d) return HIDDEN_RETURN;
  return code === 0xfffe || code === 0xffff || code > 0x10ffff ? SUBSTITUTE : String.fromCodePoint(code);
}

/** Yields the outermost elements that have one of the `names`, whole, in batches as the text arrives. */
export async function* parseXmlElements(
  chunks: AsyncIterable<string> | Iterable<string>,
  names: readonly string[],
  file: string,
): AsyncGenerator<XmlElement[]> {
  const { default: sax } = await import('sax');
  Object.assign(sax, { MAX_BUFFER_LENGTH: MAX_LINE_LENGTH });
  const parser = sax.parser(true);
  parser.ENTITIES = new Proxy(parser.ENTITIES, {
    get: (named, name: string) => named[name] ?? referencedCharacter(name),
  });
  const refuse = (message: string): InputError => new InputError(message, { file, line: parser.line + 1 });
  const finished: XmlElement[] = [];
  let open: XmlElement | undefined;
  let wanted: XmlElement | undefined;
  let depth = 0;
  let sawRoot = false;

  parser.onerror = ({ message }) => {
    const cause = message.split('\n')[0].replace(/\.$/, '').toLowerCase();
    if (cause !== 'invalid character entity')
      throw refuse(`this is not well-formed XML: ${cause}. Mend the file, or export it again.`);
    parser.resume();
  };
  parser.onopentag = (tag) => {
    if (++depth > MAX_XML_DEPTH) throw refuse(`elements are nested deeper than the limit of ${MAX_XML_DEPTH}.`);
    const { attributes } = tag as Tag;
    for (const key in attributes) attributes[key] = revealed(attributes[key]);
    const { position, line, startTagPosition } = parser;
    const name = tag.name.slice(tag.name.indexOf(':') + 1);
    const place = {
      line: line + 1,
      start: startTagPosition - 1,
      contentStart: position,
      contentEnd: position,
      end: position,
    };
    const element: XmlElement = { name, attributes, children: [], parent: open, ...place };
    if (wanted) open?.children.push(element);
    else if (names.includes(name)) wanted = element;
    open = element;
    sawRoot = true;
  };
  parser.onclosetag = () => {
    if (!open) return;
    open.end = parser.position;
    open.contentEnd = Math.max(open.contentStart, parser.startTagPosition - 1);
    if (open === wanted) {
      finished.push(wanted);
      wanted = undefined;
    }
    open = open.parent;
    depth--;
  };
  parser.ontext = parser.oncdata = (text) => {
    if (!wanted || !open) return;
    const { children } = open;
    const joined = (typeof children.at(-1) === 'string' ? children.pop() : '') + revealed(text);
    if (joined.length > MAX_LINE_LENGTH)
      throw refuse(`the text is longer than the limit of ${MAX_LINE_LENGTH} characters.`);
    children.push(joined);
  };

  let held = '';
  for await (const chunk of chunks) {
    const text = held + chunk;
    held = UNFINISHED_ENTITY.exec(text.slice(-34))?.[0] ?? '';
    parser.write(text.slice(0, text.length - held.length).replace(BARE_AMPERSAND, HIDDEN_AMPERSAND));
    if (finished.length > 0) yield finished.splice(0);
  }
  parser.write(held);
  if (open) throw refuse(`the file is cut short: <${open.name}> is never closed. Export it again.`);
  if (!sawRoot) throw refuse('the file holds no XML.');
  parser.close();
}

/** `parseXmlElements` for a file, which may be gzipped. */
export async function* readXmlElements(
  path: string,
  names: readonly string[],
  options: TextOptions = {},
): AsyncGenerator<XmlElement[]> {
  const encoding = await declaredEncoding(path, XML_DECLARATION, options.encoding);
  yield* parseXmlElements(readTextChunks(path, { encoding, xml: true }), names, inputName(path));
}

/** The element's children, or those with one name. */
export function childElements(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => typeof child !== 'string' && (name === undefined || child.name === name),
  );
}

/** The outermost elements of one name inside an element, in document order. */
export function descendants(element: XmlElement, name: string): XmlElement[] {
  return childElements(element).flatMap((child) => (child.name === name ? [child] : descendants(child, name)));
}

/** The nearest element of one name that holds this one. */
export function ancestor({ parent }: XmlElement, name: string): XmlElement | undefined {
  return !parent || parent.name === name ? parent : ancestor(parent, name);
}

/** An attribute's value on the element, or else on the nearest ancestor that has it. */
export function inherited(element: XmlElement | undefined, attribute: string): string | undefined {
  return element && (element.attributes[attribute] ?? inherited(element.parent, attribute));
}

/** All the text inside an element. */
export function textContent(element: XmlElement): string {
  return element.children.map((child) => (typeof child === 'string' ? child : textContent(child))).join('');
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that XML cannot hold
export const FORBIDDEN_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;

export const ESCAPES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
  '\r': '&#13;',
};

/** Text made safe for content and for attributes in double quotes. A character that XML forbids becomes a space. */
export function escapeXml(text: string): string {
  return text.replace(FORBIDDEN_CHARACTERS, ' ').replace(/[&<>"\r]/g, (character) => ESCAPES[character]);
}

export function characterReference(character: string): string {
  return `&#x${character.codePointAt(0)?.toString(16).toUpperCase()};`;
}
