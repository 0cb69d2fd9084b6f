import type { NumberArray } from './arrays.js';
import { oncePer } from './maps.js';

const ALIGNMENT = 64;
const WORD_BYTES = 8;
const PAGE_BYTES = 1 << 16;

/** The exports of a `*.kernel.ts`, which describes each. Arrays are passed as addresses. */
export type Kernel<Name extends string> = Readonly<Record<Name | 'heapStart', (...values: number[]) => number>> & {
  readonly memory: WebAssembly.Memory;
};

const moduleOf = oncePer((wasm: Uint8Array<ArrayBuffer>) => new WebAssembly.Module(wasm));

/** A kernel with its memory, which is handed out as a stack. */
export class KernelHeap<Name extends string> {
  readonly kernel: Kernel<Name>;
  /** The first free byte. Set it back to an earlier value to free everything taken since. */
  top: number;
  /** The whole memory. Any allocation may replace it. */
  floats: Float32Array;

  constructor(wasm: Uint8Array<ArrayBuffer>) {
    this.kernel = new WebAssembly.Instance(moduleOf(wasm)).exports as Kernel<Name>;
    this.top = this.kernel.heapStart();
    this.floats = new Float32Array(this.kernel.memory.buffer);
  }

  /** The address of bytes that may hold anything. */
  take(bytes: number): number {
    const at = Math.ceil(this.top / ALIGNMENT) * ALIGNMENT;
    this.top = at + bytes;
    const { memory } = this.kernel;
    // The kernel may read a few lanes past a row's end.
    if (this.top + ALIGNMENT > this.floats.byteLength) {
      memory.grow(Math.ceil((1.25 * this.top - this.floats.byteLength) / PAGE_BYTES));
      this.floats = new Float32Array(memory.buffer);
    }
    return at;
  }

  /** The address of a copy. */
  put({ buffer, byteOffset, byteLength }: NumberArray): number {
    // Shared memory is copied byte by byte unless both ends are aligned alike.
    const at = this.take(byteLength + WORD_BYTES) + (byteOffset % WORD_BYTES);
    new Uint8Array(this.floats.buffer, at, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return at;
  }

  /** A view, which lasts until the next allocation. */
  ints(at: number, length: number): Int32Array {
    return new Int32Array(this.floats.buffer, at, length);
  }
}
