/**
 * Takes gigabytes of printed text from the threads that print it to the one that writes it. The same few shared
 * buffers go round, since fresh memory costs more than the printing, and is freed only when both threads collect it.
 */
import { sharedArray } from '../core/arrays.js';

export interface LentBytes {
  readonly bytes: Uint8Array;
  /** One shared integer: 1 until the bytes are given back. */
  readonly onLoan: Int32Array;
}

/** What printers aim to lend at a time. */
export const PIECE_BYTES = 1 << 21;

export class ByteLender {
  private readonly buffers: LentBytes[] = [];

  /** A copy of `text` that stays as it is until it is given back. */
  lend(text: Uint8Array): LentBytes {
    let buffer = this.buffers.find(({ bytes, onLoan }) => bytes.length >= text.length && Atomics.load(onLoan, 0) === 0);
    if (!buffer) {
      // Room that is never written costs no memory.
      const bytes = sharedArray(Uint8Array, Math.max(2 * PIECE_BYTES, text.length));
      buffer = { bytes, onLoan: sharedArray(Int32Array, 1) };
      this.buffers.push(buffer);
    }
    Atomics.store(buffer.onLoan, 0, 1);
    buffer.bytes.set(text);
    return { bytes: buffer.bytes.subarray(0, text.length), onLoan: buffer.onLoan };
  }
}

export function giveBack({ onLoan }: LentBytes): void {
  Atomics.store(onLoan, 0, 0);
}
