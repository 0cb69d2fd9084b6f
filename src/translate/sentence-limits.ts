/** How a sentence's marks and codes limit the order of its words, in the source reordering and in the search alike. */
import type { Span } from '../core/rows.js';
import type { ReorderingLimits } from '../decode/reordering-limits.js';
import type { Sentence } from '../message/message.js';
import { isEndMark, modelMark } from '../message/model-words.js';
import { isProtectedToken } from '../text/codes.js';

/** A semicolon, a line break, or a mark whose partner lies in another line. */
const LONE_WALL = /^(?:[;"\p{Ps}\p{Pe}]|&&|<br␣?\/?>)$/u;

/** In positions among `kept`, the pieces that the decoder sees. `wholes` are runs that are translated as one, and `tags` a parser's. */
export function limitsOf(
  { pieces, pairs }: Sentence,
  kept: readonly number[],
  wholes: readonly Span[],
  tags: readonly string[] = [],
): ReorderingLimits {
  const keptBefore = new Int32Array(pieces.length + 1);
  for (const place of kept) keptBefore[place + 1] = 1;
  for (let at = 0; at < pieces.length; at++) keptBefore[at + 1] += keptBefore[at];
  const isCut = (at: number): boolean => wholes.some(({ start, end }) => start < at && at < end);
  const zones: Span[] = [];
  const walls: number[] = [];
  for (const { opening, closing } of pairs) {
    const [start, end] = [keptBefore[opening], keptBefore[closing + 1]];
    if (start === end || isCut(start) || isCut(end)) continue;
    zones.push({ start, end });
    if (keptBefore[opening + 1] > start) walls.push(start, end - 1);
  }
  const paired = new Set(pairs.flatMap(({ opening, closing }) => [opening, closing]));
  const ordered: number[] = [];
  for (const [at, place] of kept.entries()) {
    const { text, code } = pieces[place];
    const mark = modelMark(text);
    const isWall = isEndMark(mark) || (LONE_WALL.test(mark) && !paired.has(place));
    if (isWall && !isCut(at) && !isCut(at + 1)) walls.push(at);
    // `%s` takes its value from its place, and nothing tells the decoder which of `3` and `10` is the page.
    if (code === undefined && !isProtectedToken(text)) continue;
    ordered.push(at);
    // A number stays before the noun that it counts. After a noun it is a label, as in `Article 37`.
    const isNoun = (step: number): boolean => /^(?:NOUN|PROPN)$/.test(tags[at + step] ?? '');
    const countsNext = /^\d/.test(text) && kept[at + 1] === place + 1 && isNoun(1) && !isNoun(2) && !isNoun(-1);
    if (!countsNext || isCut(at) || isCut(at + 1) || isCut(at + 2)) continue;
    zones.push({ start: at, end: at + 2 });
    walls.push(at);
  }
  return { zones, walls, ordered };
}

/**
 * The order nearest to `wanted` that respects the limits, and in which each of `wholes` is unbroken and in its own
 * order. A group of words goes to the place of whichever of them comes first.
 */
export function withinLimits(wanted: readonly number[], limits: ReorderingLimits, wholes: readonly Span[]): number[] {
  const ranks = new Int32Array(wanted.length);
  for (const [rank, place] of wanted.entries()) ranks[place] = rank;
  const walls = new Set(limits.walls);
  const zonesFrom = new Map<number, Span[]>();
  for (const zone of limits.zones) zonesFrom.set(zone.start, [...(zonesFrom.get(zone.start) ?? []), zone]);
  const wholeEnds = new Map(wholes.map(({ start, end }) => [start, end]));
  const firstRank = (group: readonly number[]): number =>
    group.reduce((least, place) => Math.min(least, ranks[place]), wanted.length);

  const arrange = (span: Span): number[] => {
    const order: number[][] = [];
    let groups: number[][] = [];
    const flush = (): void => {
      for (const group of groups.sort((first, second) => firstRank(first) - firstRank(second))) order.push(group);
      groups = [];
    };
    for (let start = span.start; start < span.end; ) {
      // Zones come outermost first, and each is taken once.
      const zone = zonesFrom.get(start)?.shift();
      const end = zone?.end ?? wholeEnds.get(start) ?? start + 1;
      const isWall = !zone && walls.has(start);
      if (isWall) flush();
      groups.push(zone ? arrange(zone) : Array.from({ length: end - start }, (_, at) => start + at));
      if (isWall) flush();
      start = end;
    }
    flush();
    return order.flat();
  };
  const order = arrange({ start: 0, end: wanted.length });
  const ordered = new Set(limits.ordered);
  if (order.filter((place) => ordered.has(place)).every((place, at) => place === limits.ordered[at])) return order;
  // All from the first of them to the last then moves as one, or failing that nothing moves.
  const [first, last] = [limits.ordered[0], limits.ordered[limits.ordered.length - 1]];
  const run = Array.from({ length: last + 1 - first }, (_, at) => first + at);
  const joined = [...new Set(wanted.flatMap((place) => (place >= first && place <= last ? run : place)))];
  return joined.every((place, at) => place === wanted[at]) ? [...wanted.keys()] : withinLimits(joined, limits, wholes);
}
