/** The test sets of WMT: NIST's SGML (to 2020) and XML (from 2021). */
import type { InputError } from '../../core/errors.js';
import { faultIn, readLines, type TextOptions } from '../../io/text-input.js';
import { ancestor, readXmlElements, textContent, type XmlElement } from '../xml.js';
import { oneLine } from './corpus-format.js';

/** One source, reference or system output. */
export interface WmtText {
  readonly role: 'source' | 'reference' | 'hypothesis';
  /** The translator or system; may be empty. */
  readonly name: string;
  readonly language: string | undefined;
  /** In file order. `key` names the document and segment, so that texts can be lined up. */
  readonly segments: { readonly key: string; readonly text: string }[];
}

type Attributes = XmlElement['attributes'];

const ROLES: Readonly<Record<string, WmtText['role']>> = {
  src: 'source',
  ref: 'reference',
  hyp: 'hypothesis',
  tst: 'hypothesis',
};
const SGML_ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export function isWmtFile(path: string): boolean {
  return /\.(?:sgml?|xml)(?:\.gz)?$/i.test(path);
}

class TextCollector {
  readonly texts = new Map<string, WmtText>();

  add(kind: string, set: Attributes, document: Attributes, id: string | undefined, text: string): void {
    const role = ROLES[kind];
    const name = set.translator ?? set.system ?? set.refid ?? document.sysid ?? set.sysid ?? '';
    const language = set.lang ?? (role === 'source' ? set.srclang : set.trglang);
    const identity = JSON.stringify([role, name, language]);
    const whole = this.texts.get(identity) ?? { role, name, language, segments: [] };
    this.texts.set(identity, whole);
    whole.segments.push({ key: `${document.docid ?? document.id} ${id}`, text: oneLine(text) });
  }
}

function sgmlAttributes(tag: string): Attributes {
  const found = tag.matchAll(/\s(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g);
  return Object.fromEntries(Array.from(found, ([, name, ...values]) => [name.toLowerCase(), values.join('')]));
}

/** Real files have bare `&` and `<` in their segments, so only the tags that matter are looked for. */
async function readSgml(path: string, options: TextOptions, collector: TextCollector): Promise<void> {
  const text = (await readLines(path, options)).join('\n');
  let set = { kind: 'ref', attributes: {} as Attributes };
  let document: Attributes = {};
  let open: { id: string | undefined; at: number } | undefined;
  const unclosed = (at: number): InputError =>
    faultIn(path, 'this <seg> is never closed.', text.slice(0, at).split('\n').length);
  for (const { 0: tag, 1: written, index } of text.matchAll(/<((?:src|ref|tst)set|doc|\/?seg)(?:\s[^<>]*)?>/gi)) {
    const name = written.toLowerCase();
    if (open && name !== '/seg') throw unclosed(open.at);
    if (open) {
      const segment = text
        .slice(open.at, index)
        .replace(/&(amp|lt|gt|quot|apos);/g, (_, entity) => SGML_ENTITIES[entity]);
      collector.add(set.kind, set.attributes, document, open.id, segment);
      open = undefined;
    } else if (name === 'seg') open = { id: sgmlAttributes(tag).id, at: index + tag.length };
    else if (name === 'doc') document = sgmlAttributes(tag);
    else if (name !== '/seg') set = { kind: name.slice(0, 3), attributes: sgmlAttributes(tag) };
  }
  if (open) throw unclosed(open.at);
}

/** Also reads NIST's own XML, which has the elements of its SGML. */
async function readXml(path: string, options: TextOptions, collector: TextCollector): Promise<void> {
  for await (const segments of readXmlElements(path, ['seg'], options)) {
    for (const segment of segments) {
      let set = segment.parent;
      while (set && !/^(?:src|ref|hyp|(?:src|ref|tst)set)$/.test(set.name)) set = set.parent;
      const document = ancestor(segment, 'doc')?.attributes ?? {};
      // Test suites have sources and outputs but no references, and WMT's own tools leave them out too.
      if (set && !document.testsuite)
        collector.add(set.name.slice(0, 3), set.attributes, document, segment.attributes.id, textContent(segment));
    }
  }
}

/** Every text in the file, in order of appearance. */
export async function readWmt(path: string, options: TextOptions = {}): Promise<WmtText[]> {
  const collector = new TextCollector();
  await (/\.xml(?:\.gz)?$/i.test(path) ? readXml : readSgml)(path, options, collector);
  if (collector.texts.size === 0) throw faultIn(path, 'this is not a WMT test set: it has no <seg> elements.');
  return [...collector.texts.values()];
}
