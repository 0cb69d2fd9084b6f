/**
 * Hard limits on the order in which source words are translated (Koehn and Haddow 2009). A phrase may reach across a
 * wall or a zone's edge. No step that they allow leads to a dead end.
 */
import type { Span } from '../core/rows.js';
import { covers } from './coverage.js';
import type { Step } from './feature.js';

export interface ReorderingLimits {
  /** Nested runs of words. Once one is begun, it is finished before any other word. */
  readonly zones: readonly Span[];
  /** Words that nothing moves across, within the least zone that holds them. */
  readonly walls: readonly number[];
  /** Words that keep their order among themselves, ascending. */
  readonly ordered: readonly number[];
}

interface Zone extends Span {
  readonly parent?: Zone;
}

export class ReorderingJudge {
  /** For each position, the least zone that holds it. */
  private readonly zoneAt: (Zone | undefined)[];
  /** For each position, the runs of words that must not be left for after it. */
  private readonly needs: Span[][];

  constructor(
    { zones, walls, ordered }: ReorderingLimits,
    length: number,
    private readonly distortionLimit: number,
  ) {
    this.zoneAt = new Array(length).fill(undefined);
    this.needs = Array.from({ length }, () => []);
    for (const { start, end } of zones.toSorted(
      (first, second) => first.start - second.start || second.end - first.end,
    )) {
      this.zoneAt.fill({ start, end, parent: this.zoneAt[start] }, start, end);
    }
    for (const wall of walls) {
      const { start, end } = this.zoneAt[wall] ?? { start: 0, end: length };
      this.needs[wall].push({ start, end: wall });
      // The search never gets further than this ahead of a word that it has left.
      const last = Math.min(end - 1, wall + distortionLimit);
      for (let at = wall + 1; at <= last; at++) this.needs[at].push({ start, end: wall + 1 });
    }
    for (const [rank, word] of ordered.entries()) if (rank > 0) this.keepAfter(word, ordered[rank - 1]);
  }

  /** A zone that holds `word` could not be finished before `earlier`, so it must not be begun before it either. */
  private keepAfter(word: number, earlier: number): void {
    let span: Span = { start: word, end: word + 1 };
    for (let zone = this.zoneAt[word]; zone && zone.start > earlier; zone = zone.parent) span = zone;
    const end = Math.min(span.end, earlier + this.distortionLimit + 1);
    for (let at = span.start; at < end; at++) this.needs[at].push({ start: earlier, end: earlier + 1 });
  }

  allows({ start, end, previousEnd, gap, window, nextGap, nextWindow }: Step): boolean {
    if (start === end || (start === gap && window === 0)) return true;
    const isDone = (span: Span): boolean => covers(nextGap, nextWindow, span.start, span.end);
    for (let at = start; at < end; at++) {
      if (!this.needs[at].every(isDone)) return false;
      for (let zone = this.zoneAt[at]; zone; zone = zone.parent) {
        if (isDone(zone)) continue;
        const isOutOfReach = zone.start > nextGap && zone.end > nextGap + this.distortionLimit;
        if (end > zone.end || isOutOfReach) return false;
      }
    }
    for (let zone = this.zoneAt[previousEnd - 1]; zone; zone = zone.parent) {
      const isLeft = start < zone.start || end > zone.end;
      if (isLeft && !covers(gap, window, zone.start, zone.end) && !isDone(zone)) return false;
    }
    return true;
  }
}
