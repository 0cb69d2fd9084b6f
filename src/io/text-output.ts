import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { removePartialsOf, replaceFile, writePieces } from './atomic-file.js';
import { giveBack, type LentBytes } from './lent-bytes.js';
import { checkReplaceable, noteWritten } from './overwrite-guard.js';

/** Text in pieces, each with its own line ends. A stream may give pieces that are UTF-8 already. */
export type TextPieces = Iterable<string> | AsyncIterable<string | Uint8Array | LentBytes>;

const WRITE_LENGTH = 1 << 16;
/** At the default level, zipping a table takes about as long as building it. Each chunk waits for the main thread. */
const ZIPPING = { level: constants.Z_BEST_SPEED, chunkSize: 1 << 19 };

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

/** A piece's bytes are good only until the next piece is asked for. */
async function* bytesOf(text: string | TextPieces): AsyncGenerator<Uint8Array> {
  for await (const piece of typeof text === 'string' ? [text] : gathered(text)) {
    if (typeof piece === 'string') yield Buffer.from(piece);
    else if (piece instanceof Uint8Array) yield piece;
    else {
      yield piece.bytes;
      giveBack(piece);
    }
  }
}

/** For a stream, which reads ahead. */
async function* copied(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const bytes of pieces) yield Buffer.from(bytes);
}

/** Writes a result where the user asked, unless a file that twinbank did not write is there. */
export async function writeTextFile(path: string, text: string | TextPieces): Promise<void> {
  await checkReplaceable(path);
  await removePartialsOf(path);
  await replaceTextFile(path, text);
  await noteWritten(path);
}

/** Writes UTF-8 to a file of twinbank's own, all or nothing; a name that ends in `.gz` is zipped. */
export async function replaceTextFile(path: string, text: string | TextPieces): Promise<void> {
  const pieces = bytesOf(text);
  await replaceFile(path, (file) =>
    /\.gz$/i.test(path)
      ? pipeline(copied(pieces), createGzip(ZIPPING), (zipped) => writePieces(file, zipped))
      : writePieces(file, pieces),
  );
}

/** A failure goes to the stream's own error handler. */
export async function writeStandardOutput(text: string | TextPieces): Promise<void> {
  for await (const bytes of bytesOf(text)) await new Promise((written) => process.stdout.write(bytes, written));
}
