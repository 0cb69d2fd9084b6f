/** Reads a container from bytes in memory, as a browser has them. */
import { type ContainerFormat, readContainer } from './container-reader.js';

const CRC_POLYNOMIAL = 0xedb88320;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  return crc;
});

/** As zlib's, which a browser lacks. */
function crc32(bytes: Uint8Array, sum: number): number {
  let crc = ~sum;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

/** `name` stands for the bytes in an error. */
export function readContainerBytes<T>(bytes: Uint8Array, name: string, format: ContainerFormat<T>): Promise<T> {
  let at = 0;
  const read = async (piece: Uint8Array): Promise<number> => {
    const taken = bytes.subarray(at, at + piece.length);
    piece.set(taken);
    at += taken.length;
    return taken.length;
  };
  return readContainer({ size: bytes.length, read, crc32 }, name, format);
}
