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

  /** Packs at once if the weights will be a `factor` of products, so that the packed form outlives every batch. */
  static load(heap: Heap, { scales, values }: WeightsData, factor: boolean): Weights {
    const matrix = heap.zeros(scales.length, values.length / scales.length);
    const floats = heap.floats.subarray(rowIndex(matrix, 0));
    for (let row = 0, at = 0; row < scales.length; row++) {
      for (const end = at + matrix.columns; at < end; at++) floats[at] = scales[row] * values[at];
    }
    const weights = new Weights(heap, matrix);
    if (factor) weights.packedAt = heap.pack(matrix);
    return weights;
  }

  save(): WeightsData {
    const { matrix, heap } = this;
    const scales = sharedArray(Float32Array, matrix.rows);
    const values = sharedArray(Int8Array, matrix.rows * matrix.columns);
    for (let row = 0; row < matrix.rows; row++) {
      const floats = heap.floats.subarray(rowIndex(matrix, row), rowIndex(matrix, row + 1));
      scales[row] = Math.max(...floats.map(Math.abs)) / INT8_RANGE;
      values.set(
        floats.map((value) => Math.round(value / scales[row])),
        row * matrix.columns,
      );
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
