// The inner loop of globs.ts, which describes the automaton. A set of its bits is `bytes` long, a multiple of 16.

export function heapStart(): usize {
  return __heap_base;
}

/** Moves `state` on by a character that the bits in `letters` stand for. Says whether any bit is still set. */
function advance(state: usize, letters: usize, loops: usize, bytes: usize): bool {
  let alive = i64x2.splat(0);
  let lower = alive;
  for (let at: usize = 0; at < bytes; at += 16) {
    const before = v128.load(state + at);
    const carries = i64x2.shr_u(i64x2.shuffle(lower, before, 1, 2), 63);
    const moved = v128.and(v128.or(i64x2.shl(before, 1), carries), v128.load(letters + at));
    const after = v128.or(moved, v128.and(before, v128.load(loops + at)));
    v128.store(state + at, after);
    alive = v128.or(alive, after);
    lower = before;
  }
  return v128.any_true(alive);
}

/** The union of the `flags` of the bits that are set in both `state` and `ends`. */
function flagsAtEnd(state: usize, ends: usize, flags: usize, bytes: usize): u32 {
  let found: u32 = 0;
  for (let at: usize = 0; at < bytes; at += 8) {
    for (let bits = load<u64>(state + at) & load<u64>(ends + at); bits !== 0; bits &= bits - 1) {
      found |= load<u32>(flags + 4 * (8 * at + <usize>ctz(bits)));
    }
  }
  return found;
}

/** Writes a mask for each text. `sets` holds the starts, the loops, the ends, room for the state, and then the letters. */
export function matchTexts(
  count: usize,
  offsets: usize,
  units: usize,
  masks: usize,
  sets: usize,
  bytes: usize,
  setOfUnit: usize,
  flags: usize,
): void {
  const loops = sets + bytes;
  const ends = sets + 2 * bytes;
  const state = sets + 3 * bytes;
  const letters = sets + 4 * bytes;
  for (let text: usize = 0; text < count; text++) {
    for (let at: usize = 0; at < bytes; at += 16) v128.store(state + at, v128.load(sets + at));
    const end = load<usize>(offsets + 4 * text, 4);
    for (let at = load<usize>(offsets + 4 * text); at < end; at++) {
      const set = <usize>load<u16>(setOfUnit + 2 * <usize>load<u16>(units + 2 * at));
      if (!inline.always(advance(state, letters + set * bytes, loops, bytes))) break;
    }
    store<u32>(masks + 4 * text, flagsAtEnd(state, ends, flags, bytes));
  }
}
