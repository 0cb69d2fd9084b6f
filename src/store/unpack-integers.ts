/** Unpacks what pack-integers.ts packs, a run at a time, in a little memory that stays in the cache. */
import type { NumberArray } from '../core/arrays.js';
import { MOST_LEVELS, type PackedIntegers } from './pack-integers.js';
import { wasm } from './unpack.kernel.generated.js';

/** The exports of unpack.kernel.ts, which describes each. */
type KernelFunction = 'readCodes' | 'replaceRanks';
type Kernel = Readonly<Record<KernelFunction, (...values: number[]) => number>> & { memory: WebAssembly.Memory };

const RUN_LENGTH = 1 << 15;
const PAGE_BYTES = 1 << 16;
/** The kernel's memory is used in areas that each hold a run, with room to spare. */
const AREA_BYTES = 4 * RUN_LENGTH + PAGE_BYTES;
const CODES_AT = 0;
const COMMON_AT = AREA_BYTES;
const runAt = (level: number): number => (2 + level) * AREA_BYTES;

const kernel = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as Kernel;
kernel.memory.grow(runAt(MOST_LEVELS + 1) / PAGE_BYTES);
const words = new Int32Array(kernel.memory.buffer);

/** Puts the next `count` values in the level's run. `taken` counts the values that each level has given. */
function readRun(packed: PackedIntegers, count: number, taken: number[], level: number): void {
  const { bits, codes, least = 0, common, rest } = packed;
  const firstBit = taken[level] * bits;
  taken[level] += count;
  words.set(codes.subarray(Math.floor(firstBit / 32), Math.ceil((taken[level] * bits) / 32)), CODES_AT / 4);
  const escapes = kernel.readCodes(runAt(level), count, CODES_AT, firstBit % 32, bits, least, common?.length ?? 0);
  if (!common || !rest) return;
  readRun(rest, escapes, taken, level + 1);
  words.set(common, COMMON_AT / 4);
  kernel.replaceRanks(runAt(level), count, COMMON_AT, runAt(level + 1), common.length);
}

/** Each element of `array`, which is at most 32 bits wide, gets the low bits of its integer. */
export function unpackIntegers<T extends NumberArray>(packed: PackedIntegers, array: T): T {
  // A float takes the bits of its integer.
  const integers = array instanceof Float32Array ? new Int32Array(array.buffer, array.byteOffset, array.length) : array;
  const taken = new Array<number>(MOST_LEVELS + 1).fill(0);
  for (let start = 0; start < packed.length; start += RUN_LENGTH) {
    const count = Math.min(RUN_LENGTH, packed.length - start);
    readRun(packed, count, taken, 0);
    integers.set(words.subarray(runAt(0) / 4, runAt(0) / 4 + count), start);
  }
  return array;
}
