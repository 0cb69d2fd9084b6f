/** The formats that can be translated or filled in. Each is loaded when a file needs it. */
import type { DocumentEncoding } from '../../io/encode-document.js';
import { type Input, inputName } from '../../io/text-input.js';
import type { CorpusFormat, TranslateSegments } from '../bitext/corpus-format.js';
import { formatOfFile, hasTargets, rootOf } from '../bitext/detect-format.js';
import type { KeyedFormat } from './keyed-file.js';

/** What the module of each format exports. It has `fillTargets` or `fillBytes`. */
export interface DocumentFormat
  extends Pick<DocumentEncoding, 'declaration' | 'escapeCharacter'>,
    Pick<CorpusFormat, 'fillTargets'> {
  /** For a format that is no text. */
  fillBytes?(bytes: Uint8Array, file: string, translate: TranslateSegments): Promise<Uint8Array>;
  /** Set if two files of the format can be matched by key. */
  readonly keyed?: KeyedFormat;
  /** Set if `refillFuzzy` applies to it. */
  readonly hasFuzzyEntries?: boolean;
}

interface Entry {
  readonly extensions?: RegExp;
  load(): Promise<DocumentFormat>;
}

/** Bilingual formats are known by their names and first lines in bitext/detect-format.ts. */
const FORMATS = {
  xliff: { load: () => import('../bitext/xliff/xliff.js') },
  po: { load: () => import('../bitext/po/po.js') },
  csv: { load: () => import('../bitext/table-pairs.js') },
  tsv: { load: () => import('../bitext/table-pairs.js') },
  json: { extensions: /\.(?:jsonc?|arb)$/, load: () => import('./json.js') },
  android: { load: () => import('./android.js') },
  markdown: { extensions: /\.(?:md|markdown)$/, load: () => import('./markdown.js') },
  html: { extensions: /\.x?html?$/, load: () => import('./html.js') },
  srt: { extensions: /\.srt$/, load: () => import('./subtitles.js') },
  vtt: { extensions: /\.vtt$/, load: () => import('./subtitles.js') },
  docx: { extensions: /\.do[ct][xm]$/, load: () => import('./docx.js') },
} satisfies Record<string, Entry>;

export type DocumentFormatName = keyof typeof FORMATS;

export const DOCUMENT_FORMATS = Object.keys(FORMATS) as readonly DocumentFormatName[];

export interface FormatOptions {
  /** Overrides what the file's name and content say. */
  readonly format?: DocumentFormatName;
  readonly encoding?: string;
}

function entryByName(name: string): Entry | undefined {
  const plain = name.toLowerCase().replace(/\.gz$/, '');
  return Object.values<Entry>(FORMATS).find(({ extensions }) => extensions?.test(plain));
}

/** Undefined for plain text. TMX and TBX give a format that has no way to be filled. */
export async function documentFormatOf(input: Input, options: FormatOptions = {}): Promise<DocumentFormat | undefined> {
  const named = options.format ? FORMATS[options.format] : entryByName(inputName(input));
  if (named) return named.load();
  const bilingual = await formatOfFile(input, options);
  return bilingual ?? ((await rootOf(input, options)) === 'resources' ? FORMATS.android.load() : undefined);
}

/** Whether a file's name says that `fillDocument` takes it. An Android file is known only by its content. */
export function isDocument(path: string): boolean {
  return hasTargets(path) || entryByName(path) !== undefined;
}
