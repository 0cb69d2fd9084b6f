import { KernelHeap } from '../core/kernel-heap.js';
import { wasm } from './math.kernel.generated.js';

type KernelFunction =
  | 'pack'
  | 'multiply'
  | 'transpose'
  | 'add'
  | 'gather'
  | 'rectify'
  | 'rectifiedProduct'
  | 'drop'
  | 'step'
  | 'stepBack'
  | 'softmaxGradient'
  | 'dot'
  | 'addMultiple'
  | 'adam'
  | 'fillArcCharts';

/** A view of floats in the kernel's memory. `at`, `stride` and `toGradient` are in bytes. */
export interface Matrix {
  readonly at: number;
  readonly rows: number;
  /** A multiple of 8. */
  readonly columns: number;
  readonly stride: number;
  /** From a value to its gradient, in training. */
  readonly toGradient: number;
}

export const FLOAT_BYTES = 4;
const PACKED_HEADER_BYTES = 16;
/** The longest inner dimension of one product, as in math.kernel.ts. */
const MAX_INNER = 4096;

export const padded = (count: number): number => (count + 7) & ~7;

export function rowsOf({ at, columns, stride, toGradient }: Matrix, start: number, rows: number): Matrix {
  return { at: at + start * stride, rows, columns, stride, toGradient };
}

export function columnsOf({ at, rows, stride, toGradient }: Matrix, start: number, columns: number): Matrix {
  return { at: at + start * FLOAT_BYTES, rows, columns, stride, toGradient };
}

export function gradientOf({ at, rows, columns, stride, toGradient }: Matrix): Matrix {
  return { at: at + toGradient, rows, columns, stride, toGradient: 0 };
}

/** Where a row starts in `Heap.floats`. */
export function rowIndex(matrix: Matrix, row: number): number {
  return (matrix.at + row * matrix.stride) >>> 2;
}

/** Matrices in the memory of math.kernel.ts. */
export class Heap extends KernelHeap<KernelFunction> {
  constructor() {
    super(wasm);
  }

  /** A matrix that may hold anything, followed by `copies - 1` more, of which the first is the gradient. */
  unset(rows: number, width: number, copies = 1): Matrix {
    const columns = padded(width);
    const bytes = rows * columns * FLOAT_BYTES;
    return { at: this.take(copies * bytes), rows, columns, stride: columns * FLOAT_BYTES, toGradient: bytes };
  }

  zeros(rows: number, width: number, copies = 1): Matrix {
    const matrix = this.unset(rows, width, copies);
    this.floats.fill(0, matrix.at / FLOAT_BYTES, this.top / FLOAT_BYTES);
    return matrix;
  }

  integers(values: ArrayLike<number>): number {
    const at = this.take(values.length * Int32Array.BYTES_PER_ELEMENT);
    new Int32Array(this.floats.buffer, at, values.length).set(values);
    return at;
  }

  add(to: Matrix, from: Matrix): void {
    this.kernel.add(to.at, to.stride, from.at, from.stride, from.rows, from.columns);
  }

  transposed(from: Matrix): Matrix {
    const to = this.zeros(from.columns, from.rows);
    this.kernel.transpose(to.at, to.stride, from.at, from.stride, from.rows, from.columns);
    return to;
  }

  /** The address of a copy in the form that `multiply` needs of its right factor. */
  pack(from: Matrix): number {
    const at = this.take(PACKED_HEADER_BYTES + padded(from.rows) * from.columns * Int16Array.BYTES_PER_ELEMENT);
    this.kernel.pack(at, from.at, from.stride, from.rows, from.columns);
    return at;
  }

  /** to += left * right. */
  multiply(to: Matrix, left: Matrix, packedRight: number): void {
    if (left.columns > MAX_INNER)
      throw new RangeError(`a layer has ${left.columns} inputs; the limit is ${MAX_INNER}.`);
    this.kernel.multiply(to.at, to.stride, left.at, left.stride, packedRight, left.rows, left.columns, to.columns);
  }

  /** to += transpose(left) * right. Its inner dimension is a batch's rows, which have no limit, so it goes in runs. */
  multiplyTransposed(to: Matrix, left: Matrix, right: Matrix): void {
    const { top } = this;
    for (let start = 0; start < left.rows; start += MAX_INNER) {
      const rows = Math.min(MAX_INNER, left.rows - start);
      const transposed = rowsOf(this.transposed(rowsOf(left, start, rows)), 0, to.rows);
      this.multiply(to, transposed, this.pack(rowsOf(right, start, rows)));
      this.top = top;
    }
  }
}
