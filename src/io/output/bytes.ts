import { pipeline, Readable } from 'node:stream';
import { constants, createGzip } from 'node:zlib';

/** A file's content. A piece is good only until the next one is asked for. */
export type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** At the default level, zipping a table takes about as long as building it. Each chunk waits for the main thread. */
const ZIPPING = { level: constants.Z_BEST_SPEED, chunkSize: 1 << 19 };

/** For a stream, which reads ahead. */
async function* copied(pieces: Bytes): AsyncGenerator<Uint8Array> {
  for await (const bytes of pieces) yield Buffer.from(bytes);
}

export async function* zipped(pieces: Bytes): AsyncGenerator<Uint8Array> {
  // A failure reaches the loop through the last stream, so the callback has nothing to do.
  yield* pipeline(Readable.from(copied(pieces), { highWaterMark: 1 }), createGzip(ZIPPING), () => {});
}

/** Node's `FileHandle` is not named, so that the package's types compile without Node's. */
interface OpenFile {
  write(bytes: Uint8Array, offset: number): Promise<{ bytesWritten: number }>;
}

/** `writeFile` would cut the pieces small, and each cut waits for two threads to get a turn on a busy machine. */
export async function writeBytes(file: OpenFile, pieces: Bytes): Promise<void> {
  for await (const bytes of pieces) {
    for (let at = 0; at < bytes.length; ) at += (await file.write(bytes, at)).bytesWritten;
  }
}

/** A failure goes to the stream's own error handler. */
export async function printBytes(pieces: Bytes): Promise<void> {
  for await (const bytes of pieces) await new Promise((written) => process.stdout.write(bytes, written));
}
