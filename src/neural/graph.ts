/** Network operations. In training each one records how to pass gradients back, and `backward` replays that. */
import type { Random } from '../core/random.js';
import { columnsOf, gradientOf, type Heap, type Matrix, rowIndex, rowsOf } from './heap.js';
import type { Weights } from './weights.js';

export interface Dense {
  readonly weights: Weights;
  readonly bias: Weights;
}

/** One direction of an LSTM. */
export interface Recurrence {
  readonly input: Dense;
  readonly recurrent: Weights;
}

export interface Training {
  readonly dropout: number;
  readonly random: Random;
}

/** The input gate, the output gate and the candidate. The forget gate is one minus the input gate. */
export const GATES = 3;

/** The computation for one batch. */
export class Graph {
  /** The dense weights that `backward` gave a gradient. */
  readonly used = new Set<Weights>();
  private readonly tape: (() => void)[] | undefined;

  constructor(
    readonly heap: Heap,
    private readonly training?: Training,
  ) {
    this.tape = training && [];
  }

  backward(): void {
    for (const step of this.tape?.reverse() ?? []) step();
  }

  /** Row `r` is the sum of the `perRow` rows of `table` that are listed from `indices[r * perRow]`. */
  gather(table: Matrix, indices: ArrayLike<number>, perRow = 1): Matrix {
    const { gather } = this.heap.kernel;
    const sums = this.zeros(indices.length / perRow, table.columns);
    const shape = [this.heap.integers(indices), sums.rows, perRow, sums.columns];
    gather(sums.at, table.at, ...shape, 0);
    this.tape?.push(() => gather(gradientOf(sums).at, gradientOf(table).at, ...shape, 1));
    return sums;
  }

  /** input * weights + bias, added to `output` if that is given. */
  dense(input: Matrix, { weights, bias }: Dense, output = this.zeros(input.rows, bias.matrix.columns)): Matrix {
    const { heap } = this;
    const biases = { ...bias.matrix, rows: input.rows, stride: 0 };
    heap.add(output, biases);
    heap.multiply(output, input, weights.packed);
    this.tape?.push(() => {
      const gradient = gradientOf(output);
      heap.add(gradientOf(biases), gradient);
      heap.multiplyTransposed(gradientOf(weights.matrix), input, gradient);
      heap.multiply(gradientOf(input), gradient, weights.packedTranspose);
      this.used.add(weights).add(bias);
    });
    return output;
  }

  rectify(input: Matrix): Matrix {
    const { rectify } = this.heap.kernel;
    const output = this.zeros(input.rows, input.columns);
    const count = input.rows * input.columns;
    rectify(output.at, input.at, input.at, count);
    this.tape?.push(() => rectify(gradientOf(input).at, gradientOf(output).at, input.at, count));
    return output;
  }

  /** `share` scales the training's dropout rate. */
  dropout(input: Matrix, share = 1): Matrix {
    if (!this.training) return input;
    const { drop } = this.heap.kernel;
    const output = this.zeros(input.rows, input.columns);
    const mask = [input.rows * input.columns, share * this.training.dropout, this.training.random.below(2 ** 31)];
    drop(output.at, input.at, ...mask);
    this.tape?.push(() => drop(gradientOf(input).at, gradientOf(output).at, ...mask));
    return output;
  }

  /** The dot product of each row of `left` with each row of `right`. */
  products(left: Matrix, right: Matrix): Matrix {
    const { heap } = this;
    const output = this.zeros(left.rows, right.rows);
    const { top } = heap;
    heap.multiply(output, left, heap.pack(heap.transposed(right)));
    heap.top = top;
    this.tape?.push(() => {
      heap.multiply(gradientOf(left), gradientOf(output), heap.pack(right));
      heap.multiplyTransposed(gradientOf(right), gradientOf(output), left);
    });
    return output;
  }

  /**
   * An LSTM in each direction, with their states side by side. Rows are in time order: the rows from `steps[t]` to
   * `steps[t + 1]` hold token `t` of every sentence that has one, longest sentence first.
   */
  bidirectional(input: Matrix, steps: readonly number[], directions: readonly Recurrence[]): Matrix {
    const width = directions[0].recurrent.matrix.rows;
    const states = this.zeros(input.rows, 2 * width);
    const slices = steps.slice(1).map((end, time) => ({ start: steps[time], rows: end - steps[time] }));
    this.recur(input, columnsOf(states, 0, width), slices, directions[0]);
    this.recur(input, columnsOf(states, width, width), slices.toReversed(), directions[1]);
    return states;
  }

  /** Sets the gradient of a row's cross-entropy over its first `count` scores. */
  softmaxLoss(scores: Matrix, row: number, count: number, target: number, weight = 1): void {
    const at = scores.at + row * scores.stride;
    this.heap.kernel.softmaxGradient(at + scores.toGradient, at, count, target, weight);
  }

  /** The first of the highest among a row's first `count` scores. */
  best(scores: Matrix, row: number, count: number): number {
    const { floats } = this.heap;
    const start = rowIndex(scores, row);
    let best = start;
    for (let at = start + 1; at < start + count; at++) if (floats[at] > floats[best]) best = at;
    return best - start;
  }

  /** Records a step of the caller's own for `backward`. */
  onBackward(step: () => void): void {
    this.tape?.push(step);
  }

  private zeros(rows: number, columns: number): Matrix {
    return this.heap.zeros(rows, columns, this.training ? 2 : 1);
  }

  private recur(
    input: Matrix,
    states: Matrix,
    slices: readonly { start: number; rows: number }[],
    { input: inputLayer, recurrent }: Recurrence,
  ): void {
    const { heap } = this;
    const { step, stepBack } = heap.kernel;
    const width = states.columns;
    const gates = this.dense(input, inputLayer);
    const cells = this.zeros(input.rows, width);
    const moves = slices.map(({ start, rows }, index) => {
      const earlier = slices[index - 1] ?? { start, rows: 0 };
      const carried = Math.min(rows, earlier.rows);
      const cellRows = [cells.at + start * cells.stride, cells.at + earlier.start * cells.stride];
      return { start, rows, carried, cellRows, earlierStates: rowsOf(states, earlier.start, carried) };
    });
    for (const { start, rows, carried, cellRows, earlierStates } of moves) {
      const now = rowsOf(gates, start, rows);
      heap.multiply(now, earlierStates, recurrent.packed);
      step(states.at + start * states.stride, states.stride, now.at, cellRows[0], cellRows[1], rows, carried, width);
    }
    this.tape?.push(() => {
      const recurrentInput = heap.zeros(input.rows, width);
      for (const { start, rows, carried, cellRows, earlierStates } of moves.reverse()) {
        const now = rowsOf(gates, start, carried);
        const { at, stride } = gradientOf(rowsOf(states, start, rows));
        stepBack(at, stride, now.at, now.toGradient, ...cellRows, cells.toGradient, rows, carried, width);
        heap.multiply(gradientOf(earlierStates), gradientOf(now), recurrent.packedTranspose);
        heap.add(rowsOf(recurrentInput, start, carried), earlierStates);
      }
      heap.multiplyTransposed(gradientOf(recurrent.matrix), recurrentInput, gradientOf(gates));
      this.used.add(recurrent);
    });
  }
}
