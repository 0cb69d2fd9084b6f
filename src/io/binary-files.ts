/** Names the files that are mistaken for text, by their first bytes. */
import { getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';

const HEAD_BYTES = 1024;
const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';
const hex = (text: string): string => Buffer.from(text).toString('hex');

/** A pattern for the first bytes in hexadecimal, one for the name if the bytes say too little, and the message. */
const KINDS: readonly { start: string; name?: RegExp; message: string }[] = [
  {
    start: `${ZIP}|${OLD_OFFICE}`,
    name: /\.(?:xls[xmb]?|ods|numbers)$/i,
    message: 'this is a spreadsheet workbook, such as an Excel file. Save the sheet as CSV.',
  },
  {
    start: `${ZIP}|${OLD_OFFICE}`,
    name: /\.(?:docx?|odt|pages)$/i,
    message: 'this is a Word file or a similar document. Save it as plain text, or its table as CSV.',
  },
  {
    start: `${ZIP}|${OLD_OFFICE}`,
    message: 'this is a workbook, Word file or zip archive. Save it as CSV or plain text, or unpack the archive.',
  },
  {
    start: 'de120495|950412de',
    message: 'this is a compiled gettext catalogue (.mo). Give its PO file, or make one with msgunfmt.',
  },
  { start: '3cb86418', message: 'this is a compiled Qt catalogue (.qm). Make a PO file of it with lconvert.' },
  {
    start: `${hex('SQLite format 3')}00`,
    message: 'this is an SQLite database, such as a Trados translation memory (.sdltm). Export it as TMX.',
  },
  {
    start: `00010000${hex('Standard ')}`,
    message: 'this is an Access database, such as a MultiTerm termbase (.sdltb). Export it as TBX or CSV.',
  },
  { start: hex('%PDF-'), message: 'this is a PDF file. Save its text as plain text.' },
  { start: hex('{\\rtf'), message: 'this is an RTF document. Save it as plain text, or its table as CSV.' },
  { start: `${hex('PAR1')}15`, message: 'this is a Parquet table. Export it as CSV or TSV.' },
  { start: '89504e47|ffd8ff', message: 'this is an image, not text.' },
  { start: '1f8b08', message: 'this is gzipped. Unzip it, or give a file whose name ends in .gz.' },
  { start: 'fd377a585a00', message: 'this is compressed with xz. Unpack it first.' },
  { start: `${hex('BZh')}3.${hex('1AY&SY')}`, message: 'this is compressed with bzip2. Unpack it first.' },
  { start: '28b52ffd', message: 'this is compressed with zstd. Unpack it first.' },
  { start: `377abcaf271c|${hex('Rar!')}1a07`, message: 'this is a 7z or RAR archive. Unpack it first.' },
  { start: `.{514}${hex('ustar')}(?:00|202000)`, message: 'this is a tar archive. Unpack it first.' },
  { start: `${hex('TWINBANK')}.{6}00`, message: "this is one of twinbank's own binary files, not text." },
  { start: 'fffe0000|0000feff', message: 'this is UTF-32. Save it as UTF-8.' },
];

/** In UTF-16, every other byte of an alphabetic script is one that text of single bytes does not have. */
const UTF_16 = { le: /^(?:(?!0[0-8])..0[0-8e]){4}/, be: /^(?:0[0-8e](?!0[0-8])..){4}/ };
/** Random bytes have twice this share of control characters, and text has next to none. */
const MOST_CONTROLS = 0.05;

const isControl = (byte: number): boolean => byte < 0x09 || (byte > 0x0d && byte < 0x1b);

/** What a file is and what to do with it, unless it is text. */
export function describeBinary(bytes: Uint8Array, path: string, encoding: string | undefined): string | undefined {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES));
  const digits = head.toString('hex');
  const kind = KINDS.find(({ start, name }) => new RegExp(`^(?:${start})`).test(digits) && (name?.test(path) ?? true));
  if (kind) return kind.message;
  if ((getBOMEncoding(head) ?? normalizeEncoding(encoding ?? ''))?.startsWith('utf-16')) return undefined;
  for (const [order, pattern] of Object.entries(UTF_16)) {
    if (pattern.test(digits)) return `this looks like UTF-16 with no byte-order mark. Try --encoding utf-16${order}.`;
  }
  if (head.filter(isControl).length <= MOST_CONTROLS * Math.max(head.length, 100)) return undefined;
  return 'this is a binary file, not text. Export it from its program as TMX, CSV or plain text.';
}
