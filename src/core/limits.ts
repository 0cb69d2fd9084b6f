import { InputError, type Place } from './errors.js';

/** UTF-16 code units in one line or segment. */
export const MAX_LINE_LENGTH = 1_000_000;

/** Tokens in one sentence. Token positions and tree node numbers then fit in 16 bits. */
export const MAX_SENTENCE_TOKENS = 10_000;

export function checkSentenceLength(tokens: number, place?: Place): void {
  if (tokens <= MAX_SENTENCE_TOKENS) return;
  throw new InputError(`this sentence has ${tokens} tokens, and the limit is ${MAX_SENTENCE_TOKENS}. Split it.`, place);
}

/** Values in all the rows of a table, such as the tokens of one side of a corpus. Offsets have 32 bits. */
export const MAX_ROW_VALUES = 2 ** 32 - 1;

/** UTF-16 code units in a line that is translated. */
export const MAX_TRANSLATED_LENGTH = 100_000;

/** Levels in a tree that is read from a file. */
export const MAX_TREE_DEPTH = 1_000;

/** Levels of nested elements in an XML file. */
export const MAX_XML_DEPTH = 256;

/** Levels of nested objects and arrays in a JSON file. */
export const MAX_JSON_DEPTH = 256;

/** Bytes in a document that is translated or filled in, once it is unzipped. */
export const MAX_DOCUMENT_BYTES = 256 * 2 ** 20;

/** Bytes in the XML parts of a Word file that hold text. Parsed, they take about twenty times as much memory. */
export const MAX_WORD_XML_BYTES = 64 * 2 ** 20;

/** Files in a zip archive. */
export const MAX_ZIP_ENTRIES = 10_000;
