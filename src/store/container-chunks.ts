import type { ContainerSource } from './container-reader.js';

/** Reads a container that arrives in chunks of any size, as one does that is being unzipped. */
export function chunkReader(nextChunk: () => Promise<{ value?: Uint8Array }>): ContainerSource['read'] {
  let rest: Uint8Array = new Uint8Array();
  return async (piece) => {
    let filled = 0;
    while (filled < piece.length) {
      if (rest.length === 0) {
        const { value } = await nextChunk();
        if (!value) break;
        rest = value;
      }
      const taken = rest.subarray(0, piece.length - filled);
      piece.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
    }
    return filled;
  };
}
