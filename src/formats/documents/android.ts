/** Android's string resources: strings, plurals and arrays of strings. */
import { InputError } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import type { PluralCategory } from '../../message/plurals.js';
import type { FillTargets } from '../bitext/corpus-format.js';
import { childElements, escapeXml, parseXmlElements, type XmlElement } from '../xml.js';
import { XmlEditor } from '../xml-editor.js';
import { isReference, stringPassage } from './android-string.js';
import type { KeyedFormat, Member } from './keyed-file.js';
import { fillKeyed } from './keyed-fill.js';

export { XML_DECLARATION as declaration } from '../../io/declared-encoding.js';
export { characterReference as escapeCharacter } from '../xml.js';

const QUANTITY = /(?<=\squantity\s*=\s*["'])(?:zero|one|two|few|many|other)(?=["'])/;

async function resourcesOf(xml: string, file: string): Promise<XmlElement> {
  const [root] = (await collect(parseXmlElements([xml], ['resources'], file))).flat();
  if (root && !root.parent) return root;
  throw new InputError('this is no file of Android strings, whose root is <resources>.', { file });
}

function stringMember(element: XmlElement, name: string, xml: string): Member {
  const isText = !isReference(element) && element.attributes.translatable !== 'false';
  return { name, start: element.start, end: element.end, passage: isText ? stringPassage(element, xml) : undefined };
}

function formMember(item: XmlElement, xml: string): Member {
  const member = stringMember(item, item.attributes.quantity ?? '', xml);
  const quantity = QUANTITY.exec(xml.slice(item.start, item.contentStart));
  if (!quantity) return member;
  const span = { start: item.start + quantity.index, end: item.start + quantity.index + quantity[0].length };
  return { ...member, form: { stem: '', category: quantity[0] as PluralCategory, span, type: 'cardinal' } };
}

function groupOf({ start, contentStart, contentEnd, end }: XmlElement, name: string, members: Member[]): Member {
  const inside = end > contentStart ? { start: contentStart, end: contentEnd } : undefined;
  return { name, start, end, members, inside };
}

function resourceMember(element: XmlElement, xml: string): Member {
  const { attributes, start, end } = element;
  const type = element.name === 'item' ? attributes.type : element.name;
  const name = [type, attributes.name, attributes.product ?? 'default'].join('/');
  if (attributes.translatable !== 'false' && element.parent?.attributes.translatable !== 'false') {
    if (type === 'string' && !isReference(element)) return stringMember(element, name, xml);
    if (type === 'plurals' || type === 'string-array') {
      const members = childElements(element, 'item').map((item, at) =>
        type === 'plurals' ? formMember(item, xml) : stringMember(item, `${at}`, xml),
      );
      return groupOf(element, name, members);
    }
  }
  return { name, start, end, isFixed: true };
}

async function read(xml: string, file: string): Promise<Member> {
  const root = await resourcesOf(xml, file);
  const members = childElements(root).map((element) => resourceMember(element, xml));
  return groupOf(root, '', members);
}

/** Declares the namespaces that the source's strings use, such as that of `xliff:g`. */
async function prepare(target: string, source: string, file: string): Promise<string> {
  const [root, { attributes }] = [await resourcesOf(target, file), await resourcesOf(source, file)];
  const missing = Object.entries(attributes)
    .filter(([name]) => name.startsWith('xmlns:') && !root.attributes[name])
    .map(([name, value = '']) => [name, escapeXml(value)]);
  const editor = new XmlEditor(target);
  editor.setContent(root, editor.contentOf(root), Object.fromEntries(missing));
  return editor.result();
}

export const keyed: KeyedFormat = { separator: '', alwaysHasZero: false, read, prepare };

export const fillTargets: FillTargets = (text, file, options, translate) =>
  fillKeyed(keyed, text, file, options, translate);
