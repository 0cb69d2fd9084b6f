// The inner loops of a search, over one block of pairs (block.ts). Conditions are met at random, so no loop branches on one.
// A store to a computed address holds up the loads after it, so such addresses are all computed in a loop of their own.
// Offsets are a run of those of the whole treebank. Nodes, tokens and links count from the block's first.

/** A candidate is a link, or a node that has none and the other side's root. `side` is `SOURCE` or `TARGET`. */
const SOURCE = 0;
const TARGET = 4;
/** 1 while it has met every condition. */
const PASSES = 8;
const CONFIDENCE = 12;
/** Takes the place of the confidence, once that has been averaged. */
const KEY = 12;
const CANDIDATE_BYTES: usize = 16;

/** As in syntax/trees.ts. */
const NODE_FIELDS = 4;
const NODE_START = 1;
const NODE_END = 2;
/** Past the end of any sentence. */
const NEVER = 0x10000;

let pairs: usize;
/** An integer for each pair: 1 while it may be a hit. */
let open: usize;
/** A double for each pair. */
let confidences: usize;
/** The address of each pair's first candidate, and of the end of the last pair's. */
let starts: usize;

export function heapStart(): usize {
  return __heap_base;
}

function item(array: usize, index: usize): usize {
  return load<usize>(array + 4 * index);
}

function rowStart(offsets: usize, pair: usize): usize {
  return item(offsets, pair) - item(offsets, 0);
}

function firstNode(offsets: usize, pair: usize): usize {
  return rowStart(offsets, pair) / NODE_FIELDS;
}

function stepOf(steps: usize, width: usize, node: usize): isize {
  return width === 2 ? <isize>load<i16>(steps + 2 * node) : load<isize>(steps + 4 * node);
}

function keepIf(candidate: usize, met: u32): void {
  store<u32>(candidate, load<u32>(candidate, PASSES) & met, PASSES);
}

export function enterBlock(count: usize, openAt: usize, confidencesAt: usize, startsAt: usize): void {
  pairs = count;
  open = openAt;
  confidences = confidencesAt;
  starts = startsAt;
}

/**
 * Sets, for each token, where the first occurrence of a phrase that starts there or later ends, and closes the pairs that
 * have none. Bit `i` of a word's mask says that it can be the phrase's word `i`.
 */
export function findEnds(offsets: usize, tokens: usize, masks: usize, length: i32, ends: usize): void {
  const last: u32 = 1 << (length - 1);
  for (let pair: usize = 0; pair < pairs; pair++) {
    if (!item(open, pair)) continue;
    const first = rowStart(offsets, pair);
    let state: u32 = 0;
    let end = NEVER;
    // Read backwards, the phrase begins at its last bit and is whole at its first.
    for (let at = <i32>(rowStart(offsets, pair + 1) - first) - 1; at >= 0; at--) {
      state = ((state >> 1) | last) & <u32>item(masks, item(tokens, first + at));
      end = select(at + length, end, state & 1);
      store<i32>(ends + 4 * (first + at), end);
    }
    store<u32>(open + 4 * pair, <u32>(end !== NEVER));
  }
}

/** Gives each pair the mean confidence of all its links. */
export function averageLinks(offsets: usize, confidence: usize): void {
  for (let pair: usize = 0; pair < pairs; pair++) {
    const first = rowStart(offsets, pair);
    const end = rowStart(offsets, pair + 1);
    let sum: f64 = 0;
    for (let link = first; link < end; link++) sum += load<f32>(confidence + 4 * link);
    store<f64>(confidences + 8 * pair, sum / <f64>max<usize>(1, end - first));
  }
}

export function listLinks(
  to: usize,
  sourceOffsets: usize,
  targetOffsets: usize,
  offsets: usize,
  links: usize,
  confidence: usize,
  least: f32,
  most: f32,
): void {
  for (let pair: usize = 0; pair < pairs; pair++) {
    store<usize>(starts + 4 * pair, to);
    if (!item(open, pair)) continue;
    const source = firstNode(sourceOffsets, pair);
    const target = firstNode(targetOffsets, pair);
    for (let link = rowStart(offsets, pair), end = rowStart(offsets, pair + 1); link < end; link++) {
      const sureness = load<f32>(confidence + 4 * link);
      store<usize>(to, source + (item(links, link) >> 16), SOURCE);
      store<usize>(to, target + (item(links, link) & 0xffff), TARGET);
      store<u32>(to, <u32>(sureness >= least) & <u32>(sureness <= most), PASSES);
      store<f32>(to, sureness, CONFIDENCE);
      to += CANDIDATE_BYTES;
    }
  }
  store<usize>(starts + 4 * pairs, to);
}

/** Lists all of one side's nodes. Those that have a link fail. */
export function listNodes(to: usize, own: usize, other: usize, offsets: usize, links: usize, side: usize): void {
  const shift: usize = side === SOURCE ? 16 : 0;
  for (let pair: usize = 0; pair < pairs; pair++) {
    const start = to;
    store<usize>(starts + 4 * pair, start);
    if (!item(open, pair)) continue;
    const root = firstNode(other, pair);
    for (let node = firstNode(own, pair), end = firstNode(own, pair + 1); node < end; node++) {
      store<usize>(to + side, node);
      store<usize>(to + TARGET - side, root);
      store<u32>(to, 1, PASSES);
      to += CANDIDATE_BYTES;
    }
    for (let link = rowStart(offsets, pair), end = rowStart(offsets, pair + 1); link < end; link++) {
      store<u32>(start + CANDIDATE_BYTES * ((item(links, link) >> shift) & 0xffff), 0, PASSES);
    }
  }
  store<usize>(starts + 4 * pairs, to);
}

/** Clears the byte in `kinds` of each kind whose value, by `ids`, has 0 in `values`. */
export function narrowKinds(kinds: usize, count: usize, ids: usize, values: usize): void {
  for (let kind: usize = 0; kind < count; kind++) {
    store<u8>(kinds + kind, load<u8>(kinds + kind) & load<u8>(values + item(ids, kind)));
  }
}

/** `fits` has a byte for each kind of node, which is 1 or 0. */
export function requireKind(side: usize, kinds: usize, fits: usize): void {
  for (let at = item(starts, 0), end = item(starts, pairs); at < end; at += CANDIDATE_BYTES) {
    keepIf(at, load<u8>(fits + item(kinds, load<usize>(at + side))));
  }
}

/** The node must have from `least` to `most` tokens and, unless `ends` is 0, hold the phrase. */
export function requireSpan(side: usize, nodes: usize, least: u32, most: u32, offsets: usize, ends: usize): void {
  for (let pair: usize = 0; pair < pairs; pair++) {
    const first = rowStart(offsets, pair);
    for (let at = item(starts, pair), stop = item(starts, pair + 1); at < stop; at += CANDIDATE_BYTES) {
      const node = nodes + 2 * NODE_FIELDS * load<usize>(at + side);
      const start = <u32>load<u16>(node, 2 * NODE_START);
      const end = <u32>load<u16>(node, 2 * NODE_END);
      const holds = ends ? <u32>(<u32>item(ends, first + start) <= end) : 1;
      keepIf(at, <u32>(end - start >= least) & <u32>(end - start <= most) & holds);
    }
  }
}

/** `above` and `places` are those of a `Hierarchy`, with `width` bytes for each node. `flip` is 1 to ask for the opposite. */
export function requireParent(side: usize, kinds: usize, fits: usize, flip: u32, above: usize, width: usize): void {
  for (let at = item(starts, 0), end = item(starts, pairs); at < end; at += CANDIDATE_BYTES) {
    const node = load<usize>(at + side);
    const step = stepOf(above, width, node);
    keepIf(at, (load<u8>(fits + item(kinds, node + step)) & <u32>(step !== 0)) ^ flip);
  }
}

/** `marked` is room for an integer for each of `count` nodes, and `marks` for a byte for each and one more. */
export function requireChild(
  side: usize,
  kinds: usize,
  fits: usize,
  flip: u32,
  above: usize,
  width: usize,
  places: usize,
  marked: usize,
  marks: usize,
  count: usize,
): void {
  memory.fill(marks, 0, count);
  for (let node: usize = 0; node < count; node++) {
    const step = stepOf(above, width, node);
    const isChild = load<u8>(fits + item(kinds, node)) & <u32>(step !== 0);
    store<usize>(marked + 4 * node, select(node + step, count, isChild));
  }
  for (let node: usize = 0; node < count; node++) store<u8>(marks + item(marked, node), 1);
  for (let at = item(starts, 0), end = item(starts, pairs); at < end; at += CANDIDATE_BYTES) {
    const node = load<usize>(at + side);
    keepIf(at, load<u8>(marks + node + stepOf(places, width, node)) ^ flip);
  }
}

/** Leaves only the candidates that pass, and gives their number. With `closes`, a pair that has none is no hit. */
export function dropFailed(closes: bool): usize {
  let to = item(starts, 0);
  for (let pair: usize = 0, at = to; pair < pairs; pair++) {
    const start = to;
    for (const end = item(starts, pair + 1); at < end; at += CANDIDATE_BYTES) {
      const passes = load<usize>(at, PASSES);
      v128.store(to, v128.load(at));
      to += CANDIDATE_BYTES * passes;
    }
    store<usize>(starts + 4 * pair, start);
    if (closes) store<u32>(open + 4 * pair, <u32>(to > start));
  }
  store<usize>(starts + 4 * pairs, to);
  return (to - item(starts, 0)) / CANDIDATE_BYTES;
}

/** Gives each pair the mean confidence of its candidates. */
export function averageCandidates(): void {
  for (let pair: usize = 0; pair < pairs; pair++) {
    const first = item(starts, pair);
    const end = item(starts, pair + 1);
    let sum: f64 = 0;
    for (let at = first; at < end; at += CANDIDATE_BYTES) sum += load<f32>(at, CONFIDENCE);
    store<f64>(confidences + 8 * pair, sum / <f64>((end - first) / CANDIDATE_BYTES));
  }
}

/** Of the candidates that share both their places, only the first passes. `seen` is room for a bit for each two nodes of a pair. */
export function requireNewPlaces(
  sourceOffsets: usize,
  sourcePlaces: usize,
  sourceWidth: usize,
  targetOffsets: usize,
  targetPlaces: usize,
  targetWidth: usize,
  seen: usize,
): void {
  for (let pair: usize = 0; pair < pairs; pair++) {
    const firstSource = firstNode(sourceOffsets, pair);
    const firstTarget = firstNode(targetOffsets, pair);
    const columns = firstNode(targetOffsets, pair + 1) - firstTarget;
    const bytes = ((firstNode(sourceOffsets, pair + 1) - firstSource) * columns + 7) >> 3;
    for (let at: usize = 0; at < bytes; at += 16) v128.store(seen + at, i64x2.splat(0));
    for (let at = item(starts, pair), end = item(starts, pair + 1); at < end; at += CANDIDATE_BYTES) {
      const source = load<usize>(at, SOURCE);
      const target = load<usize>(at, TARGET);
      const row = source + stepOf(sourcePlaces, sourceWidth, source) - firstSource;
      const bit = row * columns + target + stepOf(targetPlaces, targetWidth, target) - firstTarget;
      const bits = <u32>load<u8>(seen + (bit >> 3));
      keepIf(at, ~bits >> <u32>(bit & 7));
      store<u8>(seen + (bit >> 3), bits | (1 << (<u32>(bit & 7))));
    }
  }
}

/**
 * Counts the pairs of values of the candidates that pass, in a hash table of a key and a count for each of `mask + 1` slots.
 * `ids` give each kind's value. A key is 1 more than source value * `columns` + target value.
 */
export function countValues(
  sourceKinds: usize,
  sourceIds: usize,
  targetKinds: usize,
  targetIds: usize,
  columns: usize,
  table: usize,
  mask: usize,
): void {
  const end = item(starts, pairs);
  for (let at = item(starts, 0); at < end; at += CANDIDATE_BYTES) {
    const source = item(sourceIds, item(sourceKinds, load<usize>(at, SOURCE)));
    store<usize>(at, source * columns + item(targetIds, item(targetKinds, load<usize>(at, TARGET))) + 1, KEY);
  }
  for (let at = item(starts, 0); at < end; at += CANDIDATE_BYTES) {
    const key = load<usize>(at, KEY);
    // An odd factor sends no two keys to one slot, as long as there are more slots than keys.
    let slot = (key * 0x9e3779b1) & mask;
    while (item(table, 2 * slot) !== key) {
      if (item(table, 2 * slot) === 0) store<usize>(table + 8 * slot, key);
      else slot = (slot + 1) & mask;
    }
    store<u32>(table + 8 * slot, load<u32>(table + 8 * slot, 4) + load<u32>(at, PASSES), 4);
  }
}
