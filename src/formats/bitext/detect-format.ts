import { type Input, inputName, readHead } from '../../io/text-input.js';
import type { CorpusFormat, FileOptions } from './corpus-format.js';

const FORMATS: readonly { name: RegExp; isDocument: boolean; load(): Promise<CorpusFormat> }[] = [
  { name: /\.tmx(\.gz)?$/i, isDocument: false, load: () => import('./tmx.js') },
  { name: /\.tbx(\.gz)?$/i, isDocument: false, load: () => import('./tbx.js') },
  { name: /\.[a-z]*(xlf|xliff)2?(\.gz)?$/i, isDocument: true, load: () => import('./xliff/xliff.js') },
  { name: /\.pot?(\.gz)?$/i, isDocument: true, load: () => import('./po/po.js') },
  { name: /\.(csv|tsv|tab)(\.gz)?$/i, isDocument: true, load: () => import('./table-pairs.js') },
];

/** The format that a file's name stands for. */
function formatByName(path: string): Promise<CorpusFormat> | undefined {
  return FORMATS.find(({ name }) => name.test(path))?.load();
}

/** The first thing in a file that is no comment or declaration: the root element's name, or PO's first keyword. */
const XML_ROOT = /^(?:\s|<\?[^>]*>|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>|<!--(?:[^-]|-(?!->))*-->)*<(?:\w+:)?(\w+)[\s>]/;
const PO_START = /^(?:\s|#[^\r\n]*[\r\n])*(?:msgid|msgctxt)\s*"/;

/** How a file begins: with the name of its root element, or `po`. A pipe cannot be looked into. */
export async function rootOf(input: Input, { encoding }: FileOptions): Promise<string | undefined> {
  const head = await readHead(input, { encoding: encoding ?? 'windows-1252' });
  return XML_ROOT.exec(head)?.[1] ?? (PO_START.test(head) ? 'po' : undefined);
}

/** The format that a file's name stands for, or else TMX, TBX, XLIFF or PO if the file begins as one. */
export async function formatOfFile(input: Input, options: FileOptions): Promise<CorpusFormat | undefined> {
  const named = formatByName(inputName(input));
  if (named) return named;
  const root = (await rootOf(input, options))?.replace('martif', 'tbx') ?? '';
  return /^(?:tmx|xliff|tbx|po)$/.test(root) ? formatByName(`.${root}`) : undefined;
}

/** Whether a file's name says that it is an XLIFF, PO, CSV or TSV file, whose targets `fillDocument` can fill. */
export function hasTargets(path: string): boolean {
  return FORMATS.some((format) => format.isDocument && format.name.test(path));
}
