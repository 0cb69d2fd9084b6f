// Dense arithmetic for the parser's network. Matrices are rows of f32, whose width is a multiple of 8.
// Strides are in bytes. Products are taken in 16-bit integers, which doubles the work of each instruction.
import { largestLane, sumOfLanes } from './kernel/lanes';

export { fillArcCharts } from '../syntax/parser/kernel/arc-charts';

/** The longest inner dimension of a product. */
const MAX_INNER: usize = 4096;
const QUANTIZED_STRIDE: usize = 2 * MAX_INNER + 64;
/** Four rows of the left factor, as 16-bit integers. */
const QUANTIZED = memory.data(<i32>(4 * QUANTIZED_STRIDE), 16);
const PACKED_RANGE: f32 = 4095;
/** A packed matrix starts with its scale. */
const PACKED_HEADER: usize = 16;
/** 1.5 * 2^23. Adding it rounds a small float to an integer, which is left in the low bits. */
const ROUNDER: f32 = 12582912;
const LEAK: f32 = 0.1;

export function heapStart(): usize {
  return __heap_base;
}

function largestMagnitude(at: usize, stride: usize, rows: usize, columns: usize): f32 {
  let low = f32x4.splat(1e-20);
  let high = low;
  for (let row: usize = 0; row < rows; row++, at += stride) {
    for (let i: usize = 0; i < 4 * columns; i += 32) {
      low = f32x4.pmax(low, f32x4.abs(v128.load(at + i)));
      high = f32x4.pmax(high, f32x4.abs(v128.load(at + i, 16)));
    }
  }
  return largestLane(f32x4.pmax(low, high));
}

function rounded(values: v128, factor: v128): v128 {
  const rounder = f32x4.splat(ROUNDER);
  return i32x4.sub(f32x4.add(f32x4.mul(values, factor), rounder), rounder);
}

/** Lays out a right factor for `multiply`: panels of 8 columns, rows interleaved in pairs and padded to 8. */
export function pack(packed: usize, from: usize, stride: usize, rows: usize, columns: usize): void {
  const largest = largestMagnitude(from, stride, rows, columns);
  store<f32>(packed, largest / PACKED_RANGE);
  const factor = f32x4.splat(PACKED_RANGE / largest);
  const zero = i32x4.splat(0);
  const paddedRows = (rows + 7) & ~7;
  for (let row: usize = 0; row < paddedRows; row += 2, from += 2 * stride) {
    for (let column: usize = 0; column < columns; column += 4) {
      const even = row < rows ? rounded(v128.load(from + 4 * column), factor) : zero;
      const odd = row + 1 < rows ? rounded(v128.load(from + stride + 4 * column), factor) : zero;
      const to = packed + (column >> 3) * paddedRows * 16 + row * 16 + (column & 4) * 4;
      v128.store(to, v128.shuffle<i16>(even, odd, 0, 8, 2, 10, 4, 12, 6, 14), PACKED_HEADER);
    }
  }
}

/** Returns the scale. The range keeps a sum of `inner` products within 32 bits. */
function quantizeRow(to: usize, from: usize, inner: usize): f32 {
  const range = min<f32>(32000, 2e9 / (PACKED_RANGE * <f32>inner));
  const largest = largestMagnitude(from, 0, 1, inner);
  const factor = f32x4.splat(range / largest);
  for (let i: usize = 0; i < 2 * inner; i += 16, from += 32) {
    v128.store(to + i, i16x8.narrow_i32x4_s(rounded(v128.load(from), factor), rounded(v128.load(from, 16), factor)));
  }
  return largest / range;
}

function addScaled(to: usize, low: v128, high: v128, scale: f32): void {
  const factor = f32x4.splat(scale);
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(f32x4.convert_i32x4_s(low), factor)));
  v128.store(to, f32x4.add(v128.load(to, 16), f32x4.mul(f32x4.convert_i32x4_s(high), factor)), 16);
}

/** `multiply` for one row, which is all that each step of an LSTM has when it reads a single sentence. */
function multiplyRow(to: usize, left: usize, packed: usize, inner: usize, columns: usize): void {
  const scale = load<f32>(packed) * quantizeRow(QUANTIZED, left, inner);
  let panel = packed + PACKED_HEADER;
  for (let at = to; at < to + 4 * columns; at += 32) {
    let low = i32x4.splat(0);
    let high = low;
    for (let pairs = QUANTIZED; pairs < QUANTIZED + 2 * inner; pairs += 8, panel += 64) {
      const first = v128.load32_splat(pairs);
      const second = v128.load32_splat(pairs, 4);
      low = i32x4.add(low, i32x4.dot_i16x8_s(first, v128.load(panel)));
      high = i32x4.add(high, i32x4.dot_i16x8_s(first, v128.load(panel, 16)));
      low = i32x4.add(low, i32x4.dot_i16x8_s(second, v128.load(panel, 32)));
      high = i32x4.add(high, i32x4.dot_i16x8_s(second, v128.load(panel, 48)));
    }
    addScaled(at, low, high, scale);
  }
}

/** to += left * right. Each row is scaled by itself, so its result does not depend on the rows beside it. */
export function multiply(
  to: usize,
  toStride: usize,
  left: usize,
  leftStride: usize,
  packed: usize,
  rows: i32,
  inner: usize,
  columns: usize,
): void {
  const scale = load<f32>(packed);
  for (; rows > 1; rows -= 4, left += 4 * leftStride, to += 4 * toStride) {
    const scale0 = scale * quantizeRow(QUANTIZED, left, inner);
    const scale1 = scale * quantizeRow(QUANTIZED + QUANTIZED_STRIDE, left + leftStride, inner);
    const scale2 =
      rows > 2 ? scale * quantizeRow(QUANTIZED + 2 * QUANTIZED_STRIDE, left + 2 * leftStride, inner) : scale;
    const scale3 =
      rows > 3 ? scale * quantizeRow(QUANTIZED + 3 * QUANTIZED_STRIDE, left + 3 * leftStride, inner) : scale;
    let panel = packed + PACKED_HEADER;
    for (let at = to; at < to + 4 * columns; at += 32) {
      let low0 = i32x4.splat(0);
      let low1 = low0;
      let low2 = low0;
      let low3 = low0;
      let high0 = low0;
      let high1 = low0;
      let high2 = low0;
      let high3 = low0;
      let pairs = QUANTIZED;
      const end = QUANTIZED + 2 * inner;
      do {
        const low = v128.load(panel);
        const high = v128.load(panel, 16);
        let pair = v128.load32_splat(pairs);
        low0 = i32x4.add(low0, i32x4.dot_i16x8_s(pair, low));
        high0 = i32x4.add(high0, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(pairs, QUANTIZED_STRIDE);
        low1 = i32x4.add(low1, i32x4.dot_i16x8_s(pair, low));
        high1 = i32x4.add(high1, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(pairs, 2 * QUANTIZED_STRIDE);
        low2 = i32x4.add(low2, i32x4.dot_i16x8_s(pair, low));
        high2 = i32x4.add(high2, i32x4.dot_i16x8_s(pair, high));
        pair = v128.load32_splat(pairs, 3 * QUANTIZED_STRIDE);
        low3 = i32x4.add(low3, i32x4.dot_i16x8_s(pair, low));
        high3 = i32x4.add(high3, i32x4.dot_i16x8_s(pair, high));
        panel += 32;
        pairs += 4;
      } while (pairs !== end);
      addScaled(at, low0, high0, scale0);
      addScaled(at + toStride, low1, high1, scale1);
      if (rows > 2) addScaled(at + 2 * toStride, low2, high2, scale2);
      if (rows > 3) addScaled(at + 3 * toStride, low3, high3, scale3);
    }
  }
  if (rows === 1) multiplyRow(to, left, packed, inner, columns);
}

/** Columns of `to` past `rows` are zero, up to a multiple of 4. */
export function transpose(to: usize, toStride: usize, from: usize, stride: usize, rows: usize, columns: usize): void {
  const zero = i32x4.splat(0);
  for (let row: usize = 0; row < rows; row += 4, from += 4 * stride) {
    for (let column: usize = 0; column < columns; column += 4) {
      const at = from + 4 * column;
      const a = v128.load(at);
      const b = row + 1 < rows ? v128.load(at + stride) : zero;
      const c = row + 2 < rows ? v128.load(at + 2 * stride) : zero;
      const d = row + 3 < rows ? v128.load(at + 3 * stride) : zero;
      const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      const target = to + column * toStride + 4 * row;
      v128.store(target, v128.shuffle<f64>(abLow, cdLow, 0, 2));
      v128.store(target + toStride, v128.shuffle<f64>(abLow, cdLow, 1, 3));
      v128.store(target + 2 * toStride, v128.shuffle<f64>(abHigh, cdHigh, 0, 2));
      v128.store(target + 3 * toStride, v128.shuffle<f64>(abHigh, cdHigh, 1, 3));
    }
  }
}

function addRow(to: usize, from: usize, columns: usize): void {
  for (let i: usize = 0; i < 4 * columns; i += 32) {
    v128.store(to + i, f32x4.add(v128.load(to + i), v128.load(from + i)));
    v128.store(to + i, f32x4.add(v128.load(to + i, 16), v128.load(from + i, 16)), 16);
  }
}

/** to += from. A stride of 0 repeats a row, or sums into one. */
export function add(to: usize, toStride: usize, from: usize, stride: usize, rows: usize, columns: usize): void {
  for (let row: usize = 0; row < rows; row++) addRow(to + row * toStride, from + row * stride, columns);
}

/** Adds `perRow` chosen rows of `table` to each row of `sums`, or the reverse. A negative index chooses none. */
export function gather(
  sums: usize,
  table: usize,
  indices: usize,
  rows: usize,
  perRow: usize,
  columns: usize,
  reverse: bool,
): void {
  for (let row: usize = 0; row < rows; row++, sums += 4 * columns) {
    for (let i: usize = 0; i < perRow; i++, indices += 4) {
      const index = load<i32>(indices);
      if (index < 0) continue;
      const chosen = table + 4 * columns * index;
      addRow(reverse ? chosen : sums, reverse ? sums : chosen, columns);
    }
  }
}

/** to += from, times `LEAK` where `signs` is negative: a leaky rectifier, and also its gradient. */
export function rectify(to: usize, from: usize, signs: usize, count: usize): void {
  for (let i: usize = 0; i < 4 * count; i += 16) {
    const negative = f32x4.lt(v128.load(signs + i), f32x4.splat(0));
    const slope = v128.bitselect(f32x4.splat(LEAK), f32x4.splat(1), negative);
    v128.store(to + i, f32x4.add(v128.load(to + i), f32x4.mul(v128.load(from + i), slope)));
  }
}

/** The dot product of `output` with the rectified sum of three rows. */
export function rectifiedProduct(output: usize, first: usize, second: usize, third: usize, columns: usize): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let i: usize = 0; i < 4 * columns; i += 32) {
    low = f32x4.add(low, f32x4.mul(rectifiedSum(first + i, second + i, third + i, 0), v128.load(output + i)));
    high = f32x4.add(high, f32x4.mul(rectifiedSum(first + i, second + i, third + i, 16), v128.load(output + i, 16)));
  }
  return sumOfLanes(f32x4.add(low, high));
}

function rectifiedSum(first: usize, second: usize, third: usize, offset: usize): v128 {
  const sum = f32x4.add(f32x4.add(v128.load(first + offset), v128.load(second + offset)), v128.load(third + offset));
  return f32x4.pmax(sum, f32x4.mul(sum, f32x4.splat(LEAK)));
}

/** to += from, with a share `rate` of values dropped and the rest scaled up. The same seed drops the same places. */
export function drop(to: usize, from: usize, count: usize, rate: f32, seed: i32): void {
  let state = i32x4.mul(i32x4.splat(seed | 1), i32x4(0x2545f491, 0x1b873593, 0x27d4eb2f, 0x165667b1));
  const threshold = i32x4.splat(<i32>((rate - 0.5) * 4294967296));
  const factor = f32x4.splat(1 / (1 - rate));
  for (let i: usize = 0; i < 4 * count; i += 16) {
    state = v128.xor(state, i32x4.shl(state, 13));
    state = v128.xor(state, i32x4.shr_u(state, 17));
    state = v128.xor(state, i32x4.shl(state, 5));
    const kept = v128.and(f32x4.mul(v128.load(from + i), factor), i32x4.gt_s(state, threshold));
    v128.store(to + i, f32x4.add(v128.load(to + i), kept));
  }
}

/** x (27 + x^2) / (27 + 9 x^2), which meets -1 and 1 smoothly at -3 and 3. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-3)), f32x4.splat(3));
  const square = f32x4.mul(x, x);
  const above = f32x4.mul(x, f32x4.add(f32x4.splat(27), square));
  return f32x4.div(above, f32x4.add(f32x4.splat(27), f32x4.mul(f32x4.splat(9), square)));
}

function sigmoid(value: v128): v128 {
  const half = f32x4.splat(0.5);
  return f32x4.add(half, f32x4.mul(half, tanh(f32x4.mul(half, value))));
}

/**
 * One LSTM step. A row of `gates` holds the input gate, the output gate and the candidate, and is left activated.
 * cell = earlier + input (candidate - earlier), and state = output cell. Only `carried` rows have an earlier cell.
 */
export function step(
  states: usize,
  stateStride: usize,
  gates: usize,
  cells: usize,
  earlierCells: usize,
  rows: usize,
  carried: usize,
  width: usize,
): void {
  const bytes: usize = 4 * width;
  for (let row: usize = 0; row < rows; row++, states += stateStride, gates += 3 * bytes) {
    for (let i: usize = 0; i < bytes; i += 16) {
      const input = sigmoid(v128.load(gates + i));
      const output = sigmoid(v128.load(gates + bytes + i));
      const candidate = tanh(v128.load(gates + 2 * bytes + i));
      const earlier = row < carried ? v128.load(earlierCells + row * bytes + i) : f32x4.splat(0);
      const cell = f32x4.add(earlier, f32x4.mul(input, f32x4.sub(candidate, earlier)));
      v128.store(gates + i, input);
      v128.store(gates + bytes + i, output);
      v128.store(gates + 2 * bytes + i, candidate);
      v128.store(cells + row * bytes + i, cell);
      v128.store(states + i, f32x4.mul(output, cell));
    }
  }
}

/**
 * The gradient of `step`, with the slopes of the true tanh and sigmoid, which need only the activated gates.
 * Each matrix's gradient lies the given number of bytes after its values.
 */
export function stepBack(
  stateGradients: usize,
  stateStride: usize,
  gates: usize,
  toGateGradients: usize,
  cells: usize,
  earlierCells: usize,
  toCellGradients: usize,
  rows: usize,
  carried: usize,
  width: usize,
): void {
  const bytes: usize = 4 * width;
  const one = f32x4.splat(1);
  for (let row: usize = 0; row < rows; row++, stateGradients += stateStride, gates += 3 * bytes) {
    for (let i: usize = 0; i < bytes; i += 16) {
      const input = v128.load(gates + i);
      const output = v128.load(gates + bytes + i);
      const candidate = v128.load(gates + 2 * bytes + i);
      const cellAt = cells + row * bytes + i;
      const earlierAt = earlierCells + row * bytes + i;
      const earlier = row < carried ? v128.load(earlierAt) : f32x4.splat(0);
      const throughOutput = f32x4.mul(v128.load(stateGradients + i), output);
      const byCell = f32x4.add(v128.load(cellAt + toCellGradients), throughOutput);
      const byCandidate = f32x4.mul(byCell, input);
      const byEarlier = f32x4.sub(byCell, byCandidate);
      const to = gates + toGateGradients + i;
      v128.store(to, f32x4.mul(f32x4.mul(byEarlier, input), f32x4.sub(candidate, earlier)));
      v128.store(to + bytes, f32x4.mul(f32x4.mul(throughOutput, v128.load(cellAt)), f32x4.sub(one, output)));
      v128.store(to + 2 * bytes, f32x4.mul(byCandidate, f32x4.sub(one, f32x4.mul(candidate, candidate))));
      if (row < carried) v128.store(earlierAt + toCellGradients, byEarlier);
    }
  }
}

/** e^x for x <= 0, as (1 + x/256)^256, which is close where it is not tiny. */
function exponential(x: v128): v128 {
  let power = f32x4.add(f32x4.splat(1), f32x4.mul(f32x4.pmax(x, f32x4.splat(-20)), f32x4.splat(1.0 / 256)));
  for (let i = 0; i < 8; i++) power = f32x4.mul(power, power);
  return power;
}

/** Sets `gradient` to that of weight * -log softmax(scores)[target], over one row's first `count` scores. */
export function softmaxGradient(gradient: usize, scores: usize, count: usize, target: usize, weight: f32): void {
  const bytes: usize = 4 * ((count + 3) & ~3);
  for (let i: usize = 4 * count; i < bytes; i += 4) store<f32>(scores + i, -1e9);
  let largest = v128.load(scores);
  for (let i: usize = 16; i < bytes; i += 16) largest = f32x4.pmax(largest, v128.load(scores + i));
  largest = f32x4.splat(largestLane(largest));
  let sums = f32x4.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) {
    const power = exponential(f32x4.sub(v128.load(scores + i), largest));
    v128.store(gradient + i, power);
    sums = f32x4.add(sums, power);
  }
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  const factor = f32x4.div(f32x4.splat(weight), f32x4.add(sums, v128.shuffle<f32>(sums, sums, 1, 0, 3, 2)));
  for (let i: usize = 0; i < bytes; i += 16) v128.store(gradient + i, f32x4.mul(v128.load(gradient + i), factor));
  store<f32>(gradient + 4 * target, load<f32>(gradient + 4 * target) - weight);
}

export function dot(first: usize, second: usize, columns: usize): f32 {
  let sums = f32x4.splat(0);
  for (let i: usize = 0; i < 4 * columns; i += 16) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(first + i), v128.load(second + i)));
  }
  return sumOfLanes(sums);
}

/** to += factor * from, for one row. */
export function addMultiple(to: usize, from: usize, factor: f32, columns: usize): void {
  for (let i: usize = 0; i < 4 * columns; i += 16) {
    v128.store(to + i, f32x4.add(v128.load(to + i), f32x4.mul(f32x4.splat(factor), v128.load(from + i))));
  }
}

/**
 * An Adam step with decoupled weight decay (Loshchilov and Hutter 2019). The gradient, which is then cleared, and its
 * running mean and mean square follow the values at intervals of `gap` bytes.
 */
export function adam(values: usize, gap: usize, count: usize, rate: f32, decay: f32): void {
  // Keeps the running means away from subnormal numbers, which are slow.
  const tiny = f32x4.splat(1e-12);
  for (let at = values; at < values + 4 * count; at += 16) {
    const gradient = f32x4.add(v128.load(at + gap), tiny);
    let mean = v128.load(at + 2 * gap);
    let square = v128.load(at + 3 * gap);
    mean = f32x4.add(mean, f32x4.mul(f32x4.splat(0.1), f32x4.sub(gradient, mean)));
    square = f32x4.add(square, f32x4.mul(f32x4.splat(0.02), f32x4.sub(f32x4.mul(gradient, gradient), square)));
    const change = f32x4.div(f32x4.mul(mean, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-4)));
    v128.store(at, f32x4.sub(f32x4.mul(v128.load(at), f32x4.splat(1 - rate * decay)), change));
    v128.store(at + gap, f32x4.splat(0));
    v128.store(at + 2 * gap, mean);
    v128.store(at + 3 * gap, square);
  }
}
