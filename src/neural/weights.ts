import { sharedArray } from '../core/arrays.js';
import type { Random } from '../core/random.js';
import { type Heap, type Matrix, rowIndex } from './heap.js';

/** A stored matrix: row `r` is `scales[r]` times its part of `values`. */
export interface WeightsData {
  readonly scales: Float32Array;
  readonly values: Int8Array;
}

const INT8_RANGE = 127;
/** Values, gradients, and Adam's two running means. */
const TRAINING_COPIES = 4;

/** A matrix of a network, with the packed forms that products use. */
export class Weights {
  private packedAt = 0;
  private packedTransposeAt = 0;
  private stored: (WeightsData & { readonly isLoaded: Uint8Array }) | undefined;

  private constructor(
    private readonly heap: Heap,
    readonly matrix: Matrix,
  ) {}

  /** Trainable, and uniform with the standard deviation `spread`. */
  static random(heap: Heap, rows: number, columns: number, spread: number, random: Random): Weights {
    const matrix = heap.zeros(rows, columns, TRAINING_COPIES);
    const end = spread === 0 ? 0 : rowIndex(matrix, rows);
    for (let at = rowIndex(matrix, 0); at < end; at++)
      heap.floats[at] = Math.sqrt(12) * spread * (random.float() - 0.5);
    return new Weights(heap, matrix);
  }

  /**
   * A text needs few rows of embeddings, so they are expanded only by `withRows`. Any other matrix is packed at once,
   * so that the packed form outlives every batch.
   */
  static load(heap: Heap, data: WeightsData, areEmbeddings: boolean): Weights {
    const rows = data.scales.length;
    const weights = new Weights(heap, heap.unset(rows, data.values.length / rows));
    weights.stored = { ...data, isLoaded: new Uint8Array(rows) };
    if (!areEmbeddings) weights.packedAt = heap.pack(weights.withRows([...data.scales.keys()]));
    return weights;
  }

  /** The matrix, in which at least these rows are there. A negative number stands for no row. */
  withRows(rows: ArrayLike<number>): Matrix {
    const { matrix, stored } = this;
    if (!stored) return matrix;
    const { floats } = this.heap;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (row < 0 || stored.isLoaded[row]) continue;
      stored.isLoaded[row] = 1;
      const [from, to] = [row * matrix.columns, rowIndex(matrix, row)];
      for (let at = 0; at < matrix.columns; at++) floats[to + at] = stored.scales[row] * stored.values[from + at];
    }
    return matrix;
  }

  save(): WeightsData {
    const { matrix, heap } = this;
    const scales = sharedArray(Float32Array, matrix.rows);
    const values = sharedArray(Int8Array, matrix.rows * matrix.columns);
    for (let row = 0; row < matrix.rows; row++) {
      const floats = heap.floats.subarray(rowIndex(matrix, row), rowIndex(matrix, row + 1));
      let largest = 0;
      for (let at = 0; at < floats.length; at++) largest = Math.max(largest, Math.abs(floats[at]));
      scales[row] = largest / INT8_RANGE;
      for (let at = 0; at < floats.length; at++)
        values[row * floats.length + at] = Math.round(floats[at] / scales[row]);
    }
    return { scales, values };
  }

  /** Packs on first use. The copy lies on the heap, so it must be forgotten when that part is freed. */
  get packed(): number {
    this.packedAt ||= this.heap.pack(this.matrix);
    return this.packedAt;
  }

  get packedTranspose(): number {
    this.packedTransposeAt ||= this.heap.pack(this.heap.transposed(this.matrix));
    return this.packedTransposeAt;
  }

  /** Steps against the gradient, in all rows or in the given ones, and forgets the packed forms. */
  update(rate: number, decay: number, rows?: Iterable<number>): void {
    const { at, columns, stride, toGradient } = this.matrix;
    const { adam } = this.heap.kernel;
    if (rows) for (const row of rows) adam(at + row * stride, toGradient, columns, rate, decay);
    else adam(at, toGradient, this.matrix.rows * columns, rate, decay);
    this.packedAt = this.packedTransposeAt = 0;
  }
}
