/**
 * Marks that style words, such as `<b>` and `</b>`, would cut phrases apart in the decoder. They are taken out first,
 * and put back round the run of target words that is best linked to what they held.
 */
import type { Span } from '../core/rows.js';
import type { MarkPair } from '../message/marks.js';

type Gap = Record<'closing' | 'empty' | 'opening', number[]>;

/** The run with the highest sum of votes (Kadane's algorithm); the first and shortest of equals, or an empty one. */
function bestRun({ start, end }: Span, vote: (at: number) => number): Span {
  let best = { start: end, end, sum: 0 };
  for (let at = start, from = start, sum = 0; at < end; at++) {
    if (sum <= 0) [from, sum] = [at, 0];
    sum += vote(at);
    if (sum > best.sum) best = { start: from, end: at + 1, sum };
  }
  return best;
}

/**
 * For each gap between target tokens, the positions of the marks that go there, properly nested. `sources` has the
 * source positions behind each target token.
 */
export function placeMarks(styles: readonly MarkPair[], sources: readonly (readonly number[])[]): number[][] {
  const gaps = Array.from({ length: sources.length + 1 }, (): Gap => ({ closing: [], empty: [], opening: [] }));
  const owners: (MarkPair | undefined)[] = [];
  const outer: { style: MarkPair; run: Span }[] = [];
  for (const style of styles) {
    const { opening, closing } = style;
    while (outer.length > 0 && outer[outer.length - 1].style.closing < opening) outer.pop();
    const parent = outer.at(-1);
    const run = bestRun(parent?.run ?? { start: 0, end: sources.length }, (at) => {
      if (owners[at] !== parent?.style) return Number.NEGATIVE_INFINITY;
      const inside = sources[at].filter((place) => place > opening && place < closing).length;
      // A word that stands for words on both sides of a mark goes inside.
      return inside > 0 ? inside / sources[at].length : sources[at].length > 0 ? -1 : 0;
    });
    for (let at = run.start; at < run.end; at++) owners[at] = style;
    outer.push({ style, run });
    if (run.start === run.end) gaps[run.end].empty.push(opening, closing);
    else {
      gaps[run.start].opening.push(opening);
      gaps[run.end].closing.unshift(closing);
    }
  }
  return gaps.map(({ closing, empty, opening }) => [...empty.sort((a, b) => a - b), ...closing, ...opening]);
}
