import { expect, test } from 'vitest';
import { Heap, rowIndex } from '../../src/neural/heap.js';

function filled(heap, rows, columns, valueAt) {
  const matrix = heap.zeros(rows, columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) heap.floats[rowIndex(matrix, row) + column] = valueAt(row, column);
  }
  return matrix;
}

test.each([4096, 4097, 10_000])('a gradient over a batch of %i rows is the plain sum', (rows) => {
  const heap = new Heap();
  const left = (row, column) => Math.sin(row * (column + 1));
  const right = (row, column) => Math.sin(row * (8 - column));
  const product = heap.zeros(8, 8);
  heap.multiplyTransposed(product, filled(heap, rows, 8, left), filled(heap, rows, 8, right));
  for (let i = 0; i < 8; i++) {
    for (let j = 0; j < 8; j++) {
      let sum = 0;
      for (let row = 0; row < rows; row++) sum += left(row, i) * right(row, j);
      expect(heap.floats[rowIndex(product, i) + j] / rows).toBeCloseTo(sum / rows, 2);
    }
  }
});

test('a layer that is too wide for the kernel is refused', () => {
  const heap = new Heap();
  const packed = heap.pack(heap.zeros(4104, 8));
  expect(() => heap.multiply(heap.zeros(1, 8), heap.zeros(1, 4104), packed)).toThrow('the limit is 4096');
});
