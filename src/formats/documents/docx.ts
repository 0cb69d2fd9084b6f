/** Word documents: a zip archive, whose body, notes, comments, headers and footers are each an XML part. */
import { InputError } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import { MAX_WORD_XML_BYTES } from '../../core/limits.js';
import { XML_DECLARATION } from '../../io/declared-encoding.js';
import { decodeDocument } from '../../io/decode-document.js';
import type { TranslateSegments } from '../bitext/corpus-format.js';
import { ancestor, descendants, parseXmlElements, type XmlElement } from '../xml.js';
import { paragraphPassage } from './docx-paragraph.js';
import { openPassages } from './passages.js';
import { unzip, type ZipEntry, zip } from './zip.js';

/** The root elements of the parts that hold text, in reading order. */
const ROOTS = ['document', 'footnotes', 'endnotes', 'hdr', 'ftr', 'comments'];
const ROOT = /^[^<]*(?:<[?!][^>]*>\s*)*<(\w+:)?(\w+)\s[^>]*\/wordprocessingml\/(?:2006\/)?main["']/;
const HEAD_BYTES = 1 << 14;
/** Starts a .doc file, and a .docx file that has a password. */
const COMPOUND_FILE = 'd0cf11e0';

interface TextPart extends ZipEntry {
  /** Of Word's namespace, with its colon. */
  readonly prefix: string;
  readonly rank: number;
}

function textParts(entries: readonly ZipEntry[]): TextPart[] {
  const parts = entries.flatMap((entry) => {
    const head = entry.bytes.toString('latin1', 0, HEAD_BYTES).replaceAll('\0', '');
    const [, prefix = '', root] = (/\.xml$/i.test(entry.name) && ROOT.exec(head)) || [];
    return ROOTS.includes(root) ? [{ ...entry, prefix, rank: ROOTS.indexOf(root) }] : [];
  });
  return parts.sort(
    (first, second) => first.rank - second.rank || first.name.localeCompare(second.name, 'en', { numeric: true }),
  );
}

/** A paragraph, and those in its text boxes. */
const withInner = (paragraph: XmlElement): XmlElement[] => [
  paragraph,
  ...descendants(paragraph, 'p').flatMap(withInner),
];

/** A Word file has no lines, so paragraphs are counted in their place. */
async function openPart({ name, bytes, prefix }: TextPart, file: string, paragraphsBefore: number) {
  const place = `${file}, ${name}`;
  const { text, encode } = await decodeDocument({ name: place, bytes }, { declaration: XML_DECLARATION });
  const outer = (await collect(parseXmlElements([text], ['p'], place))).flat();
  // Drawings have paragraphs of their own kind.
  const paragraphs = outer.flatMap(withInner).filter(({ start }) => text.startsWith(`<${prefix}p`, start));
  let line = paragraphsBefore;
  const passages = paragraphs.map((paragraph) => {
    // A text box is stored twice, the second time for old versions of Word.
    const isCopy = ancestor(paragraph, 'Fallback') !== undefined;
    return { ...paragraphPassage(paragraph, text, prefix), isCopy, line: isCopy ? line : ++line };
  });
  return { name, encode, lastLine: line, ...openPassages(text, passages) };
}

export async function fillBytes(archive: Uint8Array, file: string, translate: TranslateSegments): Promise<Uint8Array> {
  const refuse = (message: string): InputError => new InputError(message, { file });
  if (Buffer.from(archive).toString('hex', 0, 4) === COMPOUND_FILE)
    throw refuse('this is an old Word file, or one with a password. Save it as .docx, with no password.');
  const entries = await unzip(archive, file);
  const found = textParts(entries);
  if (found[0]?.rank !== 0) throw refuse('this zip archive holds no Word document. Save the document as .docx.');
  if (found.reduce((total, { bytes }) => total + bytes.length, 0) > MAX_WORD_XML_BYTES)
    throw refuse(`its text unpacks to more than the limit of ${MAX_WORD_XML_BYTES >> 20} MiB. Split the document.`);
  const parts: Awaited<ReturnType<typeof openPart>>[] = [];
  for (const part of found) parts.push(await openPart(part, file, parts.at(-1)?.lastLine ?? 0));
  const drafts = [...(await translate(parts.flatMap(({ segments }) => segments)))];
  const filled = new Map(
    parts.map(({ name, segments, fill, encode }) => [name, encode(fill(drafts.splice(0, segments.length)))]),
  );
  const written = entries.map((entry) => ({ ...entry, bytes: filled.get(entry.name) ?? entry.bytes }));
  return written.every(({ bytes }, at) => bytes.equals(entries[at].bytes)) ? archive : zip(written);
}
