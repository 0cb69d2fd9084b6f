// The inner loops of unpack-integers.ts. They run once, at start-up, when JavaScript would still be uncompiled.
// A run is `count` 32-bit integers at the address `run`.

/** Fills a run with `least` plus each code, from a bit of `codes` on. Gives how many equal `escape`. */
export function readCodes(
  run: usize,
  count: usize,
  codes: usize,
  bit: usize,
  bits: usize,
  least: i32,
  escapeCode: i32,
): i32 {
  const mask = <i32>(((<u64>1) << bits) - 1);
  let escapes = 0;
  for (let at = run, end = run + 4 * count; at < end; at += 4, bit += bits) {
    const code = <i32>(load<u64>(codes + (bit >> 3)) >> (bit & 7)) & mask;
    escapes += <i32>(code === escapeCode);
    store<i32>(at, least + code);
  }
  return escapes;
}

/** Replaces each rank by its value in `common`, and each escape by the next value of `rest`. */
export function replaceRanks(run: usize, count: usize, common: usize, rest: usize, escapeCode: i32): void {
  for (let at = run, end = run + 4 * count; at < end; at += 4) {
    const rank = load<i32>(at);
    // No branch, since escapes come at random.
    store<i32>(at, load<i32>(select<usize>(rest, common + 4 * <usize>rank, rank === escapeCode)));
    rest += 4 * <usize>(rank === escapeCode);
  }
}
