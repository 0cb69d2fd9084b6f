// Arrays without headers or bounds checks, carved from one region that only ever grows or is cut back.

const PAGE_BITS: usize = 16;

let top: usize = (__heap_base + 15) & ~15;

/** Aligned for vectors, with a vector to spare. The bytes hold whatever was there before. */
export function reserve(bytes: usize): usize {
  const start = top;
  const end = u64(top) + ((u64(bytes) + 47) & ~15);
  const missing = i32(end >> PAGE_BITS) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  top = usize(end);
  return start;
}

/** Frees everything from an address that `reserve` gave. */
export function release(address: usize): void {
  top = address;
}

/** An object whose fields are all zero, since it is made before anything is released. */
export function fixed<T>(): T {
  return changetype<T>(reserve(offsetof<T>()));
}

/** Of 4-byte numbers. */
@unmanaged
export class List<T> {
  @operator('[]') get(index: i32): T {
    return load<T>(this.address(index));
  }

  @operator('[]=') set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }

  address(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << 2);
  }

  from(index: i32): List<T> {
    return changetype<List<T>>(this.address(index));
  }

  four(index: i32): v128 {
    return v128.load(this.address(index));
  }

  setFour(index: i32, values: v128): void {
    v128.store(this.address(index), values);
  }

  clear(length: i32): List<T> {
    memory.fill(this.address(0), 0, usize(length) << 2);
    return this;
  }
}

export type Floats = List<f32>;
export type Ints = List<i32>;

export function floats(length: i32): Floats {
  return changetype<Floats>(reserve(usize(length) << 2));
}

export function ints(length: i32): Ints {
  return changetype<Ints>(reserve(usize(length) << 2));
}

export function roundUpToFour(length: i32): i32 {
  return (length + 3) & ~3;
}

export function sumOfFour(values: v128): f32 {
  const halves = f32x4.add(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Both sizes are multiples of four. */
export function transpose(from: Floats, rows: i32, columns: i32, to: Floats): void {
  for (let row = 0; row < rows; row += 4) {
    for (let column = 0; column < columns; column += 4) {
      const read = row * columns + column;
      const a = from.four(read);
      const b = from.four(read + columns);
      const c = from.four(read + 2 * columns);
      const d = from.four(read + 3 * columns);
      const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      const write = column * rows + row;
      to.setFour(write, v128.shuffle<f64>(abLow, cdLow, 0, 2));
      to.setFour(write + rows, v128.shuffle<f64>(abLow, cdLow, 1, 3));
      to.setFour(write + 2 * rows, v128.shuffle<f64>(abHigh, cdHigh, 0, 2));
      to.setFour(write + 3 * rows, v128.shuffle<f64>(abHigh, cdHigh, 1, 3));
    }
  }
}
