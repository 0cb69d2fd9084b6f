import { sharedArray, withCapacity } from '../core/arrays.js';
import { ByteLender, type LentBytes, PIECE_BYTES } from '../io/lent-bytes.js';

/** Byte strings, each padded to whole 32-bit chunks so that it is copied four bytes at a time. */
export interface Snippets {
  readonly chunks: Int32Array;
  /** Snippet `i` starts at chunk `extents[2i]` and has `extents[2i + 1]` bytes. */
  readonly extents: Uint32Array;
}

export function packSnippets(texts: readonly string[]): Snippets {
  const extents = sharedArray(Uint32Array, 2 * texts.length);
  let end = 0;
  for (const [index, text] of texts.entries()) {
    extents[2 * index] = end;
    extents[2 * index + 1] = Buffer.byteLength(text);
    end += Math.ceil(extents[2 * index + 1] / 4);
  }
  const chunks = sharedArray(Int32Array, end);
  const bytes = Buffer.from(chunks.buffer);
  for (const [index, text] of texts.entries()) bytes.write(text, 4 * extents[2 * index]);
  return { chunks, extents };
}

/** More than any number, link or separator takes. */
export const ITEM_BYTES = 16;

const LINE_FEED = 0x0a;

/**
 * Prints a model's lines as bytes, since it has gigabytes of them. Each item of a line ends in a space or a tab.
 * A subclass adds its format's numbers, and reserves the room for them.
 */
export class LineWriter {
  protected bytes: Uint8Array = new Uint8Array(1 << 20);
  protected view: DataView = new DataView(this.bytes.buffer);
  length = 0;
  private readonly pieces: LentBytes[] = [];
  private readonly lender = new ByteLender();

  /** The lines so far, in pieces: those of a common word may be more than a buffer holds. The writer then starts afresh. */
  take(): LentBytes[] {
    if (this.length > 0) this.endPiece();
    return this.pieces.splice(0);
  }

  reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    this.bytes = withCapacity(this.bytes, this.length + room);
    this.view = new DataView(this.bytes.buffer);
  }

  /** Leaves room for one more item. */
  snippet({ chunks, extents }: Snippets, index: number): void {
    const start = this.length;
    const end = start + extents[2 * index + 1];
    this.reserve(end - start + ITEM_BYTES);
    const { view } = this;
    for (let at = start, chunk = extents[2 * index]; at < end; at += 4) view.setInt32(at, chunks[chunk++], true);
    this.length = end;
  }

  /** What another writer has written since `start`, where it left room for the last chunk. */
  copy({ view: from, length: end }: LineWriter, start: number): void {
    this.reserve(end - start + ITEM_BYTES);
    const { view } = this;
    const shift = this.length - start;
    for (let at = start; at < end; at += 4) view.setInt32(at + shift, from.getInt32(at, true), true);
    this.length = end + shift;
  }

  endLine(): void {
    this.bytes[this.length - 1] = LINE_FEED;
    if (this.length >= PIECE_BYTES) this.endPiece();
  }

  private endPiece(): void {
    this.pieces.push(this.lender.lend(this.bytes.subarray(0, this.length)));
    this.length = 0;
  }
}
