import { giveBack, type LentBytes } from './lent-bytes.js';
import { printBytes } from './output/bytes.js';
import { inOutputStep } from './output/output-step.js';

/** Text in pieces, each with its own line ends. A stream may give pieces that are UTF-8 already. */
export type TextPieces = Iterable<string> | AsyncIterable<string | Uint8Array | LentBytes>;

const WRITE_LENGTH = 1 << 16;

export interface TextFileOptions {
  /** A file on disk starts with a byte-order mark, without which Excel takes it for the system's old encoding. */
  readonly forSpreadsheet?: boolean;
  /** The kind of binary file that holds the same thing, and so may be replaced. */
  readonly kind?: string;
}

/** Joins the small pieces of ready text. A stream's pieces go out as they come, since a reader may be waiting. */
function gathered(pieces: TextPieces): TextPieces {
  if (Symbol.asyncIterator in pieces) return pieces;
  return (function* () {
    let text = '';
    for (const piece of pieces) {
      text += piece;
      if (text.length < WRITE_LENGTH) continue;
      yield text;
      text = '';
    }
    yield text;
  })();
}

export async function* utf8Bytes(text: string | TextPieces, withByteOrderMark = false): AsyncGenerator<Uint8Array> {
  if (withByteOrderMark) yield Buffer.from('\ufeff');
  for await (const piece of typeof text === 'string' ? [text] : gathered(text)) {
    if (typeof piece === 'string') yield Buffer.from(piece);
    else if (piece instanceof Uint8Array) yield piece;
    else {
      yield piece.bytes;
      giveBack(piece);
    }
  }
}

/** Writes a result where the user asked, through the output step. */
export function writeTextFile(path: string, text: string | TextPieces, options: TextFileOptions = {}): Promise<void> {
  const { forSpreadsheet = false, kind } = options;
  return inOutputStep((step) => step.write(path, (toFile) => utf8Bytes(text, toFile && forSpreadsheet), kind));
}

/** Writes several results, all or none. */
export function writeTextFiles(files: readonly { path: string; pieces: TextPieces }[]): Promise<void> {
  return inOutputStep(async () => {
    for (const { path, pieces } of files) await writeTextFile(path, pieces);
  });
}

export function writeStandardOutput(text: string | TextPieces): Promise<void> {
  return printBytes(utf8Bytes(text));
}
