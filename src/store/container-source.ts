/** The bytes of a container file, plain or gzipped. container-reader.ts describes the layout. */
import { readSync } from 'node:fs';
import { type FileHandle, open, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import { chunkReader } from './container-chunks.js';
import { type ContainerSource, HEADER_AT, MAGIC } from './container-reader.js';

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
const CHUNK_BYTES = 1 << 20;
/** Enough for the start of the header, which names the kind. */
const OPENING_BYTES = 128;

function plainSource(file: FileHandle, size: number): ContainerSource {
  // A model has hundreds of short arrays, and handing a read to another thread costs more than reading one of them.
  const read = async (piece: Uint8Array): Promise<number> =>
    piece.length < CHUNK_BYTES ? readSync(file.fd, piece) : (await file.read(piece, 0, piece.length)).bytesRead;
  return { size, crc32, read };
}

function zippedSource(file: FileHandle): ContainerSource {
  const raw = file.createReadStream({ start: 0, highWaterMark: CHUNK_BYTES });
  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  const chunks = pipeline(raw, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})[Symbol.asyncIterator]();
  return { size: Number.POSITIVE_INFINITY, crc32, read: chunkReader(() => chunks.next()) };
}

export async function withContainerSource<T>(path: string, use: (source: ContainerSource) => Promise<T>): Promise<T> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(GZIP_MAGIC.length), 0, GZIP_MAGIC.length, 0);
    return await use(buffer.equals(GZIP_MAGIC) ? zippedSource(file) : plainSource(file, (await file.stat()).size));
  } finally {
    await file.close();
  }
}

/** What a container holds. Undefined for anything else, and for a file that cannot be read. */
export async function containerKind(path: string): Promise<string | undefined> {
  const opening = Buffer.alloc(OPENING_BYTES);
  try {
    // A pipe can be read only once.
    if ((await stat(path)).isFile()) await withContainerSource(path, (source) => source.read(opening));
  } catch {
    return undefined;
  }
  if (opening.toString('latin1', 0, MAGIC.length) !== MAGIC) return undefined;
  return /^\{"kind":"([^"]*)"/.exec(opening.toString('utf8', HEADER_AT))?.[1];
}
