/** Turns an edited document back into bytes, in the encoding that it came in wherever that is possible. */
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { encodingName, isMultiByte } from './encodings.js';

export interface DocumentEncoding {
  /** As `encodingName` gives it. */
  readonly encoding: string;
  readonly hasByteOrderMark: boolean;
  /** The text before it was edited. */
  readonly original: string;
  /** Finds the name by which a document of this format declares its encoding. */
  readonly declaration?: RegExp;
  /** How the format writes a character that its encoding lacks, if it can. */
  readonly escapeCharacter?: (character: string) => string;
}

const BYTE_ORDER_MARK = '\ufeff';

/**
 * The Encoding Standard reads these names as Windows's wider encodings, but gettext and XML parsers do not. With each
 * go the bytes that only the wider one gives a character outside ASCII.
 */
const NARROW_ENCODINGS: readonly { label: RegExp; widerBytes: RegExp }[] = [
  { label: /ascii|ansi_x3/i, widerBytes: /./s },
  { label: /8859|latin|tis-620/i, widerBytes: /[\x80-\x9f]/ },
  { label: /gb_?2312|euc-kr/i, widerBytes: /[^\xa1-\xfe]/ },
  { label: /s(?:hift.)?jis/i, widerBytes: /^[\x87\xed-\xfc]/ },
];

function encodeLegacy(
  text: string,
  label: string,
  { encoding, original, escapeCharacter }: DocumentEncoding,
): Uint8Array | undefined {
  const encode = (isMultiByte(encoding) ? createMultibyteEncoder : createSinglebyteEncoder)(encoding);
  const widerBytes = NARROW_ENCODINGS.find((narrow) => narrow.label.test(label))?.widerBytes;
  const canHold = (character: string): boolean => {
    try {
      const bytes = Buffer.from(encode(character)).toString('latin1');
      // Shift JIS would write the yen sign as a backslash.
      return /[\x80-\xff]/.test(bytes) ? !widerBytes?.test(bytes) || original.includes(character) : bytes.length > 1;
    } catch {
      return false;
    }
  };
  const lacking = new Set([...new Set(text.match(/\P{ASCII}/gu))].filter((character) => !canHold(character)));
  if (lacking.size === 0) return encode(text);
  if (!escapeCharacter || [...lacking].some((character) => original.includes(character))) return undefined;
  return encode(
    text.replace(/\P{ASCII}/gu, (character) => (lacking.has(character) ? escapeCharacter(character) : character)),
  );
}

/** If the encoding cannot hold the text, or is not the one declared, the document becomes UTF-8 and says so. */
export function encodeDocument(text: string, form: DocumentEncoding): Uint8Array {
  const { encoding, declaration } = form;
  const mark = form.hasByteOrderMark ? BYTE_ORDER_MARK : '';
  if (encoding === 'utf-16le') return Buffer.from(mark + text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(mark + text, 'utf16le').swap16();
  const label = declaration?.exec(text)?.[0] ?? encoding;
  const bytes = encoding !== 'utf-8' && encodingName(label) === encoding && encodeLegacy(text, label, form);
  if (bytes) return bytes;
  if (!declaration) return Buffer.from((encoding === 'utf-8' ? mark : BYTE_ORDER_MARK) + text);
  return Buffer.from(mark + (encodingName(label) === 'utf-8' ? text : text.replace(declaration, 'UTF-8')));
}
