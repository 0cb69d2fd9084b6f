/**
 * Joins the links of two directional aligners (Koehn, Och and Marcu 2003). The result of growing depends on the order
 * of visits; here it is that of Moses's symal: by target, then by source, each added link counting at once.
 */

import { withCapacity } from '../core/arrays.js';
import { partitionPoint } from '../core/binary-search.js';
import type { DiskArray } from '../core/disk-array.js';
import { RowsBuilder, row, rowCount } from '../core/rows.js';
import { linkSource, linkTarget, packLink, type WordLinks } from '../corpus/links.js';

/** `forward` keeps only the links by target, and `reverse` only those by source, as fast_align names them. */
export const HEURISTICS = [
  'intersect',
  'union',
  'grow-diag',
  'grow-diag-final',
  'grow-diag-final-and',
  'forward',
  'reverse',
] as const;
/** A way to join the links of two directions. */
export type Heuristic = (typeof HEURISTICS)[number];

/** Both are written source first. */
export interface DirectionalLinks<D extends DiskArray = never> {
  /** Each target word has at most one link. */
  readonly byTarget: WordLinks<D>;
  /** Each source word has at most one link. */
  readonly bySource: WordLinks<D>;
}

const BY_TARGET = 1;
const BY_SOURCE = 2;
const TAKEN = 4;
/** Coverage only grows, so a link whose neighbours were tried once has nothing more to add. */
const GROWN = 8;

const NEIGHBOUR_TARGETS = [-1, 0, 1, 0, -1, -1, 1, 1];
const NEIGHBOUR_SOURCES = [0, -1, 0, 1, -1, 1, -1, 1];

const transposed = (link: number): number => packLink(linkTarget(link), linkSource(link));

/** Symmetrises one sentence pair after another, reusing its scratch space. */
class Symmetrizer {
  /** The union, transposed so that it sorts by target, with a set of flags for each link. */
  private points: Uint32Array = new Uint32Array(256);
  private flags: Uint8Array = new Uint8Array(256);
  private count = 0;
  private readonly sourceCovered = new Uint8Array(1 << 16);
  private readonly targetCovered = new Uint8Array(1 << 16);

  constructor(private readonly heuristic: Heuristic) {}

  /** The links of one pair, ascending. The array is valid until the next call. */
  join(byTarget: Uint32Array, bySource: Uint32Array): Uint32Array {
    this.gather(byTarget, bySource);
    const { heuristic, points, flags, count } = this;
    for (let at = 0; at < count; at++) {
      if (heuristic === 'union' || flags[at] === (BY_TARGET | BY_SOURCE)) this.take(at);
    }
    if (heuristic.startsWith('grow')) while (this.sweep());
    if (heuristic.includes('final')) {
      const needed = heuristic === 'grow-diag-final-and' ? 2 : 1;
      for (const direction of [BY_TARGET, BY_SOURCE]) {
        for (let at = 0; at < count; at++) if (flags[at] & direction && this.uncovered(at) >= needed) this.take(at);
      }
    }
    let taken = 0;
    for (let at = 0; at < count; at++) {
      if (!(flags[at] & TAKEN)) continue;
      const link = transposed(points[at]);
      this.sourceCovered[linkSource(link)] = this.targetCovered[linkTarget(link)] = 0;
      points[taken++] = link;
    }
    return points.subarray(0, taken).sort();
  }

  private gather(byTarget: Uint32Array, bySource: Uint32Array): void {
    const total = byTarget.length + bySource.length;
    const points = withCapacity(this.points, total);
    for (let at = 0; at < byTarget.length; at++) points[at] = transposed(byTarget[at]);
    for (let at = 0; at < bySource.length; at++) points[byTarget.length + at] = transposed(bySource[at]);
    points.subarray(0, total).sort();
    this.points = points;
    this.count = 0;
    for (let at = 0; at < total; at++) if (at === 0 || points[at] !== points[at - 1]) points[this.count++] = points[at];
    this.flags = withCapacity(this.flags, total).fill(0, 0, total);
    for (const link of byTarget) this.flags[this.find(transposed(link))] |= BY_TARGET;
    for (const link of bySource) this.flags[this.find(transposed(link))] |= BY_SOURCE;
  }

  /** One pass of growing; tells whether it added a link. */
  private sweep(): boolean {
    const { points, flags } = this;
    let added = false;
    for (let at = 0; at < this.count; at++) {
      if ((flags[at] & (TAKEN | GROWN)) !== TAKEN) continue;
      flags[at] |= GROWN;
      const link = transposed(points[at]);
      for (let step = 0; step < NEIGHBOUR_TARGETS.length; step++) {
        const target = linkTarget(link) + NEIGHBOUR_TARGETS[step];
        const source = linkSource(link) + NEIGHBOUR_SOURCES[step];
        if (target < 0 || source < 0 || (this.targetCovered[target] && this.sourceCovered[source])) continue;
        const neighbour = this.find(packLink(target, source));
        if (neighbour < 0) continue;
        this.take(neighbour);
        added = true;
      }
    }
    return added;
  }

  private find(point: number): number {
    const { points, count } = this;
    const at = partitionPoint(count, (index) => points[index] < point);
    return at < count && points[at] === point ? at : -1;
  }

  /** How many of the link's two words have no link yet. */
  private uncovered(at: number): number {
    const link = transposed(this.points[at]);
    return 2 - this.sourceCovered[linkSource(link)] - this.targetCovered[linkTarget(link)];
  }

  private take(at: number): void {
    const link = transposed(this.points[at]);
    this.flags[at] |= TAKEN;
    this.sourceCovered[linkSource(link)] = this.targetCovered[linkTarget(link)] = 1;
  }
}

/** Joins the links of two directional aligners. */
export function symmetrize({ byTarget, bySource }: DirectionalLinks, heuristic: Heuristic): WordLinks {
  if (heuristic === 'forward') return byTarget;
  if (heuristic === 'reverse') return bySource;
  const symmetrizer = new Symmetrizer(heuristic);
  const links = new RowsBuilder(Uint32Array);
  for (let pair = 0; pair < rowCount(byTarget); pair++) {
    links.addRow(symmetrizer.join(row(byTarget, pair), row(bySource, pair)));
  }
  return links.build();
}
