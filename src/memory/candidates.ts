/** Narrows the stored sources down to the few whose edit distance is worth computing. */
import { withRoom } from '../core/arrays.js';

/** An inverted index of sources by their stems. */
export interface StemSearch {
  /** For each source, the number of its distinct stems. */
  readonly sizes: ArrayLike<number>;
  /** The sources that have a stem, ascending. */
  postingsOf(stem: string): ArrayLike<number>;
}

/** Bounds the time. Stems are read rarest first, so those that are left out say least. */
const MOST_POSTINGS = 300_000;
/** Dice's coefficient, below which a source cannot be near. */
const LEAST_OVERLAP = 0.3;

/** For each source, the stems that it shares with the query. It is left all zeros. */
let shared = new Uint16Array(0);
/** The sources that share any, in the order in which they were met. */
let met = new Uint32Array(0);

/** Gives the new length of `met`. It takes no branch, since new sources come at random. */
function countPostings(sources: ArrayLike<number>, metBefore: number): number {
  let metCount = metBefore;
  for (let at = sources.length - 1; at >= 0; at--) {
    met[metCount] = sources[at];
    metCount += Number(shared[sources[at]]++ === 0);
  }
  return metCount;
}

/** The sources with the highest Dice coefficient of stems, best first. Of equals, the later comes first. */
export function candidatesFor(stems: readonly string[], index: StemSearch, most: number): number[] {
  const { sizes } = index;
  shared = withRoom(shared, sizes.length);
  met = withRoom(met, sizes.length + 1);
  let [metCount, unread, room] = [0, stems.length, MOST_POSTINGS];
  for (const list of stems.map((stem) => index.postingsOf(stem)).sort((a, b) => a.length - b.length)) {
    if (list.length > room && unread < stems.length) break;
    room -= list.length;
    unread--;
    metCount = countPostings(list, metCount);
  }
  // The stems that were not read are so common that a near source is taken to have them.
  const best: { source: number; overlap: number }[] = [];
  let least = LEAST_OVERLAP;
  for (let at = 0; at < metCount; at++) {
    const source = met[at];
    const overlap = (2 * Math.min(shared[source] + unread, sizes[source])) / (stems.length + sizes[source]);
    shared[source] = 0;
    if (overlap <= least) continue;
    best.splice(best.findLastIndex((other) => other.overlap >= overlap) + 1, 0, { source, overlap });
    if (best.length > most) best.pop();
    if (best.length === most) least = best[most - 1].overlap;
  }
  return best.map(({ source }) => source);
}
